"""The words that may make a vote, in any language, and what stands close round them."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Literal, cast

from games.markup import typed
from games.markup.folding import fold, is_unspaced, narrowed
from games.markup.speech import EDGE

Kind = Literal["vote", "vote_after_name", "unvote", "nobody_out", "abstain", "near_misses"]

_JOINER = "\N{WORD JOINER}"
_COLON = r"[^\S\n]*(?P<colon>[:=]\s*|-+>?\s+|[–—]\s*|[→⇒】]:?[^\S\n]*)?"
_ENGLISH_LINK = re.compile(r"for\s+|out:?\s+", re.IGNORECASE)
_AFTER_A_NEAR_MISS = re.compile(r"[^\S\n]*(?P<colon>:)?[^\S\n]*(?:for[^\S\n]+)?", re.IGNORECASE)
_COMPOUND = r"\b(?!up|down|de)[a-z]{2,12}vote(?= ?:)"
_BREAK = rf"[{EDGE}\n.,;:!?—–…/&|]"
_NEGATED = re.compile(rf"(?:\b(?:not|never|no|dont|cannot)|n['’]t)\b[^{EDGE}\n.,;:!?]*$", re.I)


def _alone(kind: Kind) -> str:
    """In bold of its own."""
    lead = rf"(?<={EDGE})(?:{typed.source('votes.openers')} ?){{0,3}}"
    tail = rf"{typed.source('votes.closers')}{{0,3}}"
    return rf"{lead}(?P<{kind}>{typed.source(f'votes.{kind}')}){tail}(?=[.!]?{EDGE})"


_WORD = re.compile(
    "|".join(
        [
            rf"(?P<unvote>{typed.source('votes.unvote')})(?!['’])",
            _alone("nobody_out"),
            _alone("abstain"),
            rf"(?P<vote_after_name>{typed.source('votes.vote_after_name')})",
            rf"(?P<vote>{typed.source('votes.vote')})(?!['’{_JOINER}])",
            rf"(?P<near_misses>{_COMPOUND}|{typed.source('votes.near_misses')})",
        ]
    ),
    re.IGNORECASE,
)
_VERBS = "|".join(typed.source(f"votes.{kind}") for kind in ("vote", "vote_after_name", "unvote"))
_START_OF_A_VERB = re.compile(f"(?=vote|{_VERBS})", re.IGNORECASE)  # and "Randomvote"
_AFTER_A_VOTE = re.compile(_COLON)
_BREAKS = typed.pattern("votes.so", shape=_BREAK + "|{}")


@dataclass(frozen=True)
class Command:
    kind: Kind
    word: str
    language: str
    start: int
    end: int  # after its colon and its link
    has_colon: bool = False
    link: str = ""  # such as "for "
    is_set_apart: bool = False  # by anything at all, from what follows

    @property
    def is_english(self) -> bool:
        return self.language == typed.ENGLISH

    @property
    def is_compound(self) -> bool:
        """Such as "Randomvote:"."""
        return self.kind == "near_misses" and fold(self.word) not in typed.folded(
            "votes.near_misses"
        )

    def is_negated_by(self, before: str) -> bool:
        if self.is_english:
            return bool(_NEGATED.search(before))
        is_opened = self.is_opened_by(before[clause_starts(before)[-1] :])  # "不得不"
        return not is_opened and bool(self._pattern("not_before", r"{} *$").search(before[-20:]))

    def is_denied_by(self, after: str) -> bool:
        return bool(self._pattern("not_after", r"{}[^\W\d_]?(?![^\W_])").match(after))

    def is_opened_by(self, before: str) -> bool:
        """Whether these words say nothing, or no more than "I" or "well"."""
        return not fold(self._pattern("openers").sub("", before))

    def after_openers(self, clause: str) -> list[int]:
        """Each place where a name could start."""
        places = [0]
        while len(places) < 4 and (
            opener := self._pattern("openers", r"\W*{}").match(clause, places[-1])
        ):
            places.append(opener.end())
        return places

    def closers_in(self, after: str) -> int:
        """How much of what follows only finishes the verb."""
        closers = self._pattern("closers", "(?:{}){0,4}").match(after)
        return closers.end() if closers else 0

    def _pattern(self, key: str, shape: str = "{}") -> re.Pattern[str]:
        return typed.pattern(f"votes.{key}", self.language, shape)


def next_command(text: str, at: int = 0) -> Command | None:
    """The text has been `narrowed`."""
    return _command(_WORD.search(text, at))


def command_at(text: str, at: int = 0) -> Command | None:
    return _command(_WORD.match(text, at))


def inert(name: str) -> str:
    """Invisible joiners keep a name such as "Vote Pedro" from reading as a vote."""
    starts = {found.start() for found in _START_OF_A_VERB.finditer(narrowed(name))}
    return "".join(letter + _JOINER * (at in starts) for at, letter in enumerate(name))


def clause_starts(before: str) -> list[int]:
    return [0, *(found.end() for found in _BREAKS.finditer(before))]


def _command(found: re.Match[str] | None) -> Command | None:
    if found is None:
        return None
    kind = cast(Kind, found.lastgroup)
    word = found[kind]
    language = _language_of(kind, fold(word))
    if kind in ("nobody_out", "abstain", "vote_after_name"):
        return Command(kind, word, language, *found.span())
    text = found.string
    gap = (_AFTER_A_NEAR_MISS if kind == "near_misses" else _AFTER_A_VOTE).match(text, found.end())
    assert gap
    link = None
    if kind != "near_misses" and language == typed.ENGLISH:
        link = _ENGLISH_LINK.match(text, gap.end())
    elif kind == "vote" and not (gap["colon"] and is_unspaced(word)):
        link = typed.pattern("votes.links", language, r"{}:?[^\S\n]*").match(text, gap.end())
    end = (link or gap).end()
    has_colon = bool(gap["colon"]) or bool(link and ":" in link[0] and language != typed.ENGLISH)
    linked = link[0] if link else ""
    return Command(kind, word, language, found.start(), end, has_colon, linked, bool(gap[0]))


def _language_of(kind: Kind, letters: str) -> str:
    """Japanese and Chinese share 投票, so theirs is read with the words of both."""
    languages = _languages(kind).get(letters, [typed.ENGLISH])
    return "+".join(languages)


@cache
def _languages(kind: Kind) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for language in typed.LANGUAGES:
        for letters in typed.folded(f"votes.{kind}", language):
            found.setdefault(letters, []).append(language)
    return found
