"""Telling those whom someone calls on with @."""

from engine.fields import Json
from games import markup
from games.actions.update import GameUpdate
from games.models import Message, Post


def call_on_others(
    update: GameUpdate, post: Post, writer_id: int | None, old_text: str = ""
) -> None:
    """After an edit, those whom `old_text` called on aren't told again."""
    seat = update.seat_by_id(post.seat_id)
    writer = {"case": "by_mod" if post.kind == Post.Kind.MOD else "by_other"}
    data: Json = {"post": post.number, **(seat.holder if seat else writer)}
    called = mentioned_people(update, post.text) - mentioned_people(update, old_text)
    if _has_an_at(post.text) and post.kind != Post.Kind.MOD and markup.calls_mod(post.text):
        mods = {mod.user_id for mod in update.mods}
        if seat and update.game.in_play:
            seat.messages.create(
                tenure=seat.tenure,
                kind=Message.Kind.CALL,
                post=post,
                is_open=True,
                created_at=update.now,
            )
            update.notify_mods("call", data)
            called -= mods
        elif update.game.is_over:
            called |= mods
    for user_id in called - {writer_id}:
        update.notify_person(user_id, "mention", data)


def mentioned_people(update: GameUpdate, text: str) -> set[int]:
    """The users among the players and the mods."""
    if not _has_an_at(text):
        return set()
    people: dict[str, int | None] = {mod.user.name: mod.user_id for mod in update.mods}
    people |= {name: seat.user_id for name, seat in update.seats_by_name.items()}
    names = markup.mentioned(text, [name for name in people if name])
    return {user_id for name in names if (user_id := people[name])}


def _has_an_at(text: str) -> bool:
    return "@" in text or "\N{FULLWIDTH COMMERCIAL AT}" in text
