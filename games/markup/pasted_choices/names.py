"""The names in pasted choices."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import islice

from engine.words import gettext
from games.markup import typed
from games.markup.folding import WORD, fold, is_unspaced
from games.markup.targets import NO_LYNCH, Candidates, either_of
from games.markup.vocabulary import ORDINARY

# Words that may stand round a verb or a name, and change nothing.
_FILLER = frozenset(
    "i ll d m am will would like want wants to going gonna and then also my is are at on target"
    " tonight please pls thanks hi hey hello".split()
) | {form for word in typed.words("choices.filler") for form in (word, fold(word))}
_UNSPACED_FILLER = typed.any_of(filter(is_unspaced, typed.words("choices.filler")))
_ONLY_FILLER = re.compile(rf"{_UNSPACED_FILLER}{{1,6}}")
_LEADING_FILLER = re.compile(rf"{_UNSPACED_FILLER}[\s:]*")
_TRAILING_FILLER = re.compile(rf"\s*{_UNSPACED_FILLER}$")
_BEFORE_AN_OBJECT = typed.pattern("choices.before_object", shape=r"\s*{}\s")
_MOST_FILLERS = 3
_MOST_JOINS = 8
NOBODY = typed.folded("choices.nobody") | frozenset(
    "nobody noone none nothing pass passes skip skips idle idles noaction noactions".split()
)
_ONESELF = frozenset(("me", "myself", "self")) | typed.folded("choices.oneself")
_AND = typed.words("names.and")
_LIST = re.compile(
    rf"[,;&+]|\band\b|(?<=\s){typed.any_of(w for w in _AND if not is_unspaced(w))}(?=\s+\w)", re.I
)
_UNSPACED_AND = re.compile(typed.any_of(filter(is_unspaced, _AND)))


class Unclear(Exception):
    """Its message says why."""


def is_filler(text: str) -> bool:
    words = re.findall(r"\w+", text)
    return all(word.lower() in _FILLER or _ONLY_FILLER.fullmatch(word) for word in words)


def could_be(words: str, names: Sequence[str]) -> Unclear:
    message = gettext("“{words}” could be {names}.")
    return Unclear(message.format(words=words, names=either_of(names)))


def no_player(words: str, near: Sequence[str]) -> Unclear:
    if not words:
        return Unclear(gettext("A name is missing."))
    if near:
        message = gettext("No player is called “{words}”. Did you mean {names}?")
    else:
        message = gettext("No player is called “{words}”.")
    return Unclear(message.format(words=words, names=either_of(near)))


def more_than_a_name(words: str) -> Unclear:
    return Unclear(gettext("“{words}” says more than a name.").format(words=words))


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
            raise no_player(text, [name])
        return name

    def actor(self, text: str) -> str:
        """In "A Bo mata Ana", Bo comes first and is the target."""
        if _BEFORE_AN_OBJECT.match(text) and not self._candidates.match(text).is_whole:
            raise more_than_a_name(text.strip())
        return self.one(text)

    def one(self, text: str) -> str:
        text = text.strip(' \t:;,=>→⇒➡➜–—-@"“”')
        lead = WORD.search(text)
        if lead and lead[0].lower() in _FILLER and self._starts_with_filler(text, lead[0]):
            return self.one(text[lead.end() :])
        if is_unspaced(text):
            text = self._without_filler(text)
        found = self._candidates.match(text)
        names = [name for name in found.names if name != NO_LYNCH]
        if len(found.names) > 1:
            raise could_be(text, found.names)
        if not names:
            near = [name for name in self._candidates.nearest(text) if name != NO_LYNCH]
            raise no_player(text, near)
        rest = text[found.length :]
        if not is_filler(rest) or any(map(self.is_whole, rest.split())):
            raise more_than_a_name(text)
        # With no spaces, a verb's second character could pass for the start of a name.
        if not found.is_whole and len(fold(text)) < 2:
            raise no_player(text, names)
        return names[0]

    def is_one(self, text: str) -> bool:
        """Whether this is a whole name, with or without an honorific."""
        found = self._candidates.match(text)
        return found.is_whole and NO_LYNCH not in found.names and not fold(text[found.length :])

    def _without_filler(self, text: str) -> str:
        """As in "小明今晚". はな keeps her は, as only a whole name may be left."""
        starts = [text]
        while len(starts) <= _MOST_FILLERS and (filler := _LEADING_FILLER.match(starts[-1])):
            starts.append(starts[-1][filler.end() :])
        for rest in starts:
            for _ in range(_MOST_FILLERS + 1):
                if self.is_one(rest):
                    return rest
                rest = _TRAILING_FILLER.sub("", rest)
        return text

    def _starts_with_filler(self, text: str, word: str) -> bool:
        """As in "at Bo", but not in "Will and", where there is a Will."""
        starts_a_name = word.lower() in self._starts
        return not (starts_a_name and self._candidates.match(text).is_whole)

    def target(self, text: str, me: str = "") -> str | None:
        words = [word for word in re.findall(r"\w+", text.lower()) if word not in _FILLER]
        said = fold("".join(words))
        if me and said in _ONESELF and not self.is_whole(said):
            return me
        if said not in NOBODY:
            return self.one(text)
        if self.is_whole(said):
            message = gettext("“{words}” could be a player, or no choice. Use the grid.")
            raise Unclear(message.format(words=text.strip()))
        return None

    def split(self, text: str) -> list[str]:
        parts = [part for part in _LIST.split(text) if self.is_whole(part) or not is_filler(part)]
        if len(parts) == 1 and not self.is_whole(parts[0]):
            words = [word for word in parts[0].split() if WORD.search(word)]
            parts = words if all(map(self.is_whole, words)) else parts
        return [name for part in parts for name in self._two_names(part)] or [""]

    def _two_names(self, text: str) -> list[str]:
        """The と of "さとしと花子" joins names only where it leaves one on each side."""
        bare = text.strip(" :")
        joins = [] if self.is_one(bare) else islice(_UNSPACED_AND.finditer(bare), _MOST_JOINS)
        ways = [[bare[: join.start()], bare[join.end() :]] for join in joins]
        ways = [way for way in ways if all(map(self._is_listed, way))]
        return ways[0] if len(ways) == 1 else [text]

    def _is_listed(self, text: str) -> bool:
        return self.is_one(self._without_filler(text)) or fold(text) in _ONESELF
