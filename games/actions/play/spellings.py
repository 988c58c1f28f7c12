"""Remembering whom a writer means by a name that they have mended once.

No client says that a fix was taken. It shows in the next draft, which starts with the fix's text.
"""

from collections.abc import Collection, Sequence
from hashlib import sha256

from engine.voting import NO_LYNCH
from games.markup import Fix
from games.markup.targets import NO_LYNCH as NO_LYNCH_NAME
from games.models import User
from games.models.posts import Spelling
from games.models.rows import rows_of
from games.reads.loaded import LoadedGame

State = Spelling.State


class Spellings:
    """Those of one writer in one game."""

    def __init__(self, loaded: LoadedGame, user: User) -> None:
        self._table = loaded
        self._user = user
        self._rows = rows_of(
            Spelling, "game_id = %s AND user_id = %s ORDER BY id", loaded.game.pk, user.pk
        )

    @property
    def names(self) -> dict[str, str]:
        """For `read_votes`. The newest meaning of a spelling stands."""
        return {row.letters: self._name(row) for row in self._rows if row.state != State.OFFERED}

    def offer(self, fixes: Sequence[Fix]) -> None:
        """These fixes are now on the writer's screen, in place of any before them."""
        offers = [self._offer_of(fix) for fix in fixes if fix.spelling]
        standing = self._in_state(State.OFFERED)
        if [_gist(row) for row in offers] != [_gist(row) for row in standing]:
            self._forget(standing)
            self._rows += Spelling.objects.bulk_create(offers)

    def notice_fix_in(self, text: str) -> None:
        offers = self._in_state(State.OFFERED)
        self._move(
            [r for r in offers if _digest(text[: r.fix_length]) == r.fix_digest], State.TAKEN
        )

    def settle(self, voted_for: Collection[int | None]) -> None:
        """The draft is posted. A fix that its writer went back on may have been a slip."""
        taken = self._in_state(State.TAKEN)
        self._move([row for row in taken if row.candidate in voted_for], State.KEPT)
        self._forget([row for row in self._rows if row.state != State.KEPT])

    def _offer_of(self, fix: Fix) -> Spelling:
        seat = self._table.seats_by_name.get(fix.name)
        return Spelling(
            game=self._table.game,
            user=self._user,
            letters=fix.spelling,
            candidate=seat.number if seat else NO_LYNCH,
            tenure=seat.tenure if seat else 0,
            fix_length=len(fix.text),
            fix_digest=_digest(fix.text),
        )

    def _name(self, row: Spelling) -> str:
        if row.candidate == NO_LYNCH:
            return NO_LYNCH_NAME
        return self._table.holder(self._table.seats[row.candidate], row.tenure).name

    def _in_state(self, state: str) -> list[Spelling]:
        return [row for row in self._rows if row.state == state]

    def _move(self, rows: list[Spelling], state: str) -> None:
        if rows:
            Spelling.objects.filter(pk__in=[row.pk for row in rows]).update(state=state)
        for row in rows:
            row.state = state

    def _forget(self, rows: list[Spelling]) -> None:
        if rows:
            Spelling.objects.filter(pk__in=[row.pk for row in rows]).delete()
            self._rows = [row for row in self._rows if row not in rows]


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def _gist(row: Spelling) -> tuple[str, str]:
    return row.letters, row.fix_digest
