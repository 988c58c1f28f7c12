"""What a draft would do if it were posted. The composer's hint and the post itself both ask."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime

from django.utils.translation import gettext, ngettext

from engine.voting import NO_LYNCH
from engine.words import grouped
from games import markup
from games.models import Post, Seat
from games.reads.loaded import LoadedGame
from games.reads.permissions import check_may_vote
from games.refusals import Code, Refusal

MAX_BAH_LENGTH = 280
TALK_ONLY = "talk_only"


@dataclass
class VotePlan:
    old: int | None
    new: int | None
    hammers: bool = False
    counted: list[int] = field(default_factory=list)
    voted_for: set[int | None] = field(default_factory=set)

    @property
    def moves(self) -> bool:
        return self.old != self.new

    def effect(self, loaded: LoadedGame) -> str:
        if not self.counted:
            return ""
        if self.new is None:
            return (
                gettext("This takes back your vote.")
                if self.moves
                else gettext("You have no vote to take back.")
            )
        if self.new == NO_LYNCH:
            return self._effect_for_nobody(loaded)
        name = loaded.name_of(self.new)
        if not self.moves:
            return gettext("Your vote stays on {name}.").format(name=name)
        if not self.hammers:
            return gettext("This votes for {name}.").format(name=name)
        if loaded.game.kind.is_plain:
            return gettext("This votes for {name} and ends the day.").format(name=name)
        return gettext("This votes for {name} and is the hammer.").format(name=name)

    def _effect_for_nobody(self, loaded: LoadedGame) -> str:
        if not self.moves:
            return gettext("Your vote stays on nobody out.")
        if not self.hammers:
            return gettext("This votes for nobody out.")
        if loaded.game.kind.is_plain:
            return gettext("This votes for nobody out and ends the day.")
        return gettext("This votes for nobody out and is the hammer.")


def check_text(text: str, kind: str) -> None:
    if not text.strip():
        raise Refusal(Code.EMPTY, gettext("Write something first."))
    if kind == Post.Kind.BAH and len(text) > MAX_BAH_LENGTH:
        raise Refusal(
            Code.TOO_LONG,
            ngettext(
                "A last word has at most {most} character, and this has {length}.",
                "A last word has at most {most} characters, and this has {length}.",
                MAX_BAH_LENGTH,
            ).format(most=grouped(MAX_BAH_LENGTH), length=grouped(len(text))),
        )
    if len(text) > markup.MAX_LENGTH:
        raise Refusal(
            Code.TOO_LONG,
            ngettext(
                "A post has at most {most} character, and this has {length}.",
                "A post has at most {most} characters, and this has {length}.",
                markup.MAX_LENGTH,
            ).format(most=grouped(markup.MAX_LENGTH), length=grouped(len(text))),
        )
    if markup.parse(text).too_deep:
        raise Refusal(
            Code.TOO_LONG,
            ngettext(
                "Quotes and other markup can nest at most {most} level deep.",
                "Quotes and other markup can nest at most {most} levels deep.",
                markup.MAX_DEPTH,
            ).format(most=markup.MAX_DEPTH),
        )


def plan_votes(
    loaded: LoadedGame,
    seat: Seat,
    text: str,
    phase_index: int | None,
    now: datetime,
    spellings: Mapping[str, str],
) -> VotePlan:
    """Raises a Refusal, with fixes, for anything that looks like a vote and wouldn't count."""
    seats = loaded.seats_by_name
    count = loaded.count
    readings = markup.read_votes(text, list(seats), spellings)
    plan = VotePlan(count.votes.get(seat.number), count.votes.get(seat.number))
    if readings:
        try:
            check_may_vote(loaded, seat, phase_index, now)
        except Refusal as refusal:
            raise Refusal(
                refusal.code,
                gettext("This won't count. {reason}").format(reason=refusal),
                override=TALK_ONLY,
            ) from None
    for reading in readings:
        if reading.kind == "unclear":
            fixes = markup.fixes_for(text, _for_the_living(loaded, reading), list(seats), spellings)
            raise Refusal(
                Code.UNCLEAR_VOTE,
                gettext("This won't count as a vote. {reason}").format(reason=reading.why),
                fixes,
                TALK_ONLY,
            )
        candidate = NO_LYNCH if reading.kind == "no_lynch" else None
        if reading.target is not None:
            if seats[reading.target].is_out:
                raise Refusal(
                    Code.OUT,
                    gettext("This won't count: {player} is out.").format(player=reading.target),
                    override=TALK_ONLY,
                )
            candidate = seats[reading.target].number
        switches = None not in (candidate, plan.new) and candidate != plan.new
        if switches and not loaded.game.house_rules.get("auto_unvote"):
            start = reading.span[0]
            mended = markup.Fix(
                gettext("Add the unvote"), f"{text[:start]}[b]unvote[/b] {text[start:]}"
            )
            fixes = [] if start in plan.counted else [mended]
            raise Refusal(
                Code.UNVOTE_FIRST, gettext("This won't count: unvote first."), fixes, TALK_ONLY
            )
        plan.new = candidate
        plan.voted_for.add(candidate)
        plan.counted.append(reading.span[0])
        if candidate is not None and count.would_hammer(seat.number, candidate):
            plan.hammers = True  # the voting ends here, whatever the post says next
            break
    return plan


def _for_the_living(loaded: LoadedGame, unclear: markup.Reading) -> markup.Reading:
    """Offer each seat once, under today's name, and none that is out."""
    seats = loaded.seats_by_name
    may_mean = (
        seats[name].name if name in seats else name
        for name in unclear.may_mean
        if name not in seats or not seats[name].is_out
    )
    return replace(unclear, may_mean=tuple(dict.fromkeys(may_mean)))
