"""The form that changes a party's settings."""

from dataclasses import replace

from django import forms
from django.http import QueryDict

from engine.house_rules import FIRM_DEADLINES, HouseRule
from engine.variants import AnyVariant
from games import kinds
from games.paces import CUSTOM, Pace
from games.reads.loaded import LoadedGame
from games.reads.settings import Settings
from games.views.create_fields import rule_field
from games.views.create_forms import SettingsForm


class PartyForm(SettingsForm):
    """It has no size, and each option that is left blank follows the number of players."""

    def __init__(self, variant: AnyVariant, loaded: LoadedGame, sent: QueryDict | None) -> None:
        super().__init__(variant, loaded, sent)
        self._ignore("size", "pace", "deadline_hour", "opening_post")
        self.ignored -= {"day", "night"}
        for rule in variant.options:
            maximum = 1 if rule.is_switch else rule.maximum
            following = replace(rule, follows_size=True, maximum=maximum)
            self.fields[rule.key] = rule_field(following, follows_size=True)
        self.initial = {**self.initial, **self.was.options}

    @property
    def kind(self) -> kinds.Kind:
        return kinds.PARTY

    def option_fields(self) -> list[forms.BoundField]:
        return [self[rule.key] for rule in self.variant.options]

    def house_rule_fields(self) -> list[forms.BoundField]:
        return [self[rule.key] for rule in self._house_rules]

    @property
    def _house_rules(self) -> list[HouseRule]:
        """With no mod, there is nobody for firm deadlines to bind."""
        return [rule for rule in self.variant.house_rules if rule != FIRM_DEADLINES]

    @property
    def set_up(self) -> Settings:
        typed = {rule.key: self.cleaned_data[rule.key] for rule in self.variant.options}
        return self.was.but(
            options={key: int(value) for key, value in typed.items() if value not in (None, "")},
            house_rules=self.was.house_rules | self._chosen(self._house_rules),
        )

    def _pace(self) -> Pace:
        was = self.was.pace
        pace = replace(was, day=self.cleaned_data["day"], night=self.cleaned_data["night"])
        return pace if pace == was else replace(pace, key=CUSTOM)
