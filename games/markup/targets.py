"""Which player a vote names, and where the name ends. A wrong answer is far worse than none."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from rapidfuzz.distance import OSA

from engine.lists import one_of
from engine.words import pgettext
from games.markup import typed as typed_words
from games.markup.endings import stems
from games.markup.folding import WORD, Phrase, fold, narrowed, phrases, punctuation
from games.markup.guesses import guesses
from games.markup.rules import roster_of
from games.markup.vocabulary import (
    MAY_MEAN_NO_LYNCH,
    NO_LYNCH_SPELLINGS,
    NOBODY_WORDS,
    ORDINARY,
    POINTING,
    STARTS_A_REASON,
)

NO_LYNCH = "Nobody out"  # "Nobody" alone may mean an unvote
_BREAK = re.compile(
    r"[,;:.!?(\[{—–…，。、！？；：（［．｡､¡¿،؟]|\s[-<=~^*|\U0001f300-\U0001faff]|-\s"
)
_REASON = typed_words.pattern("votes.reasons")
_VOTES_TO_GO = re.compile(r"[LE]-\d", re.IGNORECASE)
_ANOTHER = re.compile(
    rf"[\s」』】]*(?:(?P<choice>or\b|/|,?\s*{typed_words.source('names.or')})"
    rf"|and\b|{typed_words.source('names.and')}|[&+]|(?P<comma>,))\s*",
    re.IGNORECASE,
)
# Guessing is slow, and a writer is shown one unclear vote at a time.
_MAX_GUESSED = 10
_LIKE_NO_LYNCH = MAY_MEAN_NO_LYNCH | NO_LYNCH_SPELLINGS | NOBODY_WORDS


class _Then(Enum):
    """What comes after the words that may be a name."""

    NOTHING = auto()
    BREAK = auto()
    REASON = auto()
    TALK = auto()  # which only a whole name may run into
    MORE_NAME = auto()


_CLEAR_ENDS = (_Then.NOTHING, _Then.BREAK, _Then.REASON)


@dataclass(frozen=True)
class Match:
    """Everyone whom the first fitting rule fits, and how much of the text named them."""

    names: tuple[str, ...]
    length: int
    is_whole: bool = False
    # The letters, if knowing whom this writer means by them would settle the matter.
    spelling: str = ""


class Candidates:
    def __init__(self, names: Sequence[str], spellings: Mapping[str, str] | None = None) -> None:
        self._roster = roster_of(tuple(names))
        self._spellings = {
            letters: name
            for letters, name in (spellings or {}).items()
            if name == NO_LYNCH or name in self._roster.names
        }
        self._known: dict[str, Match] = {}
        self._guessed: dict[str, tuple[str, ...]] = {}

    def match(self, text: str) -> Match:
        """Read the name that `text` starts with. A reason may follow it."""
        if text not in self._known:
            found = self._with_its_ending(text)
            if found.names and (rivals := set(self._rivals(text[found.length :])) - {*found.names}):
                found = Match((*found.names, *sorted(rivals)), found.length)
            self._known[text] = found
        return self._known[text]

    def nearest(self, text: str) -> tuple[str, ...]:
        """Names to offer to the writer. They are never counted."""
        if text not in self._guessed and len(self._guessed) < _MAX_GUESSED:
            self._guessed[text] = self._guess(text)
        return self._guessed.get(text, ())

    def _guess(self, text: str) -> tuple[str, ...]:
        clause = text[: self.match(text).length]
        if len(fold(clause)) < 2:  # "M.a.r.i"
            clause = text
        names = guesses(clause.strip(), self._roster) or guesses(text.strip(), self._roster)
        return (NO_LYNCH, *names) if _may_mean_no_lynch(clause) else names

    def whole_names_in(self, text: str) -> list[str]:
        """Everyone whose name stands anywhere in the text, the longest name first."""
        letters = fold(text)
        found = (name for name in self._roster.names.values() if name.letters in letters)
        return [n.text for n in sorted(found, key=lambda name: -len(name.letters)) if n.letters]

    def _with_its_ending(self, text: str) -> Match:
        """太郎さん is 太郎, unless somebody is called just that, or their name starts so."""
        found = self._first_name(text)
        if found.is_whole:
            return found
        for stem, end, is_a_name in stems(text):
            inner = self._first_name(stem)
            is_enough = inner.is_whole or (is_a_name and len(fold(stem)) > 1)
            if inner.names and is_enough and not fold(stem[inner.length :]):
                names = tuple(dict.fromkeys([*inner.names, *found.names]))
                found = Match(names, end, inner.is_whole)
                if inner.is_whole:
                    break
        return found

    def _first_name(self, text: str) -> Match:
        if text.strip() in self._roster.names:
            return Match((text.strip(),), len(text), is_whole=True)
        starts = list(phrases(text))
        cuts = [phrase for phrase in starts if _after(text, phrase.end) in _CLEAR_ENDS]
        wholes = self._whole_names(text, starts)
        for phrase in reversed(cuts):
            if wholes and phrase.end <= wholes[-1].length:
                break
            if fits := self._loosely(phrase):
                if not wholes:
                    return Match(fits, phrase.end, spelling=_spelling(phrase))
                whole = wholes[-1]
                if fits == whole.names and len(wholes) == 1:
                    return Match(fits, phrase.end)
                if _after(text, whole.length) is not _Then.BREAK:
                    # "Dan S" is Dan Smith cut short, or Dan and the start of a reason.
                    return Match(tuple(dict.fromkeys([*fits, *whole.names])), phrase.end)
        if wholes and (found := self._among_whole_names(text, wholes)):
            return found
        if not cuts:
            return Match((), len(text.rstrip()))
        return Match((), cuts[0].end, spelling=_spelling(cuts[0]))

    def _whole_names(self, text: str, starts: list[Phrase]) -> list[Match]:
        """Every whole name that the text starts with, the shortest first."""
        lead = len(text) - len(text.lstrip())
        verbatim = [
            Match((name,), lead + len(name), is_whole=True)
            for name in self._roster.names
            if name and text.startswith(name, lead) and not _splits_a_word(text, lead + len(name))
        ]
        seen = {fold(found.names[0]) for found in verbatim}
        folded = [
            Match(fits, phrase.end, is_whole=True)
            for phrase in starts
            if phrase.letters not in seen and (fits := self._exactly(phrase))
        ]
        return sorted([*verbatim, *folded], key=lambda found: found.length)

    def _among_whole_names(self, text: str, wholes: list[Match]) -> Match | None:
        longest = wholes[-1]
        then = _after(text, longest.length)
        if len(wholes) == 1:
            return None if then is _Then.MORE_NAME else longest
        shorter = wholes[-2]
        typed = list(phrases(text[: longest.length]))
        name = self._roster.names.get(longest.names[0])
        shows_its_words = name is None or not typed or name.shows_the_words_of(typed[-1])
        if _after(text, shorter.length) is _Then.BREAK:
            between = punctuation(text[shorter.length : longest.length])
            if name and not between <= name.marks and len(wholes) == 2:
                return shorter
            is_sure = then is _Then.NOTHING
        else:
            # "Jon as promised" isn't Jonas, but "Dan Smith, a liar" is Dan Smith.
            is_sure = then is _Then.NOTHING or (shows_its_words and then in _CLEAR_ENDS)
        if is_sure:
            return longest
        if shows_its_words or then in _CLEAR_ENDS:
            return Match((*longest.names, *shorter.names), longest.length)
        return Match((*shorter.names, *longest.names), shorter.length)

    def _exactly(self, typed: Phrase) -> tuple[str, ...]:
        if fits := self._roster.whole(typed):
            return tuple(fits)
        if typed.letters in NO_LYNCH_SPELLINGS and typed.has_only_joiners:
            return (NO_LYNCH, *self._roster.by_initials(typed))
        if typed.letters in NOBODY_WORDS and typed.has_only_joiners:
            return (NO_LYNCH, *self._roster.loosely(typed, inside=False))
        return ()

    def _loosely(self, typed: Phrase) -> tuple[str, ...]:
        fits = tuple(self._roster.loosely(typed))
        meant = self._spellings.get(_spelling(typed))
        if meant is None:
            return fits
        # Someone whom the spelling fits better may have joined since.
        return (meant,) if meant in fits else (meant, *fits)

    def _rivals(self, text: str) -> Sequence[str]:
        """Whom the text after a name offers as well, as in "Al or Bo"."""
        link = _ANOTHER.match(narrowed(text))
        rest = text[link.end() :] if link else ""
        if link is None or not (starts := list(phrases(rest))):
            return ()
        if link["choice"]:
            return self._with_its_ending(rest).names
        for stem, _, _ in stems(rest):
            if (named := self._first_name(stem)).is_whole:
                return named.names
        typed = starts[-1]
        if (fits := self._exactly(typed)) or len(typed.letters) < 3:
            return fits
        return self._roster.loosely(typed, inside=not link["comma"])


def shown(name: str) -> str:
    """A player's name, or NO_LYNCH in the reader's language."""
    # Translators: it is also typed as a vote, so use one of votes.nobody_out in typed.toml.
    return pgettext("typed vote", "Nobody out") if name == NO_LYNCH else name


def either_of(names: Sequence[str]) -> str:
    return one_of(map(shown, names))


def ends_clearly(text: str, end: int) -> bool:
    """Whether nothing follows a name but a break or a reason."""
    return _after(text, end) in _CLEAR_ENDS


def _splits_a_word(text: str, at: int) -> bool:
    return at < len(text) and WORD.fullmatch(text, at - 1, at + 1) is not None


def _after(text: str, end: int) -> _Then:
    following = WORD.search(text, end)
    if following is None:
        return _Then.NOTHING
    gap = text[end : following.start()]
    word = following[0]
    if gap.strip() == "." and word[0].isupper() and not WORD.fullmatch(text[:end].rjust(4)[-4:]):
        return _Then.TALK  # "Dr. Who" isn't "Dr", and then a sentence
    if _BREAK.search(gap):
        return _Then.BREAK
    if _REASON.match(text, following.start()):
        return _Then.REASON
    if word.lower() in STARTS_A_REASON or _VOTES_TO_GO.match(text, following.start()):
        return _Then.REASON
    is_talk = word[0].islower() or word == "I" or (len(word) > 1 and word.lower() in ORDINARY)
    if is_talk and any(map(str.isspace, gap)):
        return _Then.TALK
    return _Then.MORE_NAME


def _spelling(typed: Phrase) -> str:
    """Punctuation is part of it, so that a remembered "Tama" isn't found in "Tam, a liar"."""
    if POINTING.intersection(typed.words):
        return ""
    marks = "".join(sorted(set().union(*typed.gaps.values())))
    return typed.letters + marks


def _may_mean_no_lynch(text: str) -> bool:
    starts = [phrase.letters for phrase in phrases(text)]
    if not starts:
        return False
    misspelt = any(
        OSA.distance(starts[-1], spelling) <= len(spelling) // 4
        for spelling in NO_LYNCH_SPELLINGS
        if len(spelling) > 5
    )
    return misspelt or any(s in _LIKE_NO_LYNCH for s in starts)
