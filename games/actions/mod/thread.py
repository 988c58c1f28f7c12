"""The thread and the inbox."""

from games import markup
from games.actions.change import Change
from games.actions.mod.audit import audit
from games.actions.post import write_post
from games.drafts import check_text
from games.models import Message, Post, Seat, User
from games.refusals import Refusal


def post_in_blue(change: Change, mod: User, text: str, token: str = "") -> None:
    last = change.game.last_post
    write_post(change, mod, None, text, token)
    if change.game.last_post > last:
        audit(change, mod, "Post", after=f"post {last + 1}")


def pin(change: Change, mod: User, number: int | None) -> None:
    before = change.game.pinned_post
    change.game.pinned_post = None if number is None else _post(change, number).number
    change.refresh()
    audit(change, mod, "Pin", "", None, *(f"post {n}" if n else "none" for n in (before, number)))


def hide(change: Change, mod: User, number: int, reason: str) -> None:
    """An empty reason shows the post again. Any vote in it stands either way."""
    post = _post(change, number)
    if post.kind == Post.Kind.ANNOUNCEMENT:
        raise Refusal("The game's own announcements can't be hidden.")
    if bool(reason) == bool(post.hidden_because):
        raise Refusal(f"Post {number} is {'hidden' if reason else 'shown'} already.")
    post.hidden_because = reason
    post.save(update_fields=["hidden_because"])
    Message.objects.filter(post=post, kind=Message.Kind.REPORT).update(is_open=False)
    change.show_post(post)
    change.refresh()
    states = [f"post {number} shown", f"post {number} hidden"]
    audit(change, mod, "Hide post", reason, None, *(states if reason else reversed(states)))


def write_to_seat(change: Change, mod: User, seat: Seat, text: str, answers: int | None) -> None:
    text = markup.normalise(text).strip()
    check_text(text, Post.Kind.MOD)
    if change.phase is None:
        raise Refusal("Messages can be sent once the game has started.")
    seat.messages.filter(pk=answers or 0).update(is_open=False)
    seat.messages.create(kind=Message.Kind.FROM_MODS, text=text, created_at=change.now)
    change.notify(seat, "mod", "The mod has written to you.")
    change.refresh(seat)
    audit(change, mod, "Private message", "", seat, "open" if answers else "", "sent")


def settle(change: Change, mod: User, seat: Seat, message_id: int, in_thread: str) -> None:
    """Close a question, with an answer in the thread or with none."""
    if not seat.messages.filter(pk=message_id, is_open=True).update(is_open=False):
        raise Refusal("That has been answered already.")
    if in_thread:
        post_in_blue(change, mod, in_thread)
    audit(change, mod, "Answer", "", seat, "open", "answered")


def _post(change: Change, number: int) -> Post:
    post = change.game.posts.filter(number=number).first()
    if post is None:
        raise Refusal(f"There is no post {number}. The last is {change.game.last_post}.")
    return post
