"""The opening post: the first in the thread, and the only one that can be edited."""

from django.utils.translation import gettext, ngettext

from games import limits, markup
from games.actions import rights
from games.actions.door import action
from games.actions.fields import Number
from games.actions.play.calls import call_on_others
from games.actions.update import GameUpdate
from games.delivery.words import words_of
from games.models import Post, User
from games.reads.drafts import check_text
from games.reads.openings import may_edit, opening_of
from games.refusals import Code, Refusal

MOST_EDITS = 200


def post_opening(update: GameUpdate) -> None:
    """Blue is for those who know every secret and take no side, so a playing host has none."""
    game = update.game
    text = markup.normalise(game.opening_post).rstrip()
    if not text:
        return
    host_plays = game.host_id is not None and update.seat_held_by(game.host_id)
    kind = Post.Kind.MOD if update.mods and not host_plays else Post.Kind.HOST
    post = update.add_post(kind, user_id=game.host_id, text=text, data={"edits": 0})
    if not game.is_anonymous:  # whose aliases were drawn after it was written
        call_on_others(update, post, game.host_id)


@action(rights.host, limits.CONTROLS)
def edit_opening(update: GameUpdate, user: User, text: str, edits: Number = None) -> None:
    """`edits` is how many the post had had when its editor opened it."""
    post = opening_of(update.game)
    if post is None:
        raise Refusal(Code.NOT_FOUND, gettext("This game has no opening post, or it is hidden."))
    if not may_edit(update, user, post):
        raise Refusal(Code.NOT_A_MOD, gettext("Only a mod can edit what the mod wrote."))
    text = markup.normalise(text).rstrip()
    if text == post.text:
        return  # sent twice
    check_text(text, post.kind)
    if edits not in (None, post.data["edits"]):
        raise Refusal(
            Code.STALE, gettext("The post has been edited since you opened it. Reload to see how.")
        )
    if post.data["edits"] >= MOST_EDITS:
        raise Refusal(
            Code.NOT_ALLOWED,
            ngettext(
                "A post can be edited at most {most} time.",
                "A post can be edited at most {most} times.",
                MOST_EDITS,
            ).format(most=MOST_EDITS),
        )
    edit = post.edits.create(old_text=post.text, created_at=update.now)
    post.text = text
    post.data["edits"] += 1
    post.words = words_of(update, post)
    post.save(update_fields=["text", "data", "words"])
    update.game.opening_post = text
    update.show_post(post)
    call_on_others(update, post, user.pk, edit.old_text)
    update.refresh()  # it may be pinned, and the outbox has it
