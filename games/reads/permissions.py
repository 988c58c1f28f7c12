"""Whether a seat may speak, vote or choose just now. Pages and actions ask the same questions."""

from datetime import datetime, timedelta

from django.utils.translation import gettext, gettext_lazy

from games.models import Phase, Post, Seat
from games.reads.loaded import LoadedGame
from games.refusals import Code, Refusal

NOT_SEATED = gettext_lazy("You have no seat in this game, so you can only watch.")
NO_VOTE = gettext_lazy("There is no vote today: the last two draw lots.")
_SHORTEST_WAIT_FOR_THE_HOST = timedelta(minutes=2)


def seated(loaded: LoadedGame, user_id: int | None) -> Seat:
    seat = loaded.seat_held_by(user_id)
    if seat is None:
        raise Refusal(Code.NOT_SEATED, NOT_SEATED)
    return seat


def anyone_may_start_from(loaded: LoadedGame) -> datetime | None:
    """A full lobby waits a night's length for its host, who may never come back."""
    if not loaded.game.in_lobby or len(loaded.seats) < loaded.game.size:
        return None
    if loaded.game.starts_at:
        return None  # it starts by itself, and not before the time that people were given
    full_since = max(seat.joined_at for seat in loaded.seats.values())
    return full_since + max(loaded.game.night_length, _SHORTEST_WAIT_FOR_THE_HOST)


def post_kind(loaded: LoadedGame, user_id: int | None) -> str:
    """The kind of post that this person would write now."""
    seat = loaded.seat_held_by(user_id)
    if loaded.phase is None:
        raise Refusal(Code.NOT_IN_PLAY, gettext("The thread opens when the game starts."))
    if loaded.mod_role(user_id):
        return Post.Kind.MOD
    if loaded.game.is_over and user_id is not None:
        return Post.Kind.PLAYER if seat else Post.Kind.SPECTATOR
    if seat is None:
        raise Refusal(Code.NOT_SEATED, NOT_SEATED)
    if seat.is_out and seat.may_bah:
        return Post.Kind.BAH
    check_may_talk(loaded, seat)
    return Post.Kind.PLAYER


def check_may_talk(loaded: LoadedGame, seat: Seat) -> None:
    phase = loaded.phase
    assert phase is not None
    if seat.is_out:
        raise Refusal(Code.OUT, gettext("You are out, so you can't post until the game ends."))
    if phase.is_welcome and not loaded.in_lesson:
        raise Refusal(Code.THREAD_LOCKED, gettext("The thread opens once everyone has confirmed."))
    if not phase.thread_open:
        raise Refusal(
            Code.THREAD_LOCKED,
            gettext("The thread is locked during {phase}. It opens in the morning.").format(
                phase=phase.title
            ),
        )
    if phase.has_twilight and not phase.is_open and phase.chosen == seat.number:
        raise Refusal(
            Code.OUT,
            gettext("You have been voted out. You get one last post after the death scene."),
        )


def check_in_time(loaded: LoadedGame, phase_index: int | None, now: datetime) -> Phase:
    """Return the open phase, if it is the one that a vote or a form was made for, in time."""
    phase = check_still_open(loaded, phase_index)
    stands_still = loaded.game.paused_at or loaded.game.down_since or phase.clock_waits
    is_late = now >= phase.deadline and not stands_still
    if is_late or waits_for_the_mod(loaded):
        raise Refusal(
            Code.TOO_LATE,
            gettext("Too late: the deadline of {phase} has passed.").format(phase=phase.title),
        )
    return phase


def waits_for_the_mod(loaded: LoadedGame) -> bool:
    """Whether the deadline has passed in a game where only the mod ends a phase."""
    game = loaded.game
    phase = loaded.phase
    return game.kind.mod_ends_phases and game.has_clocks and phase is not None and phase.clock_waits


def check_still_open(loaded: LoadedGame, phase_index: int | None) -> Phase:
    """Return the open phase, if it is the one that is meant, whatever the clock says."""
    phase = loaded.phase
    if phase is None or not loaded.game.in_play:
        raise Refusal(
            Code.NOT_IN_PLAY,
            gettext("The game is over.")
            if loaded.game.is_over
            else gettext("The game hasn't started."),
        )
    if phase_index != phase.index:
        old = (
            loaded.game.phases.filter(index=phase_index).first()
            if phase_index is not None
            else None
        )
        if old is None:
            raise Refusal(
                Code.TOO_LATE,
                gettext("Too late: that phase has ended, and it is {phase} now.").format(
                    phase=phase.title
                ),
            )
        raise Refusal(
            Code.TOO_LATE,
            gettext("Too late: {earlier_phase} has ended, and it is {phase} now.").format(
                earlier_phase=old, phase=phase.title
            ),
        )
    if phase.in_twilight:
        raise Refusal(
            Code.TOO_LATE, gettext("Too late: the voting has ended, and votes are frozen.")
        )
    if not phase.is_open:
        raise Refusal(
            Code.TOO_LATE, gettext("Too late: {phase} has ended.").format(phase=phase.title)
        )
    return phase


def check_may_vote(loaded: LoadedGame, seat: Seat, phase_index: int | None, now: datetime) -> None:
    if seat.is_out:
        raise Refusal(Code.OUT, gettext("You are out, so you can't vote."))
    if loaded.phase and loaded.game.in_play and not loaded.phase.has_vote:
        raise Refusal(Code.WRONG_PHASE, NO_VOTE)
    phase = check_in_time(loaded, phase_index, now)
    if not phase.is_day:
        raise Refusal(
            Code.WRONG_PHASE,
            gettext("Votes count only by day, and it is {phase}.").format(phase=phase.title),
        )
    if loaded.game.paused_at:
        raise Refusal(Code.PAUSED, gettext("The game is paused, so votes are frozen."))
