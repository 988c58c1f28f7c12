"""Rewriting a post so that an unclear vote counts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from engine.words import gettext, pgettext
from games.markup import typed
from games.markup.commands import Command
from games.markup.folding import fold, is_unspaced
from games.markup.readings import Reading, read_among
from games.markup.targets import NO_LYNCH, Candidates, shown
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
            label = gettext("Unvote")
            wanted = Reading("unvote")
        elif name == NO_LYNCH:
            label = gettext("Vote nobody out")
            wanted = Reading("no_lynch")
        else:
            label = gettext("Vote for {player}").format(player=name)
            wanted = Reading("vote", name)
        for mended in _rewritings(text, unclear, name):
            after = read_among(mended, candidates)
            kinds = [reading.kind for reading in after]
            if wanted in after and kinds.count("unclear") < before.count("unclear"):
                fixes.append(Fix(label, mended, unclear.spelling, name or ""))
                break
    return fixes


def ballot(name: str | None, unvote_first: bool = False) -> str:
    """A vote as the site writes it, in the words in force. With no name, it is an unvote."""
    if name is None:
        # Translators: this is posted and read back, so use one of votes.unvote in typed.toml.
        words = pgettext("typed vote", "unvote")
    elif unvote_first:
        # Translators: the unvote, a comma and then the vote, each as it is translated by itself.
        words = pgettext("typed vote", "unvote, vote: {player}")
    else:
        # Translators: one of votes.vote in typed.toml, then a colon, and the name last.
        words = pgettext("typed vote", "vote: {player}")
    return f"[b]{words.format(player=escape(shown(name or '')))}[/b]"


def _rewritings(text: str, unclear: Reading, name: str | None) -> Iterator[str]:
    """The smallest change first."""
    if name is not None and unclear.name_span:
        start, end = unclear.name_span
        yield text[:start] + escape(name) + text[end:]
    start, end = unclear.span
    line = text.rfind("\n", 0, start) + 1
    if text.startswith(">", line):
        yield f"{text[:line]}\\{text[line:]}"
    rest = (text[:start] + text[end:]).strip()
    for tagged in _in_own_words(unclear.command, name):
        yield text[:start] + tagged + text[end:]
        yield f"{rest}\n\n{tagged}"
        yield f"{tagged}\n\n{rest}"


def _in_own_words(command: Command | None, name: str | None) -> Iterator[str]:
    """English comes last, as it alone can name a player who is called Nadie."""
    if command and not command.is_english:
        yield from _in_the_language_of(command, name)
    yield "[b]unvote[/b]" if name is None else f"[b]vote: {escape(name)}[/b]"


def _in_the_language_of(command: Command, name: str | None) -> Iterator[str]:
    """With the writer's word, or else the first that their language has."""
    kind = "unvote" if name is None else "vote"
    is_own = command.kind == kind and len(command.word) > 1
    for word in [command.word] if is_own else typed.words(f"votes.{kind}", command.language)[:1]:
        colon = "：" if is_unspaced(word) else ": "
        if name is None:
            yield f"[b]{word}[/b]"
        elif name == NO_LYNCH:
            for nobody in _words_for_nobody(command.language):
                yield f"[b]{word}{colon}{nobody}[/b]"
        else:
            yield f"[b]{word}{colon}{escape(name)}[/b]"


def _words_for_nobody(language: str) -> list[str]:
    """The reader's own first, as a word for "vote" may be that of two languages.

    It is never that of a language which they didn't type, as that could tell who an alias is.
    """
    own = shown(NO_LYNCH)
    is_of_it = fold(own) in typed.folded("votes.nobody_out", language)
    return [own] * is_of_it + typed.words("votes.nobody_out", language)[:1]
