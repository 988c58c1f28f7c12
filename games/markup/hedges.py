"""Words round a vote which show that it may not be the writer's own, here and now.

People also put chatter and reasons beside real votes, so a "not" or an "if" alone is no doubt.
"""

import re

from engine.words import gettext, gettext_noop
from games.markup import typed
from games.markup.folding import UNSPACED
from games.markup.speech import EDGE

_NEGATED = gettext_noop("It may say not to vote that way.")
_CONDITIONAL = gettext_noop("It depends on something, or is for later. A vote counts at once.")
_REPORTED = gettext_noop("It may be someone else's words.")
_QUESTION = gettext_noop("It may be a question.")

_SENTENCE_END = re.compile(r"(?<!\.)\.(?![.\d])|[!?\n]")
_BREAK = r"\s*(?:[,:(—–…]|\.\.|\s-)"
_CLAUSE_START = r"(?:^|[,;:(—–…]|\.\.|\s-)\W*(?:(?:and|but|so|only|ok|okay|well|also|then)\s+)*"


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


# A verb that is cut off from its "vote", as in "Do not, ever, vote".
_CUT_OFF_NEGATION = _pattern(
    r"\b(?:(?:do|will|would|should|shall|must|can|could|let'?s|let us)\s?not"
    r"|(?:do|wo|would|should|must|ca|could)n'?t|never|not (?:going )?to|refuse to"
    rf"|(?:under|in) no \w+)(?:\s+(?:ever|you|even|please))*{_BREAK}"
    rf"|{_CLAUSE_START}(?:nobody|no[ -]one){_BREAK}"
)
_CUT_OFF_MAYBE = _pattern(rf"\b(?:(?:I|we) (?:might|may|could)|would (?:I|we|you|anyone)){_BREAK}")
_TAKEN_BACK = _pattern(
    r"^(?:\?+\W*(?:no way|no|never|nah|nope|not a chance|absolutely not|of course not)"
    r"|\W*(?:not|jk|j/k|just kidding))\s*(?:[.!)]|$)"
)

_IF = r"(?:if|unless|in case|in the event|assuming|provided|suppose|supposing|should (?:I|s?he))\b"
_CONDITION = _pattern(_CLAUSE_START + _IF)
_FIGURE_OF_SPEECH = _pattern(
    r"\bif (?:you (?:insist|say so|must|like|ask me)|I (?:must|have to)|only|anything|nothing else"
    r"|that'?s|that is|this is|it'?s (?:like|going|gonna)|(?:nobody|no[ -]one) (?:else|minds)"
    r"|(?:you|we)(?:'re| are) (?:going|gonna|doing))\b"
    r"|\bin case (?:it|that|you|I forget)\b"
)
_MY_DEATH = (
    r"I(?: (?:die|flip|go down|don'?t (?:make it|survive))"
    r"|(?:'m| am| get| end up| turn up) (?:dead|gone|killed|shot|lynched|nk'?e?d))\b"
)
_YET_TO_HAPPEN = _pattern(
    rf"{_CLAUSE_START}(?:(?:{_IF}|when|once|after|as soon as)[^,;]*?"
    rf"\b(?:{_MY_DEATH}|(?:dies?|flips|claims|turns out|comes (?:back|up)|tonight|tomorrow)\b)"
    rf"|(?:tomorrow|later|next day){_BREAK})"
)
_THEN_IF = _pattern(r"^\s*(?:(?:but )?only )?(?:if|in case)\b")
_THEN_LATER = _pattern(
    rf"^[\s,(]*(?:(?:but )?only )?(?:tomorrow|later|(?:if|when|once|after) {_MY_DEATH})"
    r"(?: tonight| today| first| tomorrow)?\s*(?:[.!)]|$)"
)

_SAID = _pattern(r"\b(\w+) (?:said|says|wrote|typed|posted|told \w+)\s*[:,]\W*$")
_OWN_SAYING = _pattern(
    r"\b(?:I|that|being|enough|nuff|well|having|gut|(?:as|like) \w+) (?:sa|wr|to)"
)
_OPEN_QUOTE = re.compile(r"""(?:(?:^|[\s:,(])["„«'‘]|[“「『])$""")

# "Si, voto a Bo" has lost its accent, and is no condition.
_DOUBT_BEFORE = typed.pattern("votes.doubts_before", shape=rf"{{}}(?:(?<=[{UNSPACED}])|(?=\s+\w))")
_DOUBT_AFTER = typed.pattern("votes.doubts_after", shape=r"[\s」』】]*{}")
_TAKEN_BACK_AFTER = typed.pattern("votes.taken_back", shape=r"\W*{}")
_SAID_AFTER = typed.pattern("votes.said_after", shape=r"[\s,」』】]*{}")


def hedge(before: str, after: str, is_formal: bool, language: str) -> str:
    """Why the vote between these texts is in doubt, if it is. A formal one has a colon or a tag."""
    before = before.replace("’", "'")
    after = after.replace("’", "'").partition("\n")[0]
    sentence = _SENTENCE_END.split(before)[-1]
    lead = sentence.replace(EDGE, "")
    tail = after.replace(EDGE, "")
    # A formal vote in bold of its own is what a mod would count, after any "if" but a plain one.
    bound_lead = sentence.rpartition(EDGE)[2] if is_formal else lead
    bound_tail = after.partition(EDGE)[0]
    if _CUT_OFF_NEGATION.search(bound_lead) or _TAKEN_BACK.search(bound_tail):
        return gettext(_NEGATED)
    if _YET_TO_HAPPEN.search(lead) or _THEN_LATER.search(tail) or _CUT_OFF_MAYBE.search(bound_lead):
        return gettext(_CONDITIONAL)
    for condition, words in ((_CONDITION, bound_lead), (_THEN_IF, bound_tail)):
        if condition.search(words) and not _FIGURE_OF_SPEECH.search(words):
            return gettext(_CONDITIONAL)
    if _OPEN_QUOTE.search(lead) or (_SAID.search(lead) and not _OWN_SAYING.search(lead)):
        return gettext(_REPORTED)
    if _TAKEN_BACK_AFTER.match(tail):
        return gettext(_NEGATED)
    said_before = typed.pattern("votes.said_before", language, r"{}\s*(?::\W*)?$")
    if said_before.search(lead) or _SAID_AFTER.match(tail):
        return gettext(_REPORTED)
    if _DOUBT_BEFORE.search(bound_lead) or _DOUBT_AFTER.match(tail):
        return gettext(_CONDITIONAL)
    # In English, "vote: Bo?" is how a hesitant vote is written.
    if language != typed.ENGLISH and ("¿" in lead or re.match(r"[^\w\n]*\?", tail)):
        return gettext(_QUESTION)
    return ""
