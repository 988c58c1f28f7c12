"""The thread and the inbox."""

from typing import Annotated

from django.utils.translation import gettext, gettext_noop

from games import markup
from games.actions.door import mod_action
from games.actions.fields import (
    Number,
    PostNumber,
    Reason,
    chosen,
)
from games.actions.mod.audit import audit, state
from games.actions.mod.hiding import set_hidden
from games.actions.play.post import write_post
from games.actions.update import GameUpdate
from games.models import Message, Post, Seat, User
from games.models.audit import Act
from games.reads.drafts import check_text
from games.refusals import Code, Refusal

_OUTCOMES = {Act.MESSAGE: "sent", Act.ANSWER: "answered", Act.CLOSE_MESSAGE: "closed"}


@mod_action(Act.POST)
def post_in_blue(update: GameUpdate, mod: User, text: str) -> None:
    write_post(update, mod, text)


@mod_action(Act.PIN)
def pin(update: GameUpdate, mod: User, post: Number = None) -> None:
    before = update.game.pinned_post
    update.game.pinned_post = None if post is None else _post(update, post).number
    update.refresh()
    if before != post:
        pins = ({"post": pinned} if pinned else state("none") for pinned in (before, post))
        audit(update, mod, Act.PIN, "", None, *pins)


@mod_action(Act.HIDE)
def hide(update: GameUpdate, mod: User, post: PostNumber, reason: Reason) -> None:
    _hide_or_show(update, mod, post, reason)


@mod_action(Act.UNHIDE)
def unhide(update: GameUpdate, mod: User, post: PostNumber) -> None:
    _hide_or_show(update, mod, post, "")


@mod_action(Act.MESSAGE)
def write_to_seat(
    update: GameUpdate, mod: User, seat: Seat, text: str, personal: bool = False
) -> None:
    """A replacement reads it too, unless it is `personal` or its player has been removed."""
    if seat.is_name_only:
        raise Refusal(
            Code.WRONG_SEAT,
            gettext("{player} has no account here, so tell them yourself.").format(player=seat),
        )
    _write_privately(update, seat, seat.tenure, text, personal)
    audit(update, mod, Act.MESSAGE, "", seat, None, state("sent"))


@mod_action(Act.ANSWER)
def answer(
    update: GameUpdate,
    mod: User,
    seat: Seat,
    message: Annotated[int, chosen(gettext_noop("Choose a message first."))],
    text: str = "",
    privately: bool = False,
    in_thread: bool = False,
) -> None:
    """It goes to whoever asked. With neither `privately` nor `in_thread`, it is only closed."""
    question = seat.messages.exclude(kind=Message.Kind.FROM_MODS).filter(pk=message).first()
    if question is None or not (question.is_open or privately):
        raise Refusal(Code.ALREADY_SO, gettext("That has been answered or closed already."))
    question.is_open = False
    question.save(update_fields=["is_open"])
    if privately:
        _write_privately(update, seat, question.tenure, text, question.is_personal)
        act = Act.MESSAGE
    elif in_thread:
        _answer_in_thread(update, mod, seat, question.tenure, text)
        act = Act.ANSWER
    else:
        act = Act.CLOSE_MESSAGE
    audit(update, mod, act, "", seat, state("open"), state(_OUTCOMES[act]), tenure=question.tenure)


def _hide_or_show(update: GameUpdate, mod: User, number: int, reason: str) -> None:
    """Any vote in it stands either way."""
    post = _post(update, number)
    if post.kind == Post.Kind.ANNOUNCEMENT:
        raise Refusal(Code.NOT_ALLOWED, gettext("The game's own announcements can't be hidden."))
    set_hidden(update, mod, post, reason)
    Message.objects.filter(post=post, kind=Message.Kind.REPORT).update(is_open=False)
    update.show_post(post)
    update.refresh()
    writer = update.seat_by_id(post.seat_id)
    if reason and writer and (user_id := update.holder(writer, post.tenure).user_id):
        update.notify_person(user_id, "hidden", {"post": number})


def _write_privately(
    update: GameUpdate, seat: Seat, tenure: int, text: str, is_personal: bool
) -> None:
    """To the holder of that tenure, who may have left the seat since."""
    text = markup.normalise(text).strip()
    check_text(text, Post.Kind.MOD)
    if update.phase is None:
        raise Refusal(Code.NOT_IN_PLAY, gettext("Messages can be sent once the game has started."))
    reader = update.holder(seat, tenure)
    has_left = reader is not seat or seat.is_vacant
    if has_left and reader.user_id is None:
        raise Refusal(
            Code.ACCOUNT_GONE,
            gettext("{player} has left the site, so can't read this.").format(player=reader.name),
        )
    seat.messages.create(
        tenure=tenure,
        kind=Message.Kind.FROM_MODS,
        is_personal=is_personal or has_left,
        text=text,
        created_at=update.now,
    )
    if reader.user_id is not None:
        update.notify_person(reader.user_id, "message")
        update.stale_users.add(reader.user_id)
    if not has_left:
        update.refresh(seat)


def _answer_in_thread(update: GameUpdate, mod: User, seat: Seat, tenure: int, text: str) -> None:
    if not text.strip():
        raise Refusal(Code.EMPTY, gettext("Write something first."))
    post_in_blue(update, mod, text)
    if asker := update.holder(seat, tenure).user_id:
        update.notify_person(asker, "answered", {"post": update.game.last_post})


def _post(update: GameUpdate, number: int) -> Post:
    post = update.game.posts.filter(number=number).first()
    if post is None:
        raise Refusal(
            Code.NOT_FOUND,
            gettext("There is no post {number}. The last is {last}.").format(
                number=number, last=update.game.last_post
            ),
        )
    return post
