"""Which settings can work, alone and together. A new game and a changed one pass the same."""

from django.utils import timezone
from django.utils.translation import gettext, gettext_noop, ngettext

from engine import RuleError
from engine.contract import Preset
from engine.house_rules import read_house_rules
from engine.records import header
from engine.variants import AnyVariant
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
    "post_cap": gettext_noop("A post cap isn't for a party."),
    "post_minimum": gettext_noop("A post minimum isn't for a party."),
    "is_anonymous": gettext_noop("An anonymous game isn't for a party."),
    "has_graveyard": gettext_noop("A graveyard isn't for a party."),
    "starts_at": gettext_noop("A start time isn't for a party."),
    "sign_up_post": gettext_noop("A sign-up post isn't for a party."),
}
_NEEDS_OWN_DEVICES = {
    "post_cap": gettext_noop("A post cap needs everyone to play on their own device."),
    "post_minimum": gettext_noop("A post minimum needs everyone to play on their own device."),
    "is_anonymous": gettext_noop("An anonymous game needs everyone to play on their own device."),
    "has_graveyard": gettext_noop("A graveyard needs everyone to play on their own device."),
    "starts_at": gettext_noop("A start time needs everyone to play on their own device."),
    "sign_up_post": gettext_noop("A sign-up post needs everyone to play on their own device."),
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
        raise BadSetting(
            "is_anonymous", gettext("This group plays in a chat, so it can't be anonymous.")
        )
    if not game.kind.has_forum_tools:
        why_not = FORUM_TOOLS if game.kind.has_lobby else _NEEDS_OWN_DEVICES
        for key in FORUM_TOOLS:
            if getattr(game, key):
                raise BadSetting(key, gettext(why_not[key]))
    if game.has_graveyard and not game.variant.has_sides and not has_mod:
        raise BadSetting(
            "has_graveyard",
            gettext(
                "Nobody goes out in {game}, so with no mod a graveyard would stay empty."
            ).format(game=game.variant.title),
        )


def check_opens(game: Game) -> None:
    try:
        game.variant.open(seat_header(game, "00" * 32))
    except RuleError as error:
        raise Refusal(Code.AGAINST_THE_RULES, as_sentence(error)) from None


def check_start_time(game: Game) -> None:
    if game.starts_at and game.starts_at <= timezone.now():
        raise BadSetting(
            "starts_at",
            gettext("That start time has already passed, in the time zone {zone}.").format(
                zone=game.time_zone
            ),
        )


def sizes_taken_by(variant: AnyVariant) -> str:
    return ngettext(
        "{game} takes {fewest} to {most} player.",
        "{game} takes {fewest} to {most} players.",
        variant.sizes[-1],
    ).format(game=variant.title, fewest=variant.sizes[0], most=variant.sizes[-1])


def _check_set_up(game: Game) -> None:
    variant = game.variant
    if game.size not in variant.sizes:
        raise Refusal(Code.AGAINST_THE_RULES, sizes_taken_by(variant))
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
            raise BadSetting("pace", gettext("A length is from 1 second to 90 days."))
    if game.time_zone not in zones.names():
        raise BadSetting(
            "time_zone", gettext("Choose a time zone by its name, such as Europe/Paris.")
        )
    if not (game.has_hammer or game.has_clocks or game.kind.mod_ends_phases):
        raise BadSetting(
            "hammer", gettext("With no hammer and no clocks, a day would have no end.")
        )
    if game.deadline_hour is None:
        return
    if not game.has_clocks:
        raise BadSetting("deadline_hour", gettext("Deadlines at a fixed hour need clocks."))
    shortest = min(game.day_length, game.night_length)
    if shortest < 12 * HOUR:
        raise BadSetting(
            "deadline_hour",
            gettext(
                "A fixed hour needs days and nights of 12 hours or more, not {length}."
                " Choose a slower pace, or leave the hour blank."
            ).format(length=spelled(shortest)),
        )


def _check_posts(game: Game) -> None:
    allowed = (None, *range(1, MOST_POSTS + 1))
    if game.post_cap not in allowed:
        raise BadSetting(
            "post_cap", gettext("A post cap is from 1 to {most}.").format(most=MOST_POSTS)
        )
    if game.post_minimum not in allowed:
        raise BadSetting(
            "post_minimum", gettext("A post minimum is from 1 to {most}.").format(most=MOST_POSTS)
        )
    if game.post_cap and game.post_minimum and game.post_minimum > game.post_cap:
        raise BadSetting(
            "post_minimum",
            ngettext(
                "Nobody could make {minimum} post under a cap of {cap}."
                " Lower the minimum, or raise the cap.",
                "Nobody could make {minimum} posts under a cap of {cap}."
                " Lower the minimum, or raise the cap.",
                game.post_minimum,
            ).format(minimum=game.post_minimum, cap=game.post_cap),
        )
    if len(game.title) > LONGEST_TITLE:
        raise BadSetting(
            "title",
            ngettext(
                "A title has at most {most} character.",
                "A title has at most {most} characters.",
                LONGEST_TITLE,
            ).format(most=LONGEST_TITLE),
            Code.TOO_LONG,
        )
    for key in ("sign_up_post", "opening_post"):
        try:
            if text := getattr(game, key):
                check_text(text, Post.Kind.MOD)
        except Refusal as refusal:
            raise BadSetting(key, str(refusal), refusal.code) from None
