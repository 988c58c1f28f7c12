"""Everything that a host can change until the start, as one value."""

from datetime import time
from typing import Any

from django.utils.translation import gettext, gettext_noop
from pydantic import AwareDatetime, BaseModel, ConfigDict

from engine.contract import Preset
from engine.lists import in_words
from engine.variants import AnyVariant, variant_named
from games.languages import ENGLISH, Wording
from games.models import Game
from games.paces import LIVE, Pace

TEXTS = {"title", "sign_up_post", "opening_post"}
# Translators: these settings are listed in sentences such as "The host changed the title."
_TITLES = {
    "title": gettext_noop("the title"),
    "variant_key": gettext_noop("the game"),
    "theme": gettext_noop("the theme"),
    "language": gettext_noop("the table's language"),
    "size": gettext_noop("the number of players"),
    "options": gettext_noop("the roles"),
    "house_rules": gettext_noop("the house rules"),
    "pace": gettext_noop("the pace"),
    "deadline_hour": gettext_noop("the hour of the deadlines"),
    "time_zone": gettext_noop("the time zone"),
    "post_cap": gettext_noop("the post cap"),
    "post_minimum": gettext_noop("the post minimum"),
    "is_anonymous": gettext_noop("anonymity"),
    "has_graveyard": gettext_noop("the graveyard"),
    "has_board": gettext_noop("the board"),
    "bot_level": gettext_noop("the bots' level"),
    "is_public": gettext_noop("who can join"),
    "accounts_only": gettext_noop("who can join"),
    "starts_at": gettext_noop("the start time"),
    "sign_up_post": gettext_noop("the sign-up post"),
    "opening_post": gettext_noop("the opening post"),
}


class Settings(BaseModel):
    """Its fields are named as those of `Game`, but for the pace, which holds its lengths."""

    model_config = ConfigDict(frozen=True)

    title: str = ""
    variant_key: str
    theme: str = ENGLISH.theme
    language: str = ENGLISH.language
    size: int
    options: dict[str, int]
    house_rules: dict[str, bool | int | str]
    pace: Pace
    deadline_hour: time | None = None
    time_zone: str = "UTC"
    post_cap: int | None = None
    post_minimum: int | None = None
    is_anonymous: bool = False
    has_graveyard: bool = False
    has_board: bool = True
    bot_level: str = Game.BotLevel.SHARP.value
    is_public: bool = False
    accounts_only: bool = False
    starts_at: AwareDatetime | None = None
    sign_up_post: str = ""
    opening_post: str = ""

    @classmethod
    def usual(cls, variant: AnyVariant) -> "Settings":
        size = variant.classic.size
        options: dict[str, Any] = {rule.key: rule.default for rule in variant.options}
        return cls(
            variant_key=variant.key,
            size=size,
            options=options | variant.suggested_options(size),
            house_rules={rule.key: rule.default for rule in variant.house_rules},
            pace=LIVE,
        ).set_up_for(size)

    @classmethod
    def of(cls, game: Game) -> "Settings":
        values = {key: getattr(game, key) for key in cls.model_fields} | game.wording._asdict()
        lengths = (game.day_length, game.night_length, game.twilight_length)
        values["pace"] = Pace(game.pace, *lengths, game.prod_after, game.open_after)
        # A game may be older than a rule.
        defaults = {rule.key: rule.default for rule in game.variant.house_rules}
        values["house_rules"] = defaults | game.house_rules
        usual = {rule.key: rule.default for rule in game.variant.options if rule.follows_size}
        values["options"] = game.options if game.is_gathering else usual | game.options
        return cls(**values)

    @property
    def variant(self) -> AnyVariant:
        return variant_named(self.variant_key)

    @property
    def preset(self) -> Preset:
        return Preset(self.size, self.options, self.house_rules)

    @property
    def wording(self) -> Wording:
        return Wording(self.language, self.theme)

    @property
    def extras(self) -> dict[str, Any]:
        """All but the variant, the preset and the pace, which `create_game` takes apart."""
        apart = {"variant_key", "size", "options", "house_rules", "pace"}
        return self.model_dump(exclude=apart)

    @property
    def left_to_size(self) -> list[str]:
        """The options that stand at what was suggested, and so change with the size."""
        suggested = self.variant.suggested_options(self.size)
        return [key for key, value in suggested.items() if self.options.get(key) == value]

    def set_up_for(self, size: int, **chosen: Any) -> "Settings":
        """With so many players, and the options that were `chosen`."""
        suggested = self.variant.suggested_options(size)
        given = self.options | {key: suggested[key] for key in self.left_to_size} | chosen
        rules = (rule for rule in self.variant.options if rule.key in given)
        options = {rule.key: type(rule.default)(given[rule.key]) for rule in rules}
        # A switch that is off is left out, as it is in a game from before there was one.
        return self.but(size=size, options={k: v for k, v in options.items() if v is not False})

    def worded_in(self, wording: Wording) -> "Settings":
        return self.but(**wording._asdict())

    def but(self, **changes: Any) -> "Settings":
        return self.model_copy(update=changes)

    def changes_from(self, other: "Settings") -> dict[str, Any]:
        return {key: value for key, value in self if value != getattr(other, key)}


def listed(keys: list[str]) -> str:
    """Such as "the pace and the post cap"."""
    return in_words(dict.fromkeys(gettext(_TITLES[key]) for key in keys))
