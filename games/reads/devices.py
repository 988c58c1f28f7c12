"""Several players on one device: who they are, and whose private turn is due.

The device's owner is the person who is signed in on it. It holds the seats of friends with no
phone, or every seat of a game that is played on one device.
"""

from django.utils.translation import gettext, ngettext

from games.models import Game, Seat
from games.reads.loaded import LoadedGame
from games.refusals import Code, Refusal

MOST_FRIENDS = 3  # each needs a turn within one night


def on_device_of(loaded: LoadedGame, user_id: int | None) -> list[Seat]:
    return [seat for seat in loaded.seats.values() if user_id and seat.device_owner_id == user_id]


def sharers(loaded: LoadedGame, user_id: int | None) -> list[Seat]:
    """Everyone on this person's device, themselves first. Nobody, if they don't share it."""
    kept = on_device_of(loaded, user_id)
    own = loaded.seat_held_by(user_id)
    return [own, *kept] if own and kept else kept


def check_shares(loaded: LoadedGame, user_id: int | None, seat: Seat) -> None:
    if seat not in sharers(loaded, user_id):
        raise Refusal(
            Code.WRONG_SEAT, gettext("{player} doesn't play on this device.").format(player=seat)
        )


def holds_the_one_device(game: Game, user_id: int | None) -> bool:
    return game.kind.is_passed_round and user_id is not None and game.host_id == user_id


def has_secret_forms(loaded: LoadedGame) -> bool:
    phase = loaded.phase
    return phase is not None and not (phase.is_welcome or phase.is_day or phase.choices_public)


def turns_due(loaded: LoadedGame, user_id: int | None) -> list[Seat]:
    """Each phase has a round: to fill in its secret form, or else to read what the last one did."""
    phase = loaded.phase
    if not loaded.game.in_play or phase is None or not phase.is_open:
        return []
    living = [seat for seat in sharers(loaded, user_id) if not seat.is_out]
    if has_secret_forms(loaded):
        unlocked = set(phase.submissions.filter(locked=False).values_list("seat_id", flat=True))
        return [seat for seat in living if seat.pk in unlocked]
    return [seat for seat in living if seat.last_turn < phase.index]


def friends_due(loaded: LoadedGame, on_the_phone: list[Seat]) -> list[Seat]:
    """Those of them who have no phone of their own, and have still to vote or to choose."""
    phase = loaded.phase
    friends = [seat for seat in on_the_phone if seat.is_name_only and not seat.is_out]
    if not friends or not loaded.game.in_play or phase is None or not phase.is_open:
        return []
    if phase.is_day:
        return [
            seat for seat in friends if phase.has_vote and seat.number not in loaded.count.votes
        ]
    unlocked = set(phase.submissions.filter(locked=False).values_list("seat_id", flat=True))
    return [seat for seat in friends if seat.pk in unlocked]


def why_no_friend(loaded: LoadedGame, user_id: int | None) -> Refusal | None:
    """What keeps a player in the lobby from adding a friend with no phone, if anything does."""
    if loaded.game.prod_after:
        return Refusal(
            Code.NOT_ALLOWED, gettext("Only a live game is short enough to share a phone for.")
        )
    if loaded.game.is_anonymous:
        return Refusal(
            Code.NOT_ALLOWED, gettext("On a shared phone, you would see each other's aliases.")
        )
    if loaded.game.accounts_only:
        return Refusal(Code.ACCOUNTS_ONLY, gettext("This game is for accounts only."))
    if len(on_device_of(loaded, user_id)) >= MOST_FRIENDS:
        return Refusal(
            Code.NOT_ALLOWED,
            ngettext(
                "At most {most} friend can share your phone.",
                "At most {most} friends can share your phone.",
                MOST_FRIENDS,
            ).format(most=MOST_FRIENDS),
        )
    return None
