"""A game's settings, as they are shown and as they are asked for."""

from datetime import UTC, datetime, time, timedelta
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field

from engine.variants import VARIANTS, AnyVariant
from games import markup
from games.actions.lobby.checks import START_YEARS, BadSetting, sizes_taken_by
from games.languages import ENGLISH, Theme, offered
from games.names import one_line
from games.paces import LONGEST_PHASE, SHORTEST, Pace, custom_pace, named_pace
from games.reads.parties import with_variant
from games.reads.settings import Settings

_LONGEST = int(LONGEST_PHASE.total_seconds())


def _near_enough(moment: datetime) -> datetime:
    if moment.year not in START_YEARS:
        raise ValueError("give a year from 2001 to 2999")
    return moment.astimezone(UTC)


def _with_no_zone(hour: time) -> time:
    if hour.tzinfo:
        raise ValueError("leave the offset out, and name the zone in time_zone")
    return hour


def _one_of(choices: list[str]) -> AfterValidator:
    def check(value: str) -> str:
        if value not in choices:
            raise ValueError(f"choose from {', '.join(choices)}")
        return value

    return AfterValidator(check)


Language = Annotated[str, _one_of(offered()), Field(json_schema_extra={"enum": [*offered()]})]
ThemeKey = Annotated[str, _one_of(Theme.values), Field(json_schema_extra={"enum": [*Theme.values]})]
VariantKey = Annotated[str, Field(json_schema_extra={"enum": [*VARIANTS]})]
Moment = Annotated[AwareDatetime, AfterValidator(_near_enough)]
Text = Annotated[str, AfterValidator(markup.normalise)]


def variant_called(key: str) -> AnyVariant:
    if key not in VARIANTS:
        raise BadSetting("variant", f"Choose a variant from {', '.join(VARIANTS)}.")
    return VARIANTS[key]


class Lengths(BaseModel):
    """A custom pace, in seconds."""

    model_config = ConfigDict(extra="forbid")

    day: int = Field(ge=SHORTEST["day"], le=_LONGEST)
    night: int = Field(ge=SHORTEST["night"], le=_LONGEST)
    twilight: int = Field(ge=SHORTEST["twilight"], le=_LONGEST)
    prod_after: int | None = Field(None, ge=SHORTEST["prod_after"], le=_LONGEST)
    open_after: int | None = Field(None, ge=SHORTEST["open_after"], le=_LONGEST)


class SettingsChange(BaseModel):
    """What is left out stays as it is, or takes its usual value in a new game."""

    model_config = ConfigDict(extra="forbid")

    title: Annotated[str, AfterValidator(one_line)] = ""
    variant: VariantKey = next(iter(VARIANTS))
    theme: ThemeKey = Field(ENGLISH.theme, description="It changes words and pictures alone.")
    language: Language = Field(ENGLISH.language, description="Of the TV, the outbox and bots.")
    size: int = Field(default_factory=int, ge=4, le=100)
    options: dict[str, int] = Field({}, description="`GET /variants` lists them.")
    house_rules: dict[str, bool | int | str] = {}
    pace: Literal["live", "daily", "classic"] | Lengths = "live"
    deadline_hour: Annotated[time, AfterValidator(_with_no_zone)] | None = None
    time_zone: str = "UTC"
    post_cap: int | None = None
    post_minimum: int | None = None
    is_anonymous: bool = False
    has_graveyard: bool = False
    has_board: bool = Field(True, description="In Superposition, whether players get the board.")
    bot_level: Literal["steady", "sharp"] = Field(
        "sharp", description="In Superposition, sharp bots read the claims and steady ones don't."
    )
    is_public: bool = False
    accounts_only: bool = False
    starts_at: Moment | None = None
    sign_up_post: Text = ""
    opening_post: Text = ""

    def applied_to(self, now: Settings, has_mod: bool) -> Settings:
        given = self.model_fields_set
        size = self.size or now.size
        if "variant" in given and self.variant != now.variant_key:
            usual = Settings.usual(variant_called(self.variant))
            now = now.but(variant_key=usual.variant_key, **vars(usual.preset))
        variant = now.variant
        if size not in variant.sizes:
            raise BadSetting("size", sizes_taken_by(variant))
        self._check_options(variant)
        return self._with_the_rest(now.set_up_for(size, **self.options), has_mod)

    def applied_to_a_party(self, now: Settings) -> Settings:
        if "size" in self.model_fields_set:
            raise BadSetting("size", "A party has no size: it takes whoever comes.")
        if "variant" in self.model_fields_set:
            now = with_variant(now, variant_called(self.variant))
        self._check_options(now.variant)
        return self._with_the_rest(now.but(options=now.options | self.options), has_mod=False)

    def _with_the_rest(self, now: Settings, has_mod: bool) -> Settings:
        given = self.model_fields_set
        named_alike = given & Settings.model_fields.keys() - {"size", "options"}
        changes = {key: getattr(self, key) for key in named_alike}
        changes["house_rules"] = now.house_rules | self.house_rules
        if "pace" in given:
            changes["pace"] = self._pace(has_mod)
        return now.but(**changes)

    def _pace(self, has_mod: bool) -> Pace:
        if isinstance(self.pace, Lengths):
            return custom_pace(**{key: timedelta(seconds=n) for key, n in self.pace if n})
        return named_pace(self.pace, has_mod)

    def _check_options(self, variant: AnyVariant) -> None:
        rules = {rule.key: rule for rule in variant.options}
        for key, value in self.options.items():
            if key not in rules:
                known = ", ".join(rules) or "none"
                raise BadSetting("options", f"“{one_line(key)}” is no option. There are: {known}.")
            most = 1 if rules[key].is_switch else rules[key].maximum
            if not 0 <= value <= most:
                raise BadSetting("options", f"The option {key} is from 0 to {most}.")


class PaceView(BaseModel):
    """In seconds."""

    key: str
    day: int
    night: int
    twilight: int
    prod_after: int | None
    open_after: int | None


class SettingsView(BaseModel):
    theme: str
    language: str
    options: dict[str, int]
    house_rules: dict[str, bool | int | str]
    pace: PaceView
    deadline_hour: str | None
    time_zone: str
    post_cap: int | None
    post_minimum: int | None
    is_anonymous: bool
    has_graveyard: bool
    has_board: bool
    bot_level: str
    is_public: bool
    accounts_only: bool
    starts_at: datetime | None
    sign_up_post: str
    opening_post: str | None = Field(description="Only for the host, and only in the lobby.")

    @classmethod
    def of(cls, settings: Settings, may_edit: bool) -> Self:
        pace = {
            key: round(value.total_seconds()) if isinstance(value, timedelta) else value
            for key, value in vars(settings.pace).items()
        }
        hour = settings.deadline_hour
        shown = {
            "pace": pace,
            "deadline_hour": hour.isoformat("minutes") if hour else None,
            "opening_post": settings.opening_post if may_edit else None,
        }
        return cls.model_validate(dict(settings) | shown)
