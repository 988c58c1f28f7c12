"""Prodding the silent, opening their seats, and leave of absence."""

from datetime import datetime, time, timedelta

from django.utils.translation import gettext

from games import limits, zones
from games.actions import rights
from games.actions.door import action
from games.actions.fields import Day
from games.actions.seats.activity import restart_silence
from games.actions.seats.replace import open_seat
from games.actions.update import GameUpdate
from games.models import Message, Phase, Seat, User
from games.reads import quotas
from games.reads.bridges import plays_in_a_chat
from games.reads.permissions import seated
from games.reads.prods import prod_case
from games.refusals import Code, Refusal

_IDLE_PHASES = 2  # a whole day and night
_LONGEST_ABSENCE = timedelta(days=60)
# Where a date begins first, and where it ends last. The signs of these names are reversed.
_FIRST_ZONE = "Etc/GMT-14"
_LAST_ZONE = "Etc/GMT+12"


def prod(update: GameUpdate, seat: Seat) -> None:
    game = update.game
    seat.prodded = True
    seat.prods = seat.prods + 1
    if game.open_after:
        seat.overdue_at = (game.daytime_stopped_at or update.now) + game.open_after
    update.emit(seat, "prod", seat.holder, is_news=True)
    update.notify(seat, "prodded", {"case": prod_case(update, seat)})
    update.refresh()


def chase_the_silent(update: GameUpdate) -> None:
    if update.game.daytime_stopped_at:
        return
    for seat in update.seats.values():
        if seat.overdue_at and seat.overdue_at <= update.now:
            seat.overdue_at = None
            if back := _back_at(seat, update.now):
                seat.prodded = False
                seat.overdue_at = back + (update.game.prod_after or timedelta())
            elif seat.number in update.count.votes and plays_in_a_chat(seat):
                restart_silence(update, seat)  # they needn't change their vote to be heard
            else:
                _chase(update, seat)


def count_idle_phase(update: GameUpdate) -> None:
    """At a live pace, silence is counted in phases. Called as each one ends."""
    if update.game.prod_after or not update.game.kind.notices_silence:
        return
    for seat in update.living:
        if seat.is_bot or _back_at(seat, update.now):
            continue
        if seat.prodded and _locked_in_last_phase(update, seat):
            seat.prodded = False
        # The phase in which a seat last acted ends with this at 1.
        seat.idle_phases += 1
        if seat.opened:
            continue
        if seat.idle_phases == _IDLE_PHASES + 1:
            prod(update, seat)
        elif seat.idle_phases > 2 * _IDLE_PHASES:
            open_seat(update, seat, Seat.Opened.SILENT)


def chase_the_quiet(update: GameUpdate, day: Phase) -> None:
    """Prod those who missed the minimum of a day that has just ended. The thread isn't told."""
    minimum = update.game.post_minimum
    if not minimum or update.clock - day.started_at < update.game.day_length / 2:
        return
    for seat in update.living:
        posts = quotas.posts_made(seat, day)
        if posts >= minimum or _is_excused(update, seat, day):
            continue
        missed = {"posts": posts, "minimum": minimum, "phase": day.kind, "number": day.number}
        update.notify(seat, "too_few_posts", missed)
        update.notify_mods("missed_minimum", missed | seat.holder)
        if not seat.prodded:
            prod(update, seat)


@action(rights.player, limits.MESSAGES)
def file_absence(
    update: GameUpdate, user: User, first: Day, last: Day, private: bool = False, zone: str = ""
) -> None:
    """`zone` is the player's own. In an anonymous game it would be a clue to who they are."""
    seat = _playing(update, user)
    zone = update.game.time_zone if update.game.is_anonymous else zones.named(zone) or ""
    if last < first:
        raise Refusal(Code.INVALID, gettext("The last day is before the first."))
    today = zones.date_in(zone or _LAST_ZONE, update.now)
    if last < today:
        raise Refusal(Code.INVALID, gettext("Those dates have passed."))
    if last - first > _LONGEST_ABSENCE:
        raise Refusal(Code.INVALID, gettext("That is over 60 days. Ask to be replaced instead."))
    seat.away_from = first
    seat.away_until = last
    seat.away_zone = zone
    seat.away_in_public = not private
    dates = {"first": first.isoformat(), "last": last.isoformat()}
    if seat.away_in_public:
        update.announce("away", seat.holder | dates)
        update.refresh()
    else:
        seat.messages.create(
            tenure=seat.tenure,
            kind=Message.Kind.TO_MODS,
            is_personal=True,
            away=dates,
            created_at=update.now,
        )
        update.notify_mods("question", seat.holder)
        update.refresh(seat)


@action(rights.player, limits.MESSAGES)
def end_absence(update: GameUpdate, user: User) -> None:
    seat = _playing(update, user)
    update.refresh("everyone" if seat.away_in_public else seat)
    seat.away_from = None
    seat.away_until = None
    seat.away_zone = ""
    seat.away_in_public = False
    if update.game.prod_after and seat.overdue_at:
        soonest = (update.game.daytime_stopped_at or update.now) + update.game.prod_after
        seat.overdue_at = min(seat.overdue_at, soonest)


@action(rights.player)
def ask_to_be_replaced(update: GameUpdate, user: User) -> None:
    open_seat(update, _playing(update, user), Seat.Opened.ASKED)


def _playing(update: GameUpdate, user: User) -> Seat:
    seat = seated(update, user.pk)
    if not update.game.in_play or seat.is_out:
        raise Refusal(Code.OUT, gettext("That is only for players who are still in the game."))
    return seat


def _chase(update: GameUpdate, seat: Seat) -> None:
    if seat.prodded:
        open_seat(update, seat, Seat.Opened.SILENT)
    elif not seat.opened:
        prod(update, seat)


def _absence(seat: Seat) -> tuple[datetime, datetime] | None:
    """From leaving to being back. Dates with no zone hold in every one."""
    if seat.away_from is None or seat.away_until is None:
        return None
    leaves = zones.DailyHour(time(), seat.away_zone or _FIRST_ZONE).on(seat.away_from)
    back = zones.DailyHour(time(), seat.away_zone or _LAST_ZONE).on(seat.away_until + zones.DAY)
    return leaves, back


def _back_at(seat: Seat, now: datetime) -> datetime | None:
    """When a seat that is away now returns."""
    absence = _absence(seat)
    return absence[1] if absence and absence[0] <= now < absence[1] else None


def _is_excused(update: GameUpdate, seat: Seat, day: Phase) -> bool:
    """From the minimum, which is asked only of people who were here all day."""
    if seat.user_id is None or seat.opened or plays_in_a_chat(seat):
        return True
    absence = _absence(seat)
    if absence and absence[0] <= update.now and absence[1] > day.started_at:
        return True
    return any(
        number == seat.number and post >= day.first_post for post, number, _ in update.replacements
    )


def _locked_in_last_phase(update: GameUpdate, seat: Seat) -> bool:
    """It lifts a prod only at the phase's end, so that the night doesn't show who is done."""
    assert update.phase is not None
    return seat.submissions.filter(phase__index=update.phase.index - 1, locked=True).exists()
