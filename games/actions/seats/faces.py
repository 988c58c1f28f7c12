"""Changing a seat's face."""

from django.utils.translation import gettext

from games.actions import rights
from games.actions.door import action
from games.actions.fields import Colour, Look
from games.actions.update import GameUpdate
from games.faces import Face
from games.models import User
from games.reads.permissions import seated
from games.refusals import Code, Refusal


@action(rights.anyone)
def change_face(update: GameUpdate, user: User, look: Look, colour: Colour) -> None:
    seat = seated(update, user.pk)
    face = Face(look, colour)
    if not update.game.in_lobby:
        raise Refusal(
            Code.NOT_IN_LOBBY, gettext("The game has started, and the table knows your face.")
        )
    for other in update.seats.values():
        if other.face == face and other != seat:
            raise Refusal(
                Code.NAME_TAKEN,
                # Translators: {face} is such as "gold fox".
                gettext("{player} is the {face}. Try another colour.").format(
                    player=other.name, face=face
                ),
            )
    seat.face_key = face.key
    User.objects.filter(pk=user.pk).update(face_key=face.key)
    update.redraw("seats", seat=seat.number)
    update.refresh(seat)
