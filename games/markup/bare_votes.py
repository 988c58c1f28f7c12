"""Whether a post is a vote and nothing more."""

import re
from collections.abc import Collection, Mapping

from games.markup import typed
from games.markup.folding import fold, narrowed
from games.markup.targets import Candidates
from games.markup.tree import escape

_LONGEST = 200
_CLOSERS = f"{typed.source('votes.closers')}?"
_TRAPPINGS = re.compile(
    r"\[/?(?:[biuv]|bold|strong|vote|unvote|un?v|colou?r(?:=#?\w{1,10})?|size(?:=\d{1,3})?)\]"
    rf"|{typed.source('votes.unvote')}{_CLOSERS}|{typed.source('votes.vote_after_name')}{_CLOSERS}"
    rf"|{typed.source('votes.vote')}(?: for\b| ?{typed.source('votes.links')})?|\b(?:and|then)\b",
    re.IGNORECASE,
)
_PUNCTUATION = " \n\xa0*_,.:：;!#/@=>-–—「」【】¡"


def is_bare_vote(text: str, names: Collection[str], spellings: Mapping[str, str]) -> bool:
    """`names` are those that it may hold. The text is read as typed, as a tag can carry words."""
    if len(text) > _LONGEST:
        return False
    for name in sorted(names, key=len, reverse=True):
        if _TRAPPINGS.search(name) or not name[-1].isalnum() or not name[0].isalnum():
            text = text.replace(escape(name), " ").replace(name, " ")
    candidates = Candidates(list(names), spellings)
    for piece in _TRAPPINGS.split(narrowed(text).replace("__", "**")):
        if words := piece.strip(_PUNCTUATION):
            found = candidates.match(words)
            if not (fold(words) and found.names and found.length == len(words)):
                return False
    return True
