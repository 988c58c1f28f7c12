"""The forms that create a game and change its settings."""

from collections.abc import Iterable
from datetime import UTC
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy, pgettext, pgettext_lazy
from pydantic import ValidationError

from engine.contract import CastRole
from engine.house_rules import HouseRule
from engine.variants import AnyVariant
from games import kinds, languages, names, zones
from games.actions.lobby.checks import FORUM_TOOLS, LONGEST_TITLE, MOST_POSTS, BadSetting
from games.actions.lobby.create import host_game
from games.models import Game, User
from games.paces import (
    CLASSIC,
    CUSTOM,
    DAILY,
    LIVE,
    SHORTEST,
    Pace,
    custom_pace,
    named_pace,
    spelled,
)
from games.reads.loaded import LoadedGame
from games.reads.rosters import Roster, read_roster
from games.reads.settings import Settings
from games.refusals import Refusal
from games.views.create_answers import answers_of
from games.views.create_fields import (
    ANY_SCRIPT,
    LengthField,
    NameField,
    PostField,
    WallClockField,
    rule_field,
)

# The fields under each heading that is folded away. The house rules are under "rules".
_FOLDS = {
    "pace": (
        "has_clocks",
        "pace",
        "day",
        "night",
        "twilight",
        "prod_after",
        "open_after",
        "deadline_hour",
        "starts_at",
        "time_zone",
    ),
    "talk": ("post_cap", "post_minimum", "is_anonymous", "has_graveyard"),
    "people": ("access", "accounts_only", "as_mod", "bot_level"),
    "words": ("sign_up_post", "opening_post"),
}


def _pace_choices() -> list[tuple[str, str]]:
    patterns = [
        (LIVE, gettext("Live: days of {day}, nights of {night}")),
        (DAILY, gettext("Daily: days of {day}, nights of {night}")),
        (CLASSIC, gettext("Classic: days of {day}, nights of {night}")),
    ]
    named = [
        (pace.key, pattern.format(day=spelled(pace.day), night=spelled(pace.night)))
        for pace, pattern in patterns
    ]
    return [*named, (CUSTOM, pgettext("pace", "Custom"))]


# A party starts from the home page.
_WAYS = {key: label for key, label in Game.Mode.choices if kinds.stored_as(key).has_size}


