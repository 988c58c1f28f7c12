"""A party's lobby, which takes whoever comes."""

from django.utils.translation import ngettext

from games.actions import rights
from games.actions.door import action
from games.actions.lobby import reserves, seating, start
from games.actions.lobby.checks import check_opens
from games.actions.update import GameUpdate
from games.models import User
from games.reads.newcomers import all_have_played
from games.reads.parties import options_for
from games.refusals import Code, Refusal


@action(rights.host)
def add_bot(update: GameUpdate, host: User) -> None:
    size = update.game.size
    update.game.size = min(size, len(update.seats) + 1)
    seating.fill_with_bots(update, host)
    update.game.size = size


@action(rights.anyone)
def start_any_game(update: GameUpdate, user: User) -> None:
    start_with_any_lesson(update, user)
    if update.in_lesson and all_have_played(update):
        start.begin(update)


@action(rights.anyone)
def start_with_any_lesson(update: GameUpdate, user: User) -> None:
    if update.game.in_lobby and update.game.is_gathering:
        start.check_may_start(update, user)
        settle_the_size(update)
    start.start(update, user)


def settle_the_size(update: GameUpdate) -> None:
    """At the start, the table is whoever has come."""
    game = update.game
    fewest = update.variant.sizes[0]
    if len(update.seats) < fewest:
        raise Refusal(
            Code.SEATS_EMPTY,
            ngettext(
                "{game} needs {fewest} player. Wait for more, or add a bot.",
                "{game} needs {fewest} players. Wait for more, or add a bot.",
                fewest,
            ).format(game=update.variant.title, fewest=fewest),
        )
    game.size = len(update.seats)
    game.options = options_for(update.variant, game.size, game.options)
    check_opens(game)
    reserves.fit_to_size(update)
