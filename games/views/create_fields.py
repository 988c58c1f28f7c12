"""The kinds of field on the form that creates a game."""

from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import format_lazy
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from engine.house_rules import HouseRule
from games import names
from games.actions.lobby.checks import START_YEARS
from games.paces import LONGEST_PHASE, spelled
from games.refusals import Refusal

if TYPE_CHECKING:
    from django.utils.functional import _StrPromise as LazyText

_UNITS = {"seconds": 1, "minutes": 60, "hours": 3600, "days": 86400}
_UNIT_NAMES = {
    "seconds": pgettext_lazy("unit of time", "seconds"),
    "minutes": pgettext_lazy("unit of time", "minutes"),
    "hours": pgettext_lazy("unit of time", "hours"),
    "days": pgettext_lazy("unit of time", "days"),
}
# Programs turn these off by leaving them out.
_OFF_IF_LEFT_OUT = ("dead_cops_see", "firm_deadlines")
ANY_SCRIPT = forms.TextInput({"dir": "auto"})


class NameField(forms.CharField):
    def clean(self, value: Any) -> str:
        typed = super().clean(value)
        try:
            return names.clean_name(typed) if typed else ""
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


class LengthWidget(forms.MultiWidget):
    def __init__(self, label: "LazyText") -> None:
        amount = forms.NumberInput({"aria-label": label, "min": 1})
        unit_label = format_lazy(gettext_lazy("{length}: unit"), length=label)
        unit = forms.Select({"aria-label": unit_label}, list(_UNIT_NAMES.items()))
        super().__init__({"": amount, "unit": unit})

    def decompress(self, value: Any) -> list[Any]:
        if not value:
            return [None, "hours"]
        seconds = int(value.total_seconds())
        unit = next(unit for unit in reversed(_UNITS) if seconds % _UNITS[unit] == 0)
        return [seconds // _UNITS[unit], unit]


class LengthField(forms.MultiValueField):
    def __init__(self, label: "LazyText", shortest: int, initial: list[Any]) -> None:
        self.shortest = timedelta(seconds=shortest)
        parts = [
            forms.IntegerField(required=False, min_value=1, max_value=10**7),
            forms.ChoiceField(required=False, choices=_UNIT_NAMES),
        ]
        widget = LengthWidget(label)
        super().__init__(parts, label=label, widget=widget, initial=initial, required=False)

    def compress(self, data_list: list[Any]) -> timedelta | None:
        if not data_list or data_list[0] is None:
            return None
        length = timedelta(seconds=data_list[0] * _UNITS[data_list[1] or "minutes"])
        if not self.shortest <= length <= LONGEST_PHASE:
            raise forms.ValidationError(
                gettext("Choose from {shortest} to 90 days.").format(
                    shortest=spelled(self.shortest)
                )
            )
        return length


class OnUnlessRefused(forms.CheckboxInput):
    """A browser sends nothing for an empty box, and nor does a program that predates the rule.

    So a hidden field says "false" for the browser, and a tick, which comes after it, overrules it.
    """

    def render(self, name: str, *args: Any, **kwargs: Any) -> SafeString:
        box = super().render(name, *args, **kwargs)
        return format_html('<input type="hidden" name="{}" value="false">{}', name, box)

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        return name not in data or super().value_from_datadict(data, files, name)


class PostField(forms.CharField):
    def __init__(self, label: "LazyText", help_text: "LazyText") -> None:
        widget = forms.Textarea({"rows": 4, "dir": "auto"})
        super().__init__(label=label, help_text=help_text, required=False, widget=widget)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class WallClockField(forms.DateTimeField):
    """A date and time with no zone, as the form names that in another field."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        moment = super().to_python(value)
        if moment and moment.year not in START_YEARS:
            raise forms.ValidationError(gettext("Give the year in full, with four digits."))
        return moment and moment.replace(tzinfo=None)


def rule_field(rule: HouseRule, follows_size: bool) -> forms.Field:
    shared: dict[str, Any] = {"label": rule.label, "help_text": rule.help, "required": False}
    if rule.choices:
        return forms.ChoiceField(
            choices=rule.choices, initial=rule.default, widget=forms.RadioSelect, **shared
        )
    if rule.default is True and rule.key not in _OFF_IF_LEFT_OUT:
        shared["widget"] = OnUnlessRefused
    if rule.follows_size and rule.maximum == 1:
        # A box that isn't ticked couldn't say "whatever suits the size".
        return forms.ChoiceField(
            choices=[("", gettext("Auto")), ("1", gettext("Yes")), ("0", gettext("No"))],
            widget=forms.Select({"data-suggested": True}),
            **shared,
        )
    if rule.is_switch or rule.maximum == 1:
        return forms.BooleanField(initial=rule.default, **shared)
    if follows_size:
        shared["widget"] = forms.NumberInput(
            {"placeholder": gettext("Auto"), "data-suggested": True}
        )
    else:
        shared["initial"] = rule.default
    return forms.IntegerField(min_value=0, max_value=rule.maximum, **shared)
