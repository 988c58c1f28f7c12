"""Whom a name that fits nobody may mean. A guess is offered to the writer, and never counted.

Each way of shortening or mangling a name gives a score out of 100, and a name takes its best.
"""

import re
from functools import lru_cache
from itertools import pairwise

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA, LCSseq, Prefix

from games.markup.folding import WORD, Name, fold, without_digits
from games.markup.rules import Roster
from games.markup.vocabulary import GIVEN_NAMES, ORDINARY, STARTS_A_REASON

_MOST = 3
_WORTH_OFFERING = 40
_FAR_BEHIND = 25
_MAX_WORDS = 5
_PET_ENDING = re.compile(r"(?:ster|ers?|kins|boy|man|chan|ies?|e?y|[aeiosz]|sy|zz?a)$")
_SOUNDS = [
    (re.compile(spelling), sound)
    for spelling, sound in [
        ("ph", "f"),
        ("x", "ks"),
        ("c(?=[eiy])|z", "s"),
        ("ck|qu?|c(?!h)", "k"),
        ("y|ee|ie", "i"),
        ("oo|ou", "u"),
        (r"(.)\1+", r"\1"),
    ]
]
# How English words start and end, to tell where a run-together name may split.
_CAN_START = re.compile(
    r"(?:[^aeiou]|[bcfgps]l|[bcdfgptw]r|[cgpstw]h|s[ckmnpqtw]|s[cpt]r|[st]hr|tw|kn)?[aeiouy]"
)
_CAN_END = re.compile(
    r"(?:[aeiouy]w?[^aeiou]?|[lnr][^aeiou]|[cst]h|ck|[cfpsx]t|s[kp]|m[bp]|ght?|ff|tch|zz)s?$"
)
_SMALL_WORDS = frozenset("a i the of and in on my mr dr is it to x xx".split())


@lru_cache(maxsize=256)
def guesses(text: str, roster: Roster) -> tuple[str, ...]:
    """The likeliest first."""
    words = [fold(word) for word in WORD.findall(text)][:_MAX_WORDS]
    tries = {"".join(words): 1.0}
    for place, word in enumerate(words):
        is_filler = len(word) <= 2 < len(words) and place > 0
        if not (is_filler or word in ORDINARY or word in STARTS_A_REASON):
            tries.setdefault(word, (0.9 if len(word) > 2 else 0.7) - 0.02 * place)
    if "&" in text:
        tries[fold(text.replace("&", "a"))] = 0.95
    # Bare letters, or letters and a number, may be the start of a name with another number.
    tries.setdefault("".join(words).rstrip("0123456789"), 0.92)
    in_capitals = text.isupper()
    scores = {
        name.text: max(
            (weight * _score(typed, name, in_capitals) for typed, weight in tries.items() if typed),
            default=0.0,
        )
        for name in roster.names.values()
        if name.letters
    }
    least = max(_WORTH_OFFERING, max(scores.values(), default=0) - _FAR_BEHIND)
    ranked = sorted(scores, key=lambda name: -scores[name])
    return tuple(name for name in ranked[:_MOST] if scores[name] >= least)


def _score(typed: str, name: Name, in_capitals: bool) -> float:
    scores = [
        _as_part(typed, name),
        _as_initials(typed, name) + (6 if in_capitals else 0),
        _as_nickname(typed, name),
        _as_typo(typed, name),
        _as_letters_left_out(typed, name),
        _as_play_on(typed, name),
    ]
    # General likeness settles ties.
    return max(scores) + fuzz.ratio(typed, name.letters) / 25


def _tails(name: Name) -> list[tuple[str, int]]:
    """The name from each of its words on, and what it costs to have skipped the rest."""
    tails = [(name.letters, 0)]
    tails += [(name.letters[at:], 5) for at in sorted(name.starts)[1:-1]]
    if hidden := re.match("the|mr|xx|its|not|lord|sir", name.letters):
        tails.append((name.letters[hidden.end() :], 6))
    return tails


def _as_part(typed: str, name: Name) -> float:
    if typed == name.letters:
        return 100
    if typed in name.all_words:
        return 92
    wanted = without_digits(typed)
    if name.letters.startswith(typed) or (len(typed) > 2 and name.as_letters.startswith(wanted)):
        return 90
    if any(tail.startswith(typed) for tail, _ in _tails(name)):
        return 86 if len(typed) > 2 else 68
    if len(typed) < 2 or wanted not in name.as_letters:
        return 0
    at_end = name.letters.rstrip("0123456789").endswith(typed)
    if len(typed) == 2:
        return 58 if at_end else 42
    return (84 if at_end else 76) + (6 if len(typed) > 3 else 0)


