"""Following a link that a mod made."""

from games.actions.change import Change
from games.actions.mod.audit import audit
from games.actions.mod.team import appoint
from games.actions.replace import hand_over
from games.models import User
from games.refusals import Refusal


def accept_invitation(change: Change, key: str, user: User, name: str) -> None:
    invitation = change.game.invitations.filter(key=key).first()
    if invitation is None:
        raise Refusal("This link has been used or withdrawn. Ask the mod for a new one.")
    if seat := change.seat_by_id(invitation.seat_id):
        before = seat.name
        hand_over(change, seat, user, name)
        audit(change, user, "Replace player", "Followed the mod's link.", seat, before, seat.name)
    else:
        appoint(change, user, user, invitation.role, "Followed the mod's link.")
        invitation.delete()
