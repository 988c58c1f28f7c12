"""A player writing to the mods."""

from django.utils.translation import gettext

from games import limits, markup
from games.actions import rights
from games.actions.door import action
from games.actions.fields import Number
from games.actions.update import GameUpdate
from games.models import Message, Post, User
from games.reads.drafts import check_text
from games.reads.permissions import seated
from games.refusals import Code, Refusal


@action(rights.player, limits.MESSAGES)
def write_to_mods(update: GameUpdate, user: User, text: str, post: Number = None) -> None:
    """With `post`, the message is a report of that post."""
    seat = seated(update, user.pk)
    text = markup.normalise(text).strip()
    if not update.mods:
        raise Refusal(Code.NOT_FOUND, gettext("This game has no mod to write to."))
    check_text(text, Post.Kind.PLAYER)
    reported = update.game.posts.filter(number=post).first() if post else None
    if post and reported is None:
        raise Refusal(Code.NOT_FOUND, gettext("There is no such post."))
    kind = Message.Kind.REPORT if reported else Message.Kind.TO_MODS
    message = {"tenure": seat.tenure, "kind": kind, "text": text, "post": reported, "is_open": True}
    if not seat.messages.filter(**message).exists():
        seat.messages.create(**message, is_personal=bool(reported), created_at=update.now)
        if reported:
            update.notify_mods("report", seat.holder | {"post": reported.number})
        else:
            update.notify_mods("question", seat.holder)
    update.refresh(seat)
