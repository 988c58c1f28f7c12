"""Entering the graveyard, and writing and reading in it. Nothing here emits a public event."""

from django.utils.translation import gettext, gettext_noop

from games import limits, markup
from games.actions import rights
from games.actions.door import action
from games.actions.fields import PostNumber, Reason
from games.actions.mod.hiding import set_hidden
from games.actions.play.post import checked_text
from games.actions.update import GameUpdate
from games.graveyard import reads
from games.graveyard.delivery import push_after_commit
from games.graveyard.reads import Admission
from games.models import GravePost, GraveReader, Post, User
from games.reads.loaded import LoadedGame
from games.refusals import Code, Refusal

_WHY_NOT = {
    Admission.SHUT: gettext_noop(
        "The graveyard is for those who are out, the mods and their guests."
    ),
    Admission.FRIEND_LIVES: gettext_noop(
        "The graveyard opens to you once everyone on your phone is out."
    ),
    Admission.LAST_WORD_LEFT: gettext_noop("Say your last word first, or give it up."),
    Admission.OPEN_TO_ALL: gettext_noop("The game is over, so the talk goes on at the table."),
}


def check_inside(loaded: LoadedGame, user_id: int | None) -> None:
    if why := _WHY_NOT.get(reads.admission(loaded, user_id)):
        raise Refusal(Code.NOT_ALLOWED, gettext(why))


@action(rights.player)
def give_up_last_word(update: GameUpdate, user: User) -> None:
    """A last word written after reading the graveyard could carry its secrets to the table."""
    seat = update.seat_held_by(user.pk)
    if seat and reads.admission(update, user.pk) == Admission.LAST_WORD_LEFT:
        seat.may_bah = False
        update.refresh(seat)
    if not reads.admission(update, user.pk).may_read:
        check_inside(update, user.pk)


@action(rights.anyone, limits.POSTS)
def write_in_graveyard(update: GameUpdate, user: User, text: str) -> None:
    game = update.game
    check_inside(update, user.pk)
    text = checked_text(update, text, Post.Kind.PLAYER)
    assert update.phase is not None
    seat = update.seat_held_by(user.pk)
    post = GravePost(
        game=game,
        number=reads.last_post(game) + 1,
        phase=update.phase,
        kind=_kind(update, user),
        created_at=update.now,
        reader=GraveReader.objects.get_or_create(game=game, user=user)[0],
        seat=seat,
        tenure=seat.tenure if seat else 0,
        text=text,
    )
    _save_and_show(update, post)
    for user_id in _called_on(update, text) - {user.pk}:
        update.notify_person(user_id, "grave_mention", {"grave_post": post.number})


def _kind(loaded: LoadedGame, user: User) -> str:
    if loaded.seat_held_by(user.pk):
        return GravePost.Kind.PLAYER
    return GravePost.Kind.MOD if loaded.mod_role(user.pk) else GravePost.Kind.GUEST


def _called_on(loaded: LoadedGame, text: str) -> set[int]:
    """The living's names are read too, so that "@Dan" doesn't pass for a short "Dana"."""
    people = reads.company(loaded).people
    names = markup.mentioned(text, list({*loaded.names, *(name for name, _ in people)}))
    called = {user_id for name, user_id in people if name in names}
    return called | ({mod.user_id for mod in loaded.mods} if markup.calls_mod(text) else set())


def _save_and_show(update: GameUpdate, post: GravePost) -> None:
    post.change = reads.last_change(update.game.pk) + 1
    post.save()
    push_after_commit(update, post.change)


@action(rights.mod, limits.CONTROLS)
def hide_in_graveyard(update: GameUpdate, mod: User, post: PostNumber, reason: Reason) -> None:
    _hide_or_show(update, mod, post, reason)


@action(rights.mod, limits.CONTROLS)
def unhide_in_graveyard(update: GameUpdate, mod: User, post: PostNumber) -> None:
    _hide_or_show(update, mod, post, "")


def _hide_or_show(update: GameUpdate, mod: User, number: int, reason: str) -> None:
    post = update.game.grave_posts.filter(number=number).first()
    if post is None:
        raise Refusal(
            Code.NOT_FOUND, gettext("The graveyard has no post {number}.").format(number=number)
        )
    set_hidden(update, mod, post, reason)
    _save_and_show(update, post)
    writer = post.reader.user_id if post.reader else None
    if reason and writer and writer != mod.pk and reads.admission(update, writer).may_read:
        update.notify_person(writer, "grave_hidden", {"grave_post": number})


def note_visit(loaded: LoadedGame, user: User) -> None:
    """From here on they can't take a seat. Like a read mark, it takes no lock."""
    if reads.admission(loaded, user.pk) == Admission.INSIDE:
        GraveReader.objects.get_or_create(game=loaded.game, user=user)


def mark_read(loaded: LoadedGame, user: User, post: int) -> None:
    limits.READ_MARKS.spend(user.pk)
    post = min(post, reads.last_post(loaded.game))
    loaded.game.grave_readers.filter(user=user, read_up_to__lt=post).update(read_up_to=post)
