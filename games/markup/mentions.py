"""Who a post calls on with @. Quoted calls don't count.

A mention stands in running text, so whatever follows the name has no bearing on it.
"""

import re
from collections.abc import Sequence
from itertools import islice, pairwise

from games.markup import typed
from games.markup.folding import WORD, fold, is_unspaced, narrowed, phrases
from games.markup.rules import Roster, roster_of
from games.markup.speech import EDGE, Speech
from games.markup.tree import escape, parse

# Not the @ of an email address.
_AT = re.compile(r"(?<![A-Za-z0-9])[@＠]")
_IN_A_LINK = re.compile(r"://\S*$")
_WRITTEN_WITHOUT_SPACES = re.compile(r"[\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]")
_HONORIFIC = typed.pattern("names.honorifics", shape="(?<=..){}")
_CALL_TO_THE_MOD = typed.pattern("names.mod", shape=r"@\s?(?={})")
_REACH = 80
_LONGEST_NAME = 30
_VOICING = re.compile("[\u3099\u309a\uff9e\uff9f]")
_MAX_SHORT_WORDS = 3


def mentioned(text: str, names: Sequence[str]) -> set[str]:
    speech = Speech(parse(text))
    roster = roster_of(tuple(names))
    # The composer completes a name as it is, even where that looks like markup.
    verbatim = {form.lower(): name for name in names for form in (escape(name), name)}
    by_initial: dict[str, list[str]] = {}
    for form in verbatim:
        by_initial.setdefault(form[:1], []).append(form)
    found: set[str] = set()
    read_to = 0
    for at in _AT.finditer(speech.text):
        start = speech.offset(at.start()) + 1
        if start <= read_to or _IN_A_LINK.search(speech.text, max(0, at.end() - _REACH), at.end()):
            continue
        source = speech.source[start : start + _REACH].lower()
        if not source[:1].strip():
            continue
        forms = by_initial.get(source[0], ())
        form = max((f for f in forms if _starts_with(source, f)), key=len, default="")
        spoken = speech.text[at.end() : at.end() + _REACH].lstrip(EDGE)
        spoken = re.split(rf"[{EDGE}\n@]", spoken)[0]
        wholes = [verbatim[form]] if form else []
        wholes += [n for n in _whole_names(spoken, roster) if fold(n).startswith(fold(form))]
        if is_unspaced(spoken):
            wholes += _run_on_names(spoken, roster, longer_than=form)
        if wholes:
            found.add(max(wholes, key=lambda name: len(fold(name))))
        else:
            found.update(_short_name(_HONORIFIC.split(spoken)[0], roster))
        read_to = start + len(form)
    return found


def _starts_with(text: str, name: str) -> bool:
    if not text.startswith(name):
        return False
    following = text[len(name) : len(name) + 1]
    runs_on = following and WORD.fullmatch(name[-1:] + following)
    return not runs_on or bool(_WRITTEN_WITHOUT_SPACES.match(following))


def _whole_names(text: str, roster: Roster) -> list[str]:
    """Words join only where the name has words, so "@Dan a question" isn't for Dana."""
    return [
        name
        for phrase in phrases(text)
        for name in roster.whole(phrase)
        if roster.names[name].shows_the_words_of(phrase)
    ]


def _run_on_names(text: str, roster: Roster, longer_than: str) -> list[str]:
    """With no space after it, "@サクラさん" is still for さくら."""
    words = WORD.match(text[:_LONGEST_NAME])
    for end in range(words.end() if words else 0, len(longer_than), -1):
        if is_unspaced(text[end - 1 : end + 1]) and not _VOICING.match(text, end):
            names = roster.whole(next(phrases(text[:end])))
            if len(names) == 1:
                return names
    return []


def _short_name(text: str, roster: Roster) -> list[str]:
    """The fewest words that fit one player and no other."""
    for phrase in islice(phrases(text), _MAX_SHORT_WORDS):
        fits = roster.whole(phrase) or roster.loosely(phrase)
        if len(fits) == 1:
            return fits
    return []


def calls_mod(text: str) -> bool:
    speech = Speech(parse(text))
    calls = _CALL_TO_THE_MOD.finditer(narrowed(speech.text))
    return any(speech.emphasis(call.start()) for call in calls)


def without_calls_to_the_mod(text: str) -> str:
    calls = [call.span() for call in _CALL_TO_THE_MOD.finditer(narrowed(text))]
    edges = [(0, 0), *calls, (len(text), len(text))]
    return "".join(text[start:end] for (_, start), (end, _) in pairwise(edges))
