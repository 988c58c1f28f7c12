"""A reader's own notes and read marks. They change no game, and so take no game's lock."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models.functions import Greatest
from django.utils.translation import gettext, ngettext

from engine.words import grouped
from games import limits, markup
from games.models import Game, Note, ReadMark, RowLabel, Seat, User
from games.refusals import Code, Refusal

MAX_NOTE = 5000
MAX_LABEL = 100


class NoteChanged(Refusal):
    def __init__(self, stored: str) -> None:
        super().__init__(
            Code.STALE, gettext("This note was changed in another tab or on another device.")
        )
        self.stored = stored


def mark_read(user: User, game: Game, post: int, moment: int = 0) -> None:
    limits.READ_MARKS.spend(user.pk)
    last_moment = (game.last_post + 1) * ReadMark.MOMENTS_IN_A_POST - 1
    furthest = {
        "post": Greatest("post", min(post, game.last_post)),
        "moment": Greatest("moment", min(moment, last_moment)),
    }
    marks = ReadMark.objects.filter(user=user, game=game)
    if not marks.update(**furthest):
        ReadMark.objects.get_or_create(user=user, game=game)
        marks.update(**furthest)


def save_note(user: User, about: Seat, text: str, was: Sequence[str] = ()) -> None:
    """`was` is what the writer takes the note to say: one text, or several after a lost answer."""
    limits.NOTES.spend(user.pk)
    too_long = ngettext(
        "A note has at most {most} character, and this has {length}.",
        "A note has at most {most} characters, and this has {length}.",
        MAX_NOTE,
    )
    text = _checked(text, MAX_NOTE, too_long)
    with transaction.atomic():
        note, _ = Note.objects.select_for_update().get_or_create(user=user, about=about)
        _rewrite(note, text, was)


def save_row_label(user: User, game: Game, row: int, text: str, was: Sequence[str] = ()) -> None:
    limits.NOTES.spend(user.pk)
    if game.house_rules.get("scoreboard") != "numbered" or not 1 <= row <= game.size:
        raise Refusal(
            Code.NOT_FOUND, gettext("This game's scoreboard has no row {row}.").format(row=row)
        )
    too_long = ngettext(
        "A label has at most {most} character, and this has {length}.",
        "A label has at most {most} characters, and this has {length}.",
        MAX_LABEL,
    )
    text = _checked(text, MAX_LABEL, too_long)
    with transaction.atomic():
        label, _ = RowLabel.objects.select_for_update().get_or_create(user=user, game=game, row=row)
        _rewrite(label, text, was)


def _checked(text: str, most: int, too_long: str) -> str:
    text = markup.normalise(text)
    if len(text) > most:
        raise Refusal(Code.TOO_LONG, too_long.format(most=grouped(most), length=grouped(len(text))))
    return text


def _rewrite(note: Note | RowLabel, text: str, was: Sequence[str]) -> None:
    known = [markup.normalise(earlier) for earlier in was]
    if known and note.text not in ("", text, *known):
        raise NoteChanged(note.text)
    note.text = text
    note.save(update_fields=["text"])
