"""One game's rules in plain words, with what has changed since the reader sat down."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.utils import dateformat
from django.utils.translation import gettext, gettext_noop, ngettext, pgettext

from engine.house_rules import HouseRule
from games.languages import Theme, Wording, name_of, usual_wording, wording
from games.models import Game, Notice, Seat
from games.paces import HOUR, spelled
from games.reads.settings import Settings

# A switch that is off needs a sentence of its own.
_WHEN_OFF = {
    "hammer": gettext_noop(
        "No hammer: no vote ends the day, and at the deadline one vote is enough."
    ),
    "firm_deadlines": gettext_noop("A mod may move a deadline."),
    "dead_cops_see": gettext_noop(
        "A cop's result doesn't bind in the worlds where that cop has been killed."
    ),
}
_PLAIN_NO_HAMMER = gettext_noop("No vote ends the day, and at the deadline one vote is enough.")
_WHEN_ON = {
    "auto_unvote": gettext_noop("A new vote replaces the old one, with no need to unvote."),
    "last_two_draw_lots": gettext_noop(
        "A day that dawns with two players left has no vote: they draw lots."
    ),
}
_SCOREBOARDS = {
    "numbered": gettext_noop(
        "Each player keeps one secret row number on the scoreboard, all game."
    ),
    "named": gettext_noop("The scoreboard shows everyone's odds beside their name."),
}


@dataclass(frozen=True)
class Line:
    now: str  # blank if the rule has been dropped
    was: str = ""
    is_changed: bool = False


def rule_lines(game: Game, seat: Seat | None, user_id: int | None) -> list[Line]:
    now = _sentences(game, Settings.of(game))
    earlier = _as_first_seen(game, seat, user_id)
    was = _sentences(game, earlier) if earlier else now
    return [
        Line(now.get(key, ""), was.get(key, ""), now.get(key) != was.get(key)) for key in now | was
    ]


def _as_first_seen(game: Game, seat: Seat | None, user_id: int | None) -> Settings | None:
    if user_id is None or not game.in_lobby:
        return None
    notices = Notice.objects.filter(user=user_id, game=game, topic="settings")
    if seat:
        notices = notices.filter(created_at__gte=seat.joined_at)
    first = notices.order_by("pk").first()
    return Settings.model_validate(first.data["was"]) if first else None


def _sentences(game: Game, settings: Settings) -> dict[str, str]:
    variant = settings.variant
    words = {
        "set_up": _set_up(game, settings),
        **about_wording(settings.wording),
        **_about_time(game, settings),
    }
    for rule in variant.house_rules:
        value = settings.house_rules.get(rule.key, rule.default)
        if value != rule.default:
            words[rule.key] = _house_rule(rule, value)
    if "hammer" in words and game.kind.is_plain:
        words["hammer"] = gettext(_PLAIN_NO_HAMMER)
    if settings.post_cap:
        words["post_cap"] = _post_cap(settings.post_cap, settings.pace.day)
    if settings.post_minimum:
        words["post_minimum"] = ngettext(
            "At least {minimum} post each in a day.",
            "At least {minimum} posts each in a day.",
            settings.post_minimum,
        ).format(minimum=settings.post_minimum)
    if settings.is_anonymous:
        words["is_anonymous"] = gettext(
            "Everyone plays under an alias. Who was who is shown at the end."
        )
    if settings.has_graveyard:
        words["has_graveyard"] = gettext(
            "Those who are out talk in a graveyard, with the mods and their guests."
            " It opens to all at the end."
        )
    if variant.has_claims and not settings.has_board:
        words["has_board"] = gettext("The board is off, so claims are yours to check.")
    if variant.has_claims and settings.bot_level == Game.BotLevel.STEADY:
        words["bot_level"] = gettext(
            "Any bots are steady ones, which don't test what others claim."
        )
    words["access"] = _access(settings)
    return words


def _set_up(game: Game, settings: Settings) -> str:
    variant = settings.variant
    if game.is_gathering:
        if settings.options:
            return gettext("{game}, for whoever comes, with roles that the host chose.").format(
                game=variant.title
            )
        return gettext("{game}, for whoever comes. The roles follow the number of players.").format(
            game=variant.title
        )
    return ngettext(
        "{game} for {count} player, {roles}.", "{game} for {count} players, {roles}.", settings.size
    ).format(game=variant.title, count=settings.size, roles=variant.describe(settings.options))


def about_wording(tables: Wording) -> dict[str, str]:
    """Only what this reader wouldn't take for granted."""
    expected = usual_wording(wording().language)
    words = {}
    if tables.theme != expected.theme:
        # Translators: the game's theme, Mafia or Werewolf.
        words["theme"] = gettext("Theme: {theme}.").format(theme=Theme(tables.theme).label)
    if tables.language != expected.language:
        words["language"] = gettext("The table's language: {language}.").format(
            language=name_of(tables.language)
        )
    return words


