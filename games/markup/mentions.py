"""Who a post calls on with @. Quoted calls don't count."""

import re
from collections.abc import Sequence

from games.markup.speech import EDGE, Speech
from games.markup.targets import NO_LYNCH, Candidates
from games.markup.tree import parse

_AT = re.compile(r"(?<![^\W_])@(?=\S)")


def mentioned(text: str, names: Sequence[str]) -> set[str]:
    words, candidates = Speech(parse(text)).text, Candidates(names)
    found = set()
    for at in _AT.finditer(words):
        rest = re.split(rf"[{EDGE}\n@]", words[at.end() : at.end() + 60])[0]
        first_word = re.split(r"[\s'’]", rest)[0]
        fits = candidates.match(rest).names or candidates.match(first_word).names
        if len(fits) == 1:
            found.add(fits[0])
    return found - {NO_LYNCH}


def calls_mod(text: str) -> bool:
    speech = Speech(parse(text))
    calls = re.finditer(r"@\s?mod(?:s|erator)?\b", speech.text, re.IGNORECASE)
    return any(speech.emphasis(call.start()) for call in calls)
