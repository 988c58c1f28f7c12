"""What the site's operator may do to a game."""

from django.utils.translation import gettext

from games import limits
from games.actions import rights
from games.actions.door import action
from games.actions.fields import Remark
from games.actions.mod import clock, team
from games.actions.update import GameUpdate
from games.models import Moderator, User
from games.models.causes import Cause
from games.names import one_line
from games.refusals import Code, Refusal


@action(rights.operator, limits.CONTROLS)
def appoint_mod(update: GameUpdate, operator: User, username: str, reason: Remark = "") -> None:
    typed = one_line(username)
    user = User.called(typed)
    if user is None:
        raise Refusal(Code.NOT_FOUND, gettext("No account is called “{name}”.").format(name=typed))
    if not user.is_active:
        raise Refusal(
            Code.ACCOUNT_GONE, gettext("“{name}” is banned. Lift the ban first.").format(name=typed)
        )
    team.appoint(update, operator, user, Moderator.Role.LEAD, reason or Cause.OPERATOR)


@action(rights.operator, limits.CONTROLS)
def close_game(update: GameUpdate, operator: User, reason: Remark = "") -> None:
    clock.abandon(update, operator, reason or Cause.OPERATOR)
