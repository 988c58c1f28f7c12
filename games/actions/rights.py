"""Who may ask for an action. Each is checked under the game's lock, and raises `Refusal`."""

from collections.abc import Callable

from django.utils.translation import gettext

from games.models import User
from games.reads.devices import holds_the_one_device, on_device_of
from games.reads.loaded import LoadedGame
from games.reads.permissions import seated
from games.refusals import Code, Refusal

Right = Callable[[LoadedGame, User], None]


def anyone(loaded: LoadedGame, user: User) -> None:
    """Anyone who can see the game. The action may ask more of them."""


def player(loaded: LoadedGame, user: User) -> None:
    seated(loaded, user.pk)


def device_owner(loaded: LoadedGame, user: User) -> None:
    if not on_device_of(loaded, user.pk):
        raise Refusal(Code.NOT_SEATED, gettext("Nobody shares this device in this game."))


def one_device(loaded: LoadedGame, user: User) -> None:
    if not holds_the_one_device(loaded.game, user.pk):
        raise Refusal(Code.NOT_ALLOWED, gettext("That is done on the device that is passed round."))


def host(loaded: LoadedGame, user: User) -> None:
    """In a game with mods, each of them counts as a host."""
    if loaded.game.host_id != user.pk and not loaded.mod_role(user.pk):
        raise Refusal(Code.NOT_THE_HOST, gettext("Only the host can do that."))


def playing_host(loaded: LoadedGame, user: User) -> None:
    if loaded.game.host_id != user.pk or loaded.mods:
        raise Refusal(
            Code.NOT_THE_HOST, gettext("Only the host of a game with no mod can do that.")
        )


def mod(loaded: LoadedGame, user: User) -> None:
    if not loaded.mod_role(user.pk):
        raise Refusal(Code.NOT_A_MOD, gettext("Only a mod of this game can do that."))


def running_mod(loaded: LoadedGame, user: User) -> None:
    mod(loaded, user)
    if not loaded.game.kind.has_desk:
        raise Refusal(
            Code.NOT_ALLOWED, gettext("In this game, the players vote and choose for themselves.")
        )


def operator(loaded: LoadedGame, user: User) -> None:
    if not user.is_superuser:
        raise Refusal(Code.NOT_ALLOWED, gettext("Only the site's operator can do that."))
