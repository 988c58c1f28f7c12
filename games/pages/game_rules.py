"""One game's rules in plain words, with what has changed since the reader sat down."""

from dataclasses import dataclass
from typing import Any
from zoneinfo import ZoneInfo

from engine.house_rules import HouseRule
from games.models import Game, Notice, Seat
from games.paces import HOUR, spelled
from games.reads.settings import Settings

# A switch that is off needs a sentence of its own.
_WHEN_OFF = {
    "hammer": "No hammer: no vote ends the day, and at the deadline one vote is enough.",
    "firm_deadlines": "A mod may move a deadline.",
    "dead_cops_see": "A cop's result doesn't bind in the worlds where that cop has been killed.",
}
_PLAIN_NO_HAMMER = "No vote ends the day, and at the deadline one vote is enough."
_WHEN_ON = {
    "auto_unvote": "A new vote replaces the old one, with no need to unvote.",
    "last_two_draw_lots": "A day that dawns with two players left has no vote: they draw lots.",
}
_SCOREBOARDS = {
    "numbered": "Each player keeps one secret row number on the scoreboard, all game.",
    "named": "The scoreboard shows everyone's odds beside their name.",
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
        **_about_time(game, settings),
    }
    for rule in variant.house_rules:
        value = settings.house_rules.get(rule.key, rule.default)
        if value != rule.default:
            words[rule.key] = _house_rule(rule, value)
    if "hammer" in words and game.kind.is_plain:
        words["hammer"] = _PLAIN_NO_HAMMER
    if settings.post_cap:
        lifted = "hour" if settings.pace.day >= 4 * HOUR else "quarter of the day"
        words["post_cap"] = (
            f"At most {_posts(settings.post_cap)} each in a day. A vote is never blocked,"
            f" and the cap lifts in the last {lifted}."
        )
    if settings.post_minimum:
        words["post_minimum"] = f"At least {_posts(settings.post_minimum)} each in a day."
    if settings.is_anonymous:
        words["is_anonymous"] = "Everyone plays under an alias. Who was who is shown at the end."
    if settings.has_graveyard:
        words["has_graveyard"] = (
            "Those who are out talk in a graveyard, with the mods and their guests."
            " It opens to all at the end."
        )
    if variant.has_claims and not settings.has_board:
        words["has_board"] = "The board is off, so claims are yours to check."
    if variant.has_claims and settings.bot_level == Game.BotLevel.STEADY:
        words["bot_level"] = "Any bots are steady ones, which don't test what others claim."
    words["access"] = "Public" if settings.is_public else "By invitation"
    words["access"] += ", accounts only." if settings.accounts_only else "."
    return words


def _set_up(game: Game, settings: Settings) -> str:
    variant = settings.variant
    if game.is_gathering:
        if settings.options:
            return f"{variant.title}, for whoever comes, with roles that the host chose."
        return f"{variant.title}, for whoever comes. The roles follow the number of players."
    return f"{variant.title} for {settings.size} players, {variant.describe(settings.options)}."


def _about_time(game: Game, settings: Settings) -> dict[str, str]:
    if not game.has_clocks:
        return {"pace": "There are no clocks: each day and night lasts until it is ended."}
    pace = settings.pace
    words = {"pace": f"Days of {spelled(pace.day)}, nights of {spelled(pace.night)}."}
    if game.kind.host_adds_time:
        words["more_time"] = "The host can add a minute."
    zone = settings.time_zone.replace("_", " ")
    if settings.deadline_hour is not None:
        words["deadline_hour"] = (
            f"Deadlines fall at {settings.deadline_hour:%H:%M}, {zone} time."
            " A day or night may run longer to reach that hour, never shorter."
        )
    if settings.starts_at and game.in_lobby:
        start = settings.starts_at.astimezone(ZoneInfo(settings.time_zone))
        words["starts_at"] = f"Set to start on {start.day} {start:%B at %H:%M}, {zone} time."
    return words


def _house_rule(rule: HouseRule, value: Any) -> str:
    if rule.key == "scoreboard":
        return _SCOREBOARDS[value]
    if rule.key == "fate_after" and not value:
        return "However quiet the game gets, that puts nobody out by lot."
    if not rule.is_switch:
        return f"{rule.label}: {rule.worded(value)}."
    if value:
        return _WHEN_ON.get(rule.key, f"{rule.label}.")
    return _WHEN_OFF.get(rule.key, f"{rule.label}: off.")


def _posts(count: int) -> str:
    return f"{count} post{'' if count == 1 else 's'}"
