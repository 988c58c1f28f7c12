"""Hiding a post and showing it again, in the thread or in the graveyard."""

from django.utils.translation import gettext

from games.actions.mod.audit import audit
from games.actions.update import GameUpdate
from games.models import GravePost, Post, User
from games.models.audit import Act
from games.refusals import Code, Refusal


def set_hidden(update: GameUpdate, mod: User, post: Post | GravePost, reason: str) -> None:
    """An empty reason shows the post again."""
    hidden = bool(reason)
    if hidden == bool(post.hidden_because):
        if hidden:
            raise Refusal(
                Code.ALREADY_SO,
                gettext("Post {number} is hidden already.").format(number=post.number),
            )
        raise Refusal(
            Code.ALREADY_SO, gettext("Post {number} is shown already.").format(number=post.number)
        )
    post.hidden_because = reason
    post.save(update_fields=["hidden_because"])
    key = "post" if isinstance(post, Post) else "grave_post"
    old = {key: post.number, "hidden": not hidden}
    new = {key: post.number, "hidden": hidden}
    audit(update, mod, Act.HIDE if hidden else Act.UNHIDE, reason, None, old, new)
