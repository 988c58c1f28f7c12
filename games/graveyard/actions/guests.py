"""The mods' guests in the graveyard."""

from django.utils.translation import gettext, ngettext

from games import limits
from games.actions import rights
from games.actions.door import action
from games.actions.fields import Number
from games.actions.mod.audit import audit, check_in_play, state
from games.actions.seats.departures import check_still_here
from games.actions.update import GameUpdate
from games.graveyard import reads
from games.models import GraveReader, Invitation, User
from games.models.audit import Act
from games.names import clean_name, look_alike
from games.refusals import Code, Refusal

MOST_LINKS = 20


@action(rights.mod, limits.CONTROLS)
def invite_guest(update: GameUpdate, mod: User) -> None:
    """Each link works once, so that one which is passed round can't let the table in."""
    check_in_play(update)
    if not update.game.has_graveyard:
        raise Refusal(Code.NOT_ALLOWED, gettext("This game has no graveyard."))
    if update.game.invitations.filter(role=Invitation.GUEST).count() >= MOST_LINKS:
        raise Refusal(
            Code.NOT_ALLOWED,
            ngettext(
                "{count} link is still unused. Withdraw it first.",
                "{count} links are still unused. Withdraw one of them first.",
                MOST_LINKS,
            ).format(count=MOST_LINKS),
        )
    Invitation.objects.create(game=update.game, role=Invitation.GUEST)
    audit(update, mod, Act.GRAVEYARD_GUEST, new=state("invited"))


@action(rights.mod, limits.CONTROLS)
def withdraw_link(update: GameUpdate, mod: User, link: Number = None) -> None:
    found, _ = update.game.invitations.filter(role=Invitation.GUEST, pk=link or 0).delete()
    if not found:
        raise Refusal(Code.LINK_GONE, gettext("That link has been used or withdrawn already."))
    audit(update, mod, Act.GRAVEYARD_GUEST, old=state("invited"), new=state("none"))


@action(rights.mod, limits.CONTROLS)
def show_out(update: GameUpdate, mod: User, guest: Number = None) -> None:
    """They have read it, so they still can't take a seat."""
    reader = update.game.grave_readers.filter(is_guest=True, pk=guest or 0).first()
    if reader is None:
        raise Refusal(Code.NOT_FOUND, gettext("They are no longer a guest here."))
    reader.is_guest = False
    reader.save(update_fields=["is_guest"])
    update.cut_off.add(reader.user_id)
    update.notify_person(reader.user_id, "shown_out")
    audit(update, mod, Act.GRAVEYARD_GUEST, old=state("admitted"), new=state("none"))


def admit(update: GameUpdate, user: User, typed: str) -> None:
    """A refusal leaves the link for the person that it was meant for."""
    check_still_here(user)
    if update.seat_held_by(user.pk):
        raise Refusal(
            Code.BARRED,
            gettext("You have a seat in this game, so you can't be a guest in its graveyard."),
        )
    if reads.admission(update, user.pk).may_read:
        raise Refusal(
            Code.ALREADY_SO, gettext("You are in the graveyard already. Pass this link on.")
        )
    name = clean_name(typed)
    others = update.game.grave_readers.exclude(user=user).exclude(name="")
    if taken := look_alike(name, [*update.seats_by_name, *others.values_list("name", flat=True)]):
        raise Refusal(
            Code.NAME_TAKEN,
            gettext("That name is too like “{other}”. Choose another.").format(other=taken),
        )
    GraveReader.objects.update_or_create(
        game=update.game, user=user, defaults={"is_guest": True, "name": name}
    )
    update.game.waiting.filter(user=user).delete()
    update.refresh("mods")
