"""Weighing the lines of a paste against one another. A vote is sure, or it is flagged."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from engine.words import gettext
from games.markup.day_votes.lines import lines_of
from games.markup.day_votes.names import Names
from games.markup.day_votes.statements import Statement, Statements


@dataclass(frozen=True)
class Ballot:
    voter: str
    target: str | None  # a name, "Nobody out", or None for no vote
    line: str


@dataclass(frozen=True)
class Flag:
    line: str
    reason: str


@dataclass
class PastedVotes:
    ballots: list[Ballot] = field(default_factory=list)  # at most one for each voter
    flags: list[Flag] = field(default_factory=list)
    wagons: set[str] = field(default_factory=set)  # the targets whose voters are all listed
    is_whole_count: bool = False  # so anyone that it leaves out has no vote


def read_day(text: str, names: Sequence[str], day: int) -> PastedVotes:
    known = Names(names)
    statements = _directed(list(Statements(lines_of(known.packed(text)), known, day)))
    if _has_two_counts(statements):
        return PastedVotes(
            flags=[Flag("", gettext("This holds more than one count. Paste only the last."))]
        )
    pasted = PastedVotes()
    standing: dict[str, Statement] = {}
    for statement in statements:
        if statement.kind == "unclear":
            pasted.flags.append(Flag(statement.line, statement.reason))
        if statement.kind == "wagon" and statement.target:
            pasted.wagons.add(statement.target)
        for voter in statement.voters:
            earlier = standing.get(voter)
            standing[voter] = statement
            if earlier and _disagree(earlier, statement):
                reason = gettext("Two lines disagree about the vote of {player}.").format(
                    player=voter
                )
                pasted.flags.append(Flag(statement.line, reason))
                standing[voter] = replace(statement, kind="unclear")
    pasted.ballots = [
        Ballot(voter, last.target, last.line)
        for voter, last in standing.items()
        if last.kind != "unclear"
    ]
    kinds = {statement.kind for statement in statements}
    pasted.is_whole_count = {"heading", "wagon"} <= kinds and not pasted.flags
    if text.strip() and not (pasted.ballots or pasted.flags or pasted.wagons):
        pasted.flags.append(Flag("", gettext("No votes were found in this.")))
    return pasted


def _disagree(earlier: Statement, later: Statement) -> bool:
    """Only a move is known to come after what stands above it."""
    if later.kind in ("move", "unclear"):
        return False
    return earlier.kind == "unclear" or earlier.target != later.target


def _directed(statements: list[Statement]) -> list[Statement]:
    """“Bo: Ada” is a wagon of one or a vote for Ada. The other lines may prove which."""
    pairs = {(pair.target, pair.voters[0]) for pair in statements if pair.kind == "pair"}
    are_wagons = any(statement.is_listed_first for statement in statements)
    are_votes = len({second for _, second in pairs}) < len(pairs)  # nobody is on two wagons
    if any(statement.kind == "wagon" and statement.target for statement in statements):
        are_wagons = are_wagons and not are_votes
        are_votes = False

    are_arrows_reversed = any(statement.kind == "reversed_arrow" for statement in statements)

    def pointed(arrow: Statement) -> Statement:
        if are_arrows_reversed:
            return Statement(
                "unclear", arrow.line, reason=gettext("An arrow goes from a voter to one name.")
            )
        return replace(arrow, kind="move")

    def directed(pair: Statement) -> Statement:
        assert pair.target is not None
        if are_wagons:
            return replace(pair, kind="wagon")
        if are_votes:
            return Statement("copy", pair.line, [pair.target], pair.voters[0])
        # Translators: the mod types what is quoted. "{player} → {target}" is read in any language.
        message = gettext("Who votes for whom? Write “{player} votes {target}”, or the reverse.")
        reason = message.format(player=pair.target, target=pair.voters[0])
        return Statement("unclear", pair.line, reason=reason)

    settle: dict[str, Callable[[Statement], Statement]] = {
        "pair": directed,
        "arrow": pointed,
        "reversed_arrow": pointed,
    }
    return [settle[each.kind](each) if each.kind in settle else each for each in statements]


def _has_two_counts(statements: list[Statement]) -> bool:
    """A count needn't list those who have unvoted, so an older one can't be told from it."""
    wagons: dict[str | None, list[str]] = {}
    is_headed_again = False
    for statement in statements:
        if statement.kind == "heading":
            is_headed_again = bool(wagons)
        elif statement.kind == "wagon":
            known = wagons.setdefault(statement.target, statement.voters)
            if is_headed_again or known != statement.voters:
                return True
    return False
