"""Rewriting a post so that an unclear vote counts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from games.markup.readings import Reading, read_among
from games.markup.targets import NO_LYNCH, Candidates
from games.markup.tree import escape, normalise

_MAX_FIXES = 4


@dataclass(frozen=True)
class Fix:
    label: str
    text: str  # the whole post, mended
    # Taking this fix shows that the writer means `name` by `spelling`.
    spelling: str = field(default="", compare=False)
    name: str = field(default="", compare=False)


def fixes_for(
    text: str, unclear: Reading, names: Sequence[str], spellings: Mapping[str, str] | None = None
) -> list[Fix]:
    """One fix for each thing that the writer may have meant. Each is checked by rereading."""
    text = normalise(text)
    candidates = Candidates(names, spellings)  # shared, so that each name is matched once
    before = [reading.kind for reading in read_among(text, candidates)]
    fixes = []
    for name in unclear.may_mean[:_MAX_FIXES]:
        if name is None:
            label = "Unvote"
            wanted = Reading("unvote")
        elif name == NO_LYNCH:
            label = "Vote nobody out"
            wanted = Reading("no_lynch")
        else:
            label = f"Vote for {name}"
            wanted = Reading("vote", name)
        for mended in _rewritings(text, unclear, name):
            after = read_among(mended, candidates)
            kinds = [reading.kind for reading in after]
            if wanted in after and kinds.count("unclear") < before.count("unclear"):
                fixes.append(Fix(label, mended, unclear.spelling, name or ""))
                break
    return fixes


def ballot(name: str | None, unvote_first: bool = False) -> str:
    """A vote as the site writes it. With no name, it is an unvote."""
    if name is None:
        return "[b]unvote[/b]"
    return f"[b]{'unvote, ' if unvote_first else ''}vote: {escape(name)}[/b]"


def _rewritings(text: str, unclear: Reading, name: str | None) -> Iterator[str]:
    """The smallest change first."""
    if name is not None and unclear.name_span:
        start, end = unclear.name_span
        yield text[:start] + escape(name) + text[end:]
    start, end = unclear.span
    line = text.rfind("\n", 0, start) + 1
    if text.startswith(">", line):
        yield f"{text[:line]}\\{text[line:]}"
    tagged = ballot(name)
    rest = (text[:start] + text[end:]).strip()
    yield text[:start] + tagged + text[end:]
    yield f"{rest}\n\n{tagged}"
    yield f"{tagged}\n\n{rest}"
