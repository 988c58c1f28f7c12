"""What a draft would do if it were posted. The composer's hint and the post itself both ask."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime

from engine.voting import NO_LYNCH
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
            return "This takes back your vote." if self.moves else "You have no vote to take back."
        name = "nobody out" if self.new == NO_LYNCH else loaded.name_of(self.new)
        if not self.moves:
            return f"Your vote stays on {name}."
        if not self.hammers:
            return f"This votes for {name}."
        if loaded.game.kind.is_plain:
            return f"This votes for {name} and ends the day."
        return f"This votes for {name} and is the hammer."


def check_text(text: str, kind: str) -> None:
    if not text.strip():
        raise Refusal(Code.EMPTY, "Write something first.")
    most = MAX_BAH_LENGTH if kind == Post.Kind.BAH else markup.MAX_LENGTH
    if len(text) > most:
        what = "A last word" if kind == Post.Kind.BAH else "A post"
        raise Refusal(
            Code.TOO_LONG, f"{what} has at most {most:,} characters, and this has {len(text):,}."
        )
    if markup.parse(text).too_deep:
        raise Refusal(
            Code.TOO_LONG,
            f"Quotes and other markup can nest at most {markup.MAX_DEPTH} levels deep.",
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
                refusal.code, f"This won't count. {refusal}", override=TALK_ONLY
            ) from None
    for reading in readings:
        if reading.kind == "unclear":
            fixes = markup.fixes_for(text, _for_the_living(loaded, reading), list(seats), spellings)
            raise Refusal(
                Code.UNCLEAR_VOTE, f"This won't count as a vote. {reading.why}", fixes, TALK_ONLY
            )
        candidate = NO_LYNCH if reading.kind == "no_lynch" else None
        if reading.target is not None:
            if seats[reading.target].is_out:
                raise Refusal(
                    Code.OUT, f"This won't count: {reading.target} is out.", override=TALK_ONLY
                )
            candidate = seats[reading.target].number
        switches = None not in (candidate, plan.new) and candidate != plan.new
        if switches and not loaded.game.house_rules.get("auto_unvote"):
            start = reading.span[0]
            mended = markup.Fix("Add the unvote", f"{text[:start]}[b]unvote[/b] {text[start:]}")
            fixes = [] if start in plan.counted else [mended]
            raise Refusal(Code.UNVOTE_FIRST, "This won't count: unvote first.", fixes, TALK_ONLY)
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
