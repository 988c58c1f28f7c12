"""The names in pasted choices."""

import re
from collections.abc import Sequence
from functools import cache

from engine.lists import in_words
from games.markup.folding import WORD, fold
from games.markup.targets import NO_LYNCH, Candidates
from games.markup.vocabulary import ORDINARY

# Words that may stand round a verb or a name, and change nothing.
_FILLER = frozenset(
    "i ll d m am will would like want wants to going gonna and then also my is are at on target"
    " tonight please pls thanks hi hey hello".split()
)
NOBODY = frozenset(
    "nobody noone none nothing pass passes skip skips idle idles noaction noactions".split()
)
_ONESELF = frozenset(("me", "myself", "self"))
_LIST = re.compile(r"[,;&+]|\band\b", re.IGNORECASE)


class Unclear(Exception):
    """Its message says why."""


def is_filler(text: str) -> bool:
    return all(word.lower() in _FILLER for word in re.findall(r"\w+", text))


class Names:
    """The vote reader's matching, held to texts that are one name and no more."""

    def __init__(self, names: Sequence[str]) -> None:
        self._candidates = Candidates(names)
        self._folded = {fold(name) for name in names} - {""}
        self._fold = cache(fold)  # each line is asked about many times
        self._words = {fold(word) for name in names for word in WORD.findall(name)}
        self._starts = {name[:end] for name in self._folded for end in range(1, len(name) + 1)}
        self.first = next(iter(names), None)

    def is_whole(self, text: str) -> bool:
        return self._fold(text) in self._folded

    def has_the_word(self, text: str) -> bool:
        """Whether somebody's name is this, or has it in it."""
        return fold(text) in self._words or self.is_whole(text)

    def is_named_by(self, word: str) -> bool:
        return self.has_the_word(word) and not (word.lower() in ORDINARY or is_filler(word))

    def author(self, text: str) -> str:
        """A forum writes the whole name, so one that only nearly fits is somebody else."""
        name = self.one(text)
        if not self.is_whole(text):
            raise Unclear(f"No player is called “{text}”. Did you mean {name}?")
        return name

    def one(self, text: str) -> str:
        text = text.strip(' \t:;,=>→⇒➡➜–—-@"“”')
        lead = WORD.search(text)
        if lead and lead[0].lower() in _FILLER and self._starts_with_filler(text, lead[0]):
            return self.one(text[lead.end() :])
        found = self._candidates.match(text)
        names = [name for name in found.names if name != NO_LYNCH]
        if len(found.names) > 1:
            raise Unclear(f"“{text}” could be {in_words(found.names, 'or')}.")
        if not names:
            near = [name for name in self._candidates.nearest(text) if name != NO_LYNCH]
            hint = f" Did you mean {in_words(near, 'or')}?" if near else ""
            raise Unclear(f"No player is called “{text}”.{hint}" if text else "A name is missing.")
        rest = text[found.length :]
        if not is_filler(rest) or any(map(self.is_whole, rest.split())):
            raise Unclear(f"“{text}” says more than a name.")
        return names[0]

    def _starts_with_filler(self, text: str, word: str) -> bool:
        """As in "at Bo", but not in "Will and", where there is a Will."""
        starts_a_name = word.lower() in self._starts
        return not (starts_a_name and self._candidates.match(text).is_whole)

    def target(self, text: str, me: str = "") -> str | None:
        words = [word for word in re.findall(r"\w+", text.lower()) if word not in _FILLER]
        if me and " ".join(words) in _ONESELF and not self.is_whole("".join(words)):
            return me
        if "".join(words) not in NOBODY:
            return self.one(text)
        if self.is_whole("".join(words)):
            raise Unclear(f"“{text.strip()}” could be a player, or no choice. Use the grid.")
        return None

    def split(self, text: str) -> list[str]:
        parts = [part for part in _LIST.split(text) if self.is_whole(part) or not is_filler(part)]
        if len(parts) == 1 and not self.is_whole(parts[0]):
            words = [word for word in parts[0].split() if WORD.search(word)]
            parts = words if all(map(self.is_whole, words)) else parts
        return parts or [""]
