"""The forms for the next game's time, and for the usual settings."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy

from engine.variants import AnyVariant
from games import kinds, zones
from games.groups.reads.games import planned_time
from games.models import Group
from games.reads.settings import Settings
from games.views.create_answers import answers_of
from games.views.create_fields import WallClockField
from games.views.create_forms import GameForm


class TimeForm(forms.Form):
    time = WallClockField(label=gettext_lazy("Date and time"))
    time_zone = forms.ChoiceField(
        label=gettext_lazy("Time zone"),
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in zones.names()],
    )

    def __init__(self, group: Group, sent: QueryDict | None) -> None:
        zone = group.time_zone or "UTC"
        time = planned_time(group)
        local = time and time.astimezone(ZoneInfo(zone)).replace(tzinfo=None)
        super().__init__(sent, initial={"time": local, "time_zone": zone})
        if not (self.is_bound or group.time_zone):
            self.fields["time_zone"].widget.attrs["data-from-browser"] = True

    @property
    def moment(self) -> datetime:
        local: datetime = self.cleaned_data["time"]
        return local.replace(tzinfo=ZoneInfo(self.cleaned_data["time_zone"])).astimezone(UTC)


class UsualSettingsForm(GameForm):
    """The form that creates a game, less what belongs to one game alone."""

    def __init__(self, variant: AnyVariant, now: Settings, sent: QueryDict | None) -> None:
        super().__init__(variant, True, sent, initial=answers_of(now))
        self._ignore("starts_at")

    @property
    def kind(self) -> kinds.Kind:
        return kinds.OWN_DEVICES

    def clean_as_mod(self) -> bool:
        return False