class SetUpForm(forms.Form):
    """The part of a new game that decides its balance. A roster, if it has one, is its size."""

    mode = forms.ChoiceField(choices=_WAYS, required=False)
    roster = forms.CharField(
        label=gettext_lazy("Players' names"),
        help_text=gettext_lazy("Paste them as they are: a line each, or with commas."),
        required=False,
        strip=False,
        widget=forms.Textarea(
            {
                "rows": 8,
                "dir": "auto",
                "spellcheck": "false",
                "placeholder": pgettext_lazy("example names", "Ada\nBo\nCy"),
            }
        ),
    )

    def __init__(self, variant: AnyVariant, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.variant = variant
        self.ignored: set[str] = set()
        self.roster_read: Roster | None = None
        sizes = variant.sizes
        self.fields["size"] = forms.IntegerField(
            label=pgettext("how many", "Players"),
            help_text=gettext("{fewest} to {most}. Bots can fill any empty seats.").format(
                fewest=sizes[0], most=sizes[-1]
            ),
            initial=variant.classic.size,
            min_value=sizes[0],
            max_value=sizes[-1],
        )
        suggested = variant.suggested_options(variant.classic.size)
        for rule in (*variant.options, *variant.house_rules):
            self.fields[rule.key] = rule_field(rule, follows_size=rule.key in suggested)
        self._ignore("size" if self.has_roster else "roster")

    def _ignore(self, *keys: str) -> None:
        """A field that this way of playing hides must not stop the form."""
        for key in keys:
            self.fields[key].required = False
            self.ignored.add(key)

    @property
    def kind(self) -> kinds.Kind:
        mode = self["mode"].value()
        return kinds.stored_as(mode) if mode in _WAYS else kinds.OWN_DEVICES

    @property
    def has_roster(self) -> bool:
        return not self.kind.has_lobby

    def clean_roster(self) -> list[str]:
        if not self.has_roster:
            return []
        try:
            self.roster_read = read_roster(self.cleaned_data["roster"], self.variant)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
        if self.roster_read.problems:
            raise forms.ValidationError(self.roster_read.problems)
        return self.roster_read.names

    def clean(self) -> None:
        for key in self.ignored:
            self.errors.pop(key, None)

    def option_fields(self) -> list[forms.BoundField]:
        switches = {role.switch for role in self.variant.cast}
        return [self[rule.key] for rule in self.variant.options if rule.key not in switches]

    def role_fields(self) -> list[tuple[CastRole, forms.BoundField]]:
        return [(role, self[role.switch]) for role in self.variant.cast]

    def house_rule_fields(self) -> list[forms.BoundField]:
        return [self[rule.key] for rule in self.variant.house_rules]

    @property
    def set_up(self) -> Settings:
        size = len(self.cleaned_data["roster"]) if self.has_roster else self.cleaned_data["size"]
        usual = Settings.usual(self.variant)
        house_rules = usual.house_rules | self._chosen(self.variant.house_rules)
        options = self._chosen(self.variant.options)
        return usual.set_up_for(size, **options).but(house_rules=house_rules)

    def _chosen(self, rules: Iterable[HouseRule]) -> dict[str, Any]:
        data = self.cleaned_data
        answered = (rule for rule in rules if data[rule.key] not in (None, ""))
        return {rule.key: type(rule.default)(data[rule.key]) for rule in answered}


class GameForm(SetUpForm):
    # What is required depends on the way of playing, which is chosen on the page.
    use_required_attribute = False

    name = NameField(
        label=gettext_lazy("Your name"),
        help_text=gettext_lazy("No account is needed."),
        widget=ANY_SCRIPT,
    )
    title = forms.CharField(
        label=gettext_lazy("Title of the game"),
        max_length=LONGEST_TITLE,
        required=False,
        widget=ANY_SCRIPT,
    )
    has_clocks = forms.BooleanField(
        label=gettext_lazy("Use clocks"),
        help_text=gettext_lazy("Without them, each day and night lasts until you end it."),
        required=False,
    )
    pace = forms.ChoiceField(
        label=gettext_lazy("Pace"),
        choices=_pace_choices,
        initial=LIVE.key,
        widget=forms.RadioSelect,
    )
    day = LengthField(pgettext_lazy("length of a phase", "Day"), SHORTEST["day"], [15, "minutes"])
    night = LengthField(
        pgettext_lazy("length of a phase", "Night"), SHORTEST["night"], [3, "minutes"]
    )
    twilight = LengthField(
        pgettext_lazy("length of a phase", "Twilight"), SHORTEST["twilight"], [30, "seconds"]
    )
    prod_after = LengthField(
        gettext_lazy("Prod after a silence of"), SHORTEST["prod_after"], [None, "hours"]
    )
    open_after = LengthField(
        gettext_lazy("Open the seat after a further"), SHORTEST["open_after"], [None, "hours"]
    )
    language = forms.ChoiceField(
        label=gettext_lazy("The table's language"),
        help_text=gettext_lazy(
            "For the TV, bots' posts and whatever is sent to a forum or a chat. Each player reads"
            " the site in their own."
        ),
        choices=lambda: [(code, languages.name_of(code)) for code in languages.offered()],
        initial=lambda: languages.wording().language,
        required=False,
        widget=forms.Select({"translate": "no"}),
    )
    access = forms.ChoiceField(
        label=gettext_lazy("Who can join and watch"),
        choices=[
            ("invitation", gettext_lazy("By invitation: only those with the link")),
            ("public", gettext_lazy("Public")),
        ],
        initial="invitation",
        widget=forms.RadioSelect,
    )
    accounts_only = forms.BooleanField(
        label=gettext_lazy("Accounts only, no guests"), required=False
    )
    as_mod = forms.BooleanField(
        label=gettext_lazy("I will be the mod, and not play"),
        help_text=gettext_lazy(
            "A game needs no mod. One makes the judgement calls, and may see every secret."
        ),
        required=False,
    )
    deadline_hour = forms.TimeField(
        label=gettext_lazy("Deadlines at"),
        help_text=gettext_lazy("Optional. For days and nights of 12 hours or more."),
        required=False,
        input_formats=["%H:%M", "%H:%M:%S", "%H.%M", "%H", "%I %p", "%I%p", "%I:%M %p", "%I:%M%p"],
        widget=forms.TimeInput({"type": "time"}, "%H:%M"),
    )
    starts_at = WallClockField(
        label=gettext_lazy("Start time"), help_text=gettext_lazy("Optional."), required=False
    )
    time_zone = forms.ChoiceField(
        label=gettext_lazy("Time zone"),
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in zones.names()],
        initial="UTC",
        required=False,
    )
    post_cap = forms.IntegerField(
        label=gettext_lazy("Post cap"),
        help_text=gettext_lazy("For each player and day. It never blocks a vote."),
        required=False,
        min_value=1,
        max_value=MOST_POSTS,
        widget=forms.NumberInput({"placeholder": pgettext_lazy("no limit", "None")}),
    )
    post_minimum = forms.IntegerField(
        label=gettext_lazy("Post minimum"),
        help_text=gettext_lazy("For each player and day."),
        required=False,
        min_value=0,
        max_value=MOST_POSTS,
        widget=forms.NumberInput({"placeholder": pgettext_lazy("no limit", "None")}),
    )
    is_anonymous = forms.BooleanField(
        label=gettext_lazy("Anonymous"),
        help_text=gettext_lazy("Everyone plays under an alias. Who was who is shown at the end."),
        required=False,
    )
    has_graveyard = forms.BooleanField(
        label=gettext_lazy("A graveyard"),
        help_text=gettext_lazy(
            "A second thread, for those who are out. It opens to all at the end."
        ),
        required=False,
    )
    # Not a box to tick, so that a form which leaves it out keeps the board.
    has_board = forms.ChoiceField(
        label=gettext_lazy("The board"),
        help_text=gettext_lazy(
            "A private page on which each player can test claims against the scoreboard."
        ),
        choices=[(True, gettext_lazy("On")), (False, gettext_lazy("Off"))],
        initial=True,
        required=False,
    )
    bot_level = forms.TypedChoiceField(
        label=gettext_lazy("Bots"),
        help_text=gettext_lazy(
            "Sharp bots test everyone's claims, and vote on what they find. Steady bots go"
            " by their own results."
        ),
        choices=Game.BotLevel.choices,
        initial=Game.BotLevel.SHARP.value,
        empty_value=Game.BotLevel.SHARP.value,
        required=False,
    )
    sign_up_post = PostField(
        gettext_lazy("Sign-up post"), gettext_lazy("Shown in the lobby, to those who might join.")
    )
    opening_post = PostField(
        gettext_lazy("Opening post"),
        gettext_lazy("The thread's first post. You can edit it later."),
    )

    def __init__(self, variant: AnyVariant, has_name: bool, *args: Any, **kwargs: Any) -> None:
        super().__init__(variant, *args, **kwargs)
        self.refused_setting = ""
        self.theme = languages.wording().theme
        if not self.is_bound and "time_zone" not in self.initial:
            self.fields["time_zone"].widget.attrs["data-from-browser"] = True
        if has_name:
            del self.fields["name"]
        elif self.has_roster:
            self.fields["name"].required = False
        if not variant.has_claims:
            for key in ("has_board", "bot_level"):
                self._ignore(key)
                del self.fields[key]
        if self.has_roster:
            self._ignore("access", "accounts_only")
        if not self.kind.has_forum_tools:
            self._ignore(*FORUM_TOOLS)
        if self.kind.is_passed_round:
            self._ignore("opening_post")
        if self.kind.is_passed_round and not has_name:
            self._ignore("name")
        if not self.is_timed:
            self._ignore("pace", "deadline_hour")
        if not self.is_timed or self.data.get("pace") != CUSTOM:
            self._ignore(*(field.name for field in self.length_fields()))

    @property
    def is_timed(self) -> bool:
        is_asked_for = self.kind.offers_clocks and bool(self["has_clocks"].data)
        return self.kind.needs_clocks or is_asked_for

    def length_fields(self) -> list[forms.BoundField]:
        return [self[key] for key, field in self.fields.items() if isinstance(field, LengthField)]

    def refuse(self, refusal: Refusal) -> None:
        self.add_error(None, str(refusal))
        if isinstance(refusal, BadSetting):
            self.refused_setting = refusal.setting

    def folds_at_fault(self) -> set[str]:
        rules = ("has_board", *(rule.key for rule in self.variant.house_rules))
        folds = _FOLDS | {"rules": rules}
        at_fault = {*self.errors, self.refused_setting}
        return {fold for fold, keys in folds.items() if at_fault.intersection(keys)}

    def clean_has_board(self) -> bool:
        return bool(self.cleaned_data["has_board"] != "False")

    def clean_language(self) -> str:
        return str(self.cleaned_data["language"] or self["language"].initial)

    def clean_post_minimum(self) -> int | None:
        return self.cleaned_data["post_minimum"] or None

    def clean_title(self) -> str:
        return names.one_line(self.cleaned_data["title"])

    def clean(self) -> None:
        super().clean()
        if "day" in self.ignored:
            return
        for key in ("day", "night", "twilight"):
            if not (self.cleaned_data.get(key) or key in self.errors or key in self.ignored):
                self.add_error(key, gettext("A custom pace needs this length."))

    def host(self, user: User) -> Game:
        return host_game(
            user,
            self.settings,
            kind=self.kind,
            roster=self.cleaned_data["roster"],
            has_clocks=self.is_timed,
            as_mod=self.cleaned_data["as_mod"] and not self.has_roster,
        )

    @property
    def settings(self) -> Settings:
        data = self.cleaned_data
        zone = data["time_zone"] or "UTC"
        for_any_kind = ("title", "accounts_only", "deadline_hour", "opening_post", "has_board")
        named_alike = (*FORUM_TOOLS, *for_any_kind, "bot_level", "language")
        shown = {key: data[key] for key in named_alike if key not in self.ignored}
        if shown.get("starts_at"):
            shown["starts_at"] = shown["starts_at"].replace(tzinfo=ZoneInfo(zone)).astimezone(UTC)
        is_public = data.get("access") == "public" and not self.kind.is_passed_round
        return self.set_up.but(
            **shown, theme=self.theme, time_zone=zone, is_public=is_public, pace=self._pace()
        )

    def _pace(self) -> Pace:
        data = self.cleaned_data
        if not self.is_timed:
            return self.kind.untimed_pace
        if data["pace"] == CUSTOM:
            return custom_pace(**{key: data[key] for key in SHORTEST})
        return named_pace(data["pace"], has_mod=data["as_mod"] or self.kind.needs_a_mod)


class SettingsForm(GameForm):
    """The same form for a lobby. It carries the settings that it was drawn from, as `was`."""

    def __init__(self, variant: AnyVariant, loaded: LoadedGame, sent: QueryDict | None) -> None:
        self.was = Settings.of(loaded.game)
        self.has_mod = bool(loaded.mods)
        super().__init__(variant, True, sent, initial=answers_of(self.was))

    @property
    def kind(self) -> kinds.Kind:
        return kinds.OWN_DEVICES

    def clean_as_mod(self) -> bool:
        return self.has_mod

    def clean(self) -> None:
        super().clean()
        try:
            self.was = Settings.model_validate_json(self.data.get("was", ""))
        except ValidationError:
            self.add_error(
                None, gettext("This form came incomplete. Look it over, and save it again.")
            )

    @property
    def wanted(self) -> Settings:
        wanted = self.settings
        if wanted.pace.key == self.was.pace.key != CUSTOM:
            # Its twilight was set by whether there was a mod then.
            return wanted.but(pace=self.was.pace)
        return wanted