def _about_time(game: Game, settings: Settings) -> dict[str, str]:
    if not game.has_clocks:
        return {"pace": gettext("There are no clocks: each day and night lasts until it is ended.")}
    pace = settings.pace
    words = {
        "pace": gettext("Days of {day}, nights of {night}.").format(
            day=spelled(pace.day), night=spelled(pace.night)
        )
    }
    if game.kind.host_adds_time:
        words["more_time"] = gettext("The host can add a minute.")
    zone = settings.time_zone.replace("_", " ")
    if settings.deadline_hour is not None:
        hour = f"{settings.deadline_hour:%H:%M}"
        words["deadline_hour"] = gettext(
            "Deadlines fall at {hour}, {zone} time. A day or night may run longer to reach that"
            " hour, never shorter."
        ).format(hour=hour, zone=zone)
    if settings.starts_at and game.in_lobby:
        start = settings.starts_at.astimezone(ZoneInfo(settings.time_zone))
        date = dateformat.format(start, pgettext("date format", "j F"))
        hour = f"{start:%H:%M}"
        words["starts_at"] = gettext("Set to start on {date} at {hour}, {zone} time.").format(
            date=date, hour=hour, zone=zone
        )
    return words


def _house_rule(rule: HouseRule, value: Any) -> str:
    if rule.key == "scoreboard":
        return gettext(_SCOREBOARDS[value])
    if rule.key == "fate_after" and not value:
        return gettext("However quiet the game gets, that puts nobody out by lot.")
    if not rule.is_switch:
        return gettext("{rule}: {value}.").format(rule=rule.label, value=rule.worded(value))
    if own_sentence := (_WHEN_ON if value else _WHEN_OFF).get(rule.key):
        return gettext(own_sentence)
    return (
        gettext("{rule}.").format(rule=rule.label)
        if value
        else gettext("{rule}: off.").format(rule=rule.label)
    )


def _post_cap(cap: int, day: timedelta) -> str:
    if day >= 4 * HOUR:
        return ngettext(
            "At most {cap} post each in a day. A vote is never blocked, and the cap lifts in the"
            " last hour.",
            "At most {cap} posts each in a day. A vote is never blocked, and the cap lifts in the"
            " last hour.",
            cap,
        ).format(cap=cap)
    return ngettext(
        "At most {cap} post each in a day. A vote is never blocked, and the cap lifts in the last"
        " quarter of the day.",
        "At most {cap} posts each in a day. A vote is never blocked, and the cap lifts in the last"
        " quarter of the day.",
        cap,
    ).format(cap=cap)


def _access(settings: Settings) -> str:
    if settings.is_public:
        return gettext("Public, accounts only.") if settings.accounts_only else gettext("Public.")
    return (
        gettext("By invitation, accounts only.")
        if settings.accounts_only
        else gettext("By invitation.")
    )
