"""Which settings can work, alone and together. A new game and a changed one pass the same."""

from django.utils import timezone

from engine import RuleError
from engine.contract import Preset
from engine.house_rules import read_house_rules
from engine.records import header
from games import zones
from games.models import Game, Post
from games.paces import HOUR, LONGEST_PHASE, spelled
from games.reads.bridges import bridge_of
from games.reads.drafts import check_text
from games.reads.parties import options_for
from games.reads.records import seat_header
from games.refusals import Code, Refusal, as_sentence

MOST_POSTS = 1000
LONGEST_TITLE = 80
START_YEARS = range(2001, 3000)
FORUM_TOOLS = {
    "post_cap": "A post cap",
    "post_minimum": "A post minimum",
    "is_anonymous": "An anonymous game",
    "has_graveyard": "A graveyard",
    "starts_at": "A start time",
    "sign_up_post": "A sign-up post",
}


class BadSetting(Refusal):
    def __init__(self, setting: str, message: str, code: Code = Code.INVALID) -> None:
        super().__init__(code, message)
        self.setting = setting


def check_settings(game: Game, has_mod: bool) -> None:
    """Also fills in the house rules that were left out."""
    _check_set_up(game)
    _check_clocks(game)
    _check_posts(game)
    if game.is_anonymous and bridge_of(game):
        raise BadSetting("is_anonymous", "This group plays in a chat, so it can't be anonymous.")
    if not game.kind.has_forum_tools:
        for key, setting in FORUM_TOOLS.items():
            if getattr(game, key):
                if game.kind.has_lobby:
                    raise BadSetting(key, f"{setting} isn't for a party.")
                raise BadSetting(key, f"{setting} needs everyone to play on their own device.")
    if game.has_graveyard and not game.variant.has_sides and not has_mod:
        raise BadSetting(
            "has_graveyard",
            f"Nobody goes out in {game.variant.title}, so with no mod"
            " a graveyard would stay empty.",
        )


def check_opens(game: Game) -> None:
    try:
        game.variant.open(seat_header(game, "00" * 32))
    except RuleError as error:
        raise Refusal(Code.AGAINST_THE_RULES, as_sentence(error)) from None


def check_start_time(game: Game) -> None:
    if game.starts_at and game.starts_at <= timezone.now():
        raise BadSetting(
            "starts_at", f"That start time has already passed, in the time zone {game.time_zone}."
        )


def _check_set_up(game: Game) -> None:
    variant = game.variant
    if game.size not in variant.sizes:
        raise Refusal(
            Code.AGAINST_THE_RULES,
            f"{variant.title} takes {variant.sizes[0]} to {variant.sizes[-1]} players.",
        )
    try:
        game.house_rules = read_house_rules(game.house_rules, variant.house_rules)
        if not game.is_gathering:
            check_opens(game)
        elif game.options:
            _open_at_some_size(game)
    except RuleError as error:
        raise Refusal(Code.AGAINST_THE_RULES, as_sentence(error)) from None


def _open_at_some_size(game: Game) -> None:
    variant = game.variant
    for size in range(variant.sizes[0], game.size + 1):
        preset = Preset(size, options_for(variant, size, game.options), game.house_rules)
        try:
            variant.open(header(variant, preset, [str(n) for n in range(size)], bytes(32)))
            return
        except RuleError:
            if size == game.size:
                raise


def _check_clocks(game: Game) -> None:
    lengths = (game.day_length, game.night_length, game.twilight_length)
    for length in (*lengths, game.prod_after, game.open_after):
        if length is not None and not 1 <= length.total_seconds() <= LONGEST_PHASE.total_seconds():
            raise BadSetting("pace", "A length is from 1 second to 90 days.")
    if game.time_zone not in zones.names():
        raise BadSetting("time_zone", "Choose a time zone by its name, such as Europe/Paris.")
    if not (game.has_hammer or game.has_clocks or game.kind.mod_ends_phases):
        raise BadSetting("hammer", "With no hammer and no clocks, a day would have no end.")
    if game.deadline_hour is None:
        return
    if not game.has_clocks:
        raise BadSetting("deadline_hour", "Deadlines at a fixed hour need clocks.")
    shortest = min(game.day_length, game.night_length)
    if shortest < 12 * HOUR:
        raise BadSetting(
            "deadline_hour",
            f"A fixed hour needs days and nights of 12 hours or more, not {spelled(shortest)}."
            " Choose a slower pace, or leave the hour blank.",
        )


def _check_posts(game: Game) -> None:
    for key in ("post_cap", "post_minimum"):
        if getattr(game, key) not in (None, *range(1, MOST_POSTS + 1)):
            raise BadSetting(key, f"{FORUM_TOOLS[key]} is from 1 to {MOST_POSTS}.")
    if game.post_cap and game.post_minimum and game.post_minimum > game.post_cap:
        raise BadSetting(
            "post_minimum",
            f"Nobody could make {game.post_minimum} posts under a cap of {game.post_cap}."
            " Lower the minimum, or raise the cap.",
        )
    if len(game.title) > LONGEST_TITLE:
        raise BadSetting("title", f"A title has at most {LONGEST_TITLE} characters.", Code.TOO_LONG)
    for key in ("sign_up_post", "opening_post"):
        try:
            if text := getattr(game, key):
                check_text(text, Post.Kind.MOD)
        except Refusal as refusal:
            raise BadSetting(key, str(refusal), refusal.code) from None
