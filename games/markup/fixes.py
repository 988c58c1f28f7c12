"""Rewriting a post so that an unclear vote counts."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.markup.readings import Reading, read_votes
from games.markup.targets import NO_LYNCH
from games.markup.tree import escape, normalise

_MAX_FIXES = 4


@dataclass(frozen=True)
class Fix:
    label: str
    text: str  # the whole post, mended


def fixes_for(text: str, unclear: Reading, names: Sequence[str]) -> list[Fix]:
    """One fix for each thing that the writer may have meant. Each is checked by rereading."""
    text = normalise(text)
    start, end = unclear.span
    before = [reading.kind for reading in read_votes(text, names)]
    fixes = []
    for name in unclear.may_mean[:_MAX_FIXES]:
        if name is None:
            label, words, wanted = "Unvote", "unvote", Reading("unvote")
        else:
            label, words = f"Vote for {name}", f"vote: {escape(name)}"
            wanted = Reading("no_lynch") if name == NO_LYNCH else Reading("vote", name)
        tagged, rest = f"[b]{words}[/b]", (text[:start] + text[end:]).strip()
        for mended in (
            text[:start] + tagged + text[end:],
            f"{rest}\n\n{tagged}",
            f"{tagged}\n\n{rest}",
        ):
            after = read_votes(mended, names)
            kinds = [reading.kind for reading in after]
            if wanted in after and kinds.count("unclear") < before.count("unclear"):
                fixes.append(Fix(label, mended))
                break
    return fixes
