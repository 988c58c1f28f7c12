"""Settings chosen when a game is created. Each variant lists the ones that it has."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.errors import RuleError, quoted


@dataclass(frozen=True)
class HouseRule:
    key: str
    default: bool | int
    label: str
    help: str
    maximum: int = 1000

    @property
    def is_switch(self) -> bool:
        return isinstance(self.default, bool)

    def check(self, value: object) -> bool | int:
        if self.is_switch:
            if isinstance(value, bool):
                return value
            expected = "true or false"
        else:
            if type(value) is int and 0 <= value <= self.maximum:
                return value
            expected = f"a whole number from 0 to {self.maximum}"
        raise RuleError(f'the house rule "{self.key}" must be {expected}, not {quoted(value)}')


AUTO_UNVOTE = HouseRule(
    "auto_unvote",
    False,
    "A new vote replaces the old one",
    "Otherwise a typed vote moves only after an unvote. The vote button always does both.",
)
FIRM_DEADLINES = HouseRule(
    "firm_deadlines", True, "Firm deadlines", "Nobody may move a deadline once it is set."
)


def read_house_rules(given: object, known: Sequence[HouseRule]) -> dict[str, bool | int]:
    """Check the rules that are given, and fill in the defaults of the rest."""
    if given is None:
        given = {}
    if not isinstance(given, dict):
        raise RuleError(f'"house_rules" must be an object, not {quoted(given)}')
    keys = [rule.key for rule in known]
    for key in given:
        if key not in keys:
            raise RuleError(f"unknown house rule {quoted(key)}; there are {', '.join(keys)}")
    return {rule.key: rule.check(given.get(rule.key, rule.default)) for rule in known}