def _as_initials(typed: str, name: Name) -> float:
    if not 2 <= len(typed) <= 6:
        return 0
    if typed in name.initials:
        return 90
    score = 0.0
    for initials in name.initials:
        shorter = min(len(typed), len(initials))
        if shorter >= 2 and typed in initials:
            score = max(score, 80)
        elif shorter >= 2 and sorted(typed) == sorted(initials):
            score = max(score, 66)
        elif shorter >= 2 and OSA.distance(typed, initials) == 1:
            score = max(score, 64 if max(len(typed), len(initials)) > 2 else 40)
    for tail, cost in _tails(name):
        if tail[:1] == typed[0] and LCSseq.similarity(typed, tail) == len(typed):
            split = _best_split(typed, name, len(name.letters) - len(tail))
            score = max(score, 54 + 28 * split / len(typed) - 2 * cost)
    return score


def _best_split(initials: str, name: Name, start: int) -> float:
    """Split the name into words with these initials, and add up how like words they are."""
    letters = name.letters.rstrip("0123456789")
    best = {start: 0.0}
    for initial in initials[1:]:
        best = {
            at: max(so_far + _like_a_word(name, last, at) for last, so_far in earlier)
            for at, letter in enumerate(letters)
            if letter == initial and (earlier := [(k, v) for k, v in best.items() if k < at])
        }
    ends = (so_far + _like_a_word(name, last, len(letters)) for last, so_far in best.items())
    return max(ends, default=0.0)


def _like_a_word(name: Name, start: int, end: int) -> float:
    word = name.letters[start:end]
    if word in _SMALL_WORDS or word in ORDINARY or word in name.all_words:
        return 1
    if any(start < at < end for at in name.starts):
        return 0.1  # the name shows a word here that has no initial
    if len(word) < 3:
        return 0.2
    sayable = bool(_CAN_START.match(word)) + bool(_CAN_END.search(word))
    return 0.4 * sayable + (0.1 if len(word) <= 7 else -0.1)


@lru_cache(maxsize=4096)
def _sound(letters: str) -> str:
    for spelling, sound in _SOUNDS:
        letters = spelling.sub(sound, letters)
    return letters


def _as_nickname(typed: str, name: Name) -> float:
    sound = _sound(typed)
    stem = _sound(_PET_ENDING.sub("", typed))
    score = 0.0
    for tail, cost in _tails(name):
        tail_sound = _sound(tail)
        shared = Prefix.similarity(typed, tail)
        if len(sound) >= 2 and tail_sound.startswith(sound):
            score = max(score, (85 if len(sound) > 2 else 66) - cost)
        elif len(stem) >= 2 and tail_sound.startswith(stem):
            score = max(score, (60 if len(stem) == 2 else 72 + 2 * min(len(stem), 6)) - cost)
        elif shared >= 2:
            score = max(score, 30 + 7 * min(shared, 6) + 14 * shared / len(typed) - cost)
    if len(stem) >= 3 and stem in _sound(name.letters):
        score = max(score, 64 if len(stem) == 3 else 76)
    for forms in GIVEN_NAMES:
        if typed in forms and any(
            form in name.all_words or form in name.letters[:12] for form in forms
        ):
            score = max(score, 80)
    return score


def _as_typo(typed: str, name: Name) -> float:
    """A slip in the whole name, in its start, in one of its words, or anywhere inside it."""
    size = len(typed)
    score = 0.0
    if size < 3:
        return 56 if len(name.letters) <= 3 and OSA.distance(typed, name.letters) == 1 else 0
    for tail, cost in _tails(name):
        for length in (size - 1, size, size + 1):
            start = tail[:length]
            likeness = OSA.normalized_similarity(typed, start)
            ends_a_word = len(name.letters) - len(tail) + len(start) in name.starts
            bonus = (5 if ends_a_word else 0) + (5 if sorted(typed) == sorted(start) else 0)
            score = max(score, 88 * likeness + bonus - cost - (0 if start[:1] == typed[0] else 8))
    if 4 <= size < len(name.letters):
        score = max(score, 0.8 * fuzz.partial_ratio(without_digits(typed), name.as_letters) - 2)
    return score


def _as_letters_left_out(typed: str, name: Name) -> float:
    """Such as "mrgld" for Marigold, or "BRBarn" for BigRedBarn."""
    if len(typed) < 3 or typed[0] != name.letters[0]:
        return 0
    if LCSseq.similarity(typed, name.letters) < len(typed):
        return 0
    consonants = name.letters[0] + re.sub("[aeiou]", "", name.letters[1:])
    if _sound(consonants).startswith(_sound(typed)):
        return 82
    return 54 + 4 * min(len(typed), 7)


def _as_play_on(typed: str, name: Name) -> float:
    """The name or a word of it inside something longer, its words swapped, or an anagram."""
    if len(typed) >= 4 and sorted(typed) == sorted(name.letters):
        return 86
    score = 0.0
    for word in {name.letters, *name.words, *(a + b for a, b in pairwise(name.words))}:
        at_an_end = typed.startswith(word) or typed.endswith(word)
        if word in typed and word not in _SMALL_WORDS and len(word) >= (2 if at_an_end else 4):
            score = max(score, 42 + 5 * min(len(word), 7) + 16 * len(word) / len(typed))
    return score
