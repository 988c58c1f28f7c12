"""Following a link that a mod made."""

from django.utils.translation import gettext

from games.actions import rights
from games.actions.door import action
from games.actions.mod.audit import audit
from games.actions.mod.team import appoint
from games.actions.seats.replace import give_seat
from games.actions.update import GameUpdate
from games.graveyard.actions.guests import admit
from games.models import Invitation, UsedInvitation, User
from games.models.audit import Act
from games.models.causes import Cause
from games.refusals import Code, Refusal


@action(rights.anyone)
def accept_invitation(update: GameUpdate, user: User, key: str, name: str) -> None:
    invitation = update.game.invitations.filter(key=key).first()
    if invitation is None:
        if UsedInvitation.objects.filter(key=key, user=user).exists():
            return
        raise Refusal(
            Code.LINK_GONE,
            gettext("This link has been used or withdrawn. Ask the mod for a new one."),
        )
    if seat := update.seat_by_id(invitation.seat_id):
        before = seat.holder
        give_seat(update, seat, user, name)
        audit(update, user, Act.REPLACE, Cause.BY_LINK, seat, before, seat.holder)
    elif invitation.role == Invitation.GUEST:
        admit(update, user, name)
        invitation.delete()
    else:
        appoint(update, user, user, invitation.role, Cause.BY_LINK)
        invitation.delete()
    UsedInvitation.objects.create(key=key, game=update.game, user=user)
