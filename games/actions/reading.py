"""A reader's own notes and read marks. They change no game, and so take no game's lock."""

from collections.abc import Sequence

from django.db import connection, transaction
from django.utils.translation import gettext, ngettext

from engine.words import grouped
from games import limits, markup
from games.models import Game, Note, ReadMark, RowLabel, Seat, User
from games.refusals import Code, Refusal

MAX_NOTE = 5000
MAX_LABEL = 100
# One statement, which the ORM can't write: every open page runs it every few minutes.
_MOVE_ON = f"""
    INSERT INTO games_readmark AS mark (user_id, game_id, post, moment)
    SELECT %(user)s, id,
        CASE WHEN %(post)s < last_post THEN %(post)s ELSE last_post END,
        CASE WHEN %(moment)s < last_moment THEN %(moment)s ELSE last_moment END
    FROM (
        SELECT id, last_post, (last_post + 1) * {ReadMark.MOMENTS_IN_A_POST} - 1 AS last_moment
        FROM games_game
    ) AS game WHERE id = %(game)s
    ON CONFLICT (user_id, game_id) DO UPDATE SET
        post = CASE WHEN mark.post > excluded.post THEN mark.post ELSE excluded.post END,
        moment = CASE WHEN mark.moment > excluded.moment THEN mark.moment ELSE excluded.moment END
"""


class NoteChanged(Refusal):
    def __init__(self, stored: str) -> None:
        super().__init__(
            Code.STALE, gettext("This note was changed in another tab or on another device.")
        )
        self.stored = stored


def mark_read(user: User, game: Game, post: int, moment: int = 0) -> None:
    limits.READ_MARKS.spend(user.pk)
    move_marks_on(user.pk, game.pk, post, moment)


def move_marks_on(user_id: int, game_id: int, post: int, moment: int) -> None:
    """Never back, and never past the end of the thread."""
    values = {"user": user_id, "game": game_id, "post": max(post, 0), "moment": max(moment, 0)}
    with connection.cursor() as cursor:
        cursor.execute(_MOVE_ON, values)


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
