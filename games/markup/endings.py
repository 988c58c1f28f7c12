"""What follows a name with no space, and is no part of it: "太郎さんに投票します", "小明吧"."""

import re
from collections.abc import Iterator

from games.markup import typed
from games.markup.folding import is_unspaced, narrowed

_LONGEST_NAME = 40
_GAP = r"[ 」』】”\"]{0,3}"
_VERB = rf"{_GAP}{typed.source('votes.vote_after_name')}"
_ENDING = re.compile(
    rf"(?P<honorific>{_GAP}{typed.source('names.honorifics')})?"
    rf"(?:(?:(?P<verb>{_VERB})|{_GAP}{typed.source('names.endings')})"
    rf"{typed.source('votes.closers')}{{0,3}})?"
    rf"(?:(?![^\W_])|(?={typed.source('votes.reasons')}))",
    re.IGNORECASE,
)


def stems(text: str) -> Iterator[tuple[str, int, bool]]:
    """Each start of the text that an ending follows, the longest first.

    With it come where the ending ends, and whether it shows that a name went before it.
    """
    if not is_unspaced(text[:_LONGEST_NAME]):
        return
    plain = narrowed(text)
    for at in range(min(len(text) - 1, _LONGEST_NAME), 0, -1):
        ending = _ENDING.match(plain, at)
        if ending and (ending[0] or plain[at].isalpha()):
            yield text[:at], ending.end(), bool(ending["honorific"] or ending["verb"])
