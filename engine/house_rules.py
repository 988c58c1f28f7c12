"""Settings chosen when a game is created. Each variant lists the ones that it has."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.errors import RuleError, quoted
from engine.words import Worded, gettext_lazy, pgettext

RuleValue = bool | int | str


@dataclass(frozen=True, eq=False)
class HouseRule(Worded):
    key: str
    default: RuleValue
    label: str
    help: str
    maximum: int = 1000
    choices: tuple[tuple[str, str], ...] = ()  # keys and labels, for a rule that is one of a few
    format: int = 1  # the first format of record that has it
    follows_size: bool = False  # an option that is the size's suggestion, until a host chooses

    @property
    def is_switch(self) -> bool:
        return isinstance(self.default, bool)

    def worded(self, value: RuleValue) -> str:
        if self.is_switch:
            return pgettext("house rule", "on") if value else pgettext("house rule", "off")
        return dict(self.choices).get(str(value), str(value))

    def check(self, value: object) -> RuleValue:
        if self.choices:
            keys = [key for key, _ in self.choices]
            if isinstance(value, str) and value in keys:
                return value
            expected = f"one of {', '.join(map(quoted, keys))}"
        elif self.is_switch:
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
    gettext_lazy("A new vote replaces the old one"),
    gettext_lazy(
        "Otherwise a typed vote moves only after an unvote. The vote button always does both."
    ),
)
FIRM_DEADLINES = HouseRule(
    "firm_deadlines",
    True,
    gettext_lazy("Firm deadlines"),
    gettext_lazy("Nobody may move a deadline once it is set."),
)
HAMMER = HouseRule(
    "hammer",
    True,
    gettext_lazy("A majority ends the day (the hammer)"),
    gettext_lazy(
        "Otherwise every day runs to its deadline, and its leader is voted out, even by one vote."
    ),
    format=2,
)


def read_house_rules(given: object, known: Sequence[HouseRule]) -> dict[str, RuleValue]:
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
