"""Whom a post speaks to, and what it asks about their nights. Quoted words don't count."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from games.markup import typed
from games.markup.commands import next_command
from games.markup.folding import UNSPACED, is_unspaced, narrowed
from games.markup.mentions import mentioned
from games.markup.speech import EDGE, Speech
from games.markup.tree import escape, parse

_MOST_QUESTIONS = 3
_LONGEST_QUESTION = 300
_TERSE = 4  # words, as in "results please"
_TOPICS = {
    "cop": r"check(?:s|ed)?|inv|investigat\w+|inspect\w*|scan(?:s|ned)?|peek\w*|cop(?:ped)?"
    r"|results?|reports?|look(?:ed)? (?:at|into)",
    "kill": r"kill(?:s|ed)?|nk(?:s|ed|'?d)?|nightkill\w*|shoot|shots?|attack\w*|murder\w*"
    r"|stab(?:bed)?|hit|victims?",
    "doctor": r"protect\w*|saved?|heal\w*",
    "hunter": r"mark(?:s|ed)?",
    "cupid": r"lovers?|pair(?:ed)?",
    "odds": r"odds|percent\w*|row|chances?|how (?:dead|mafia|town)",
    "claim": r"claims?|roleclaim|massclaim",
}
_ANY_ACTION = r"target\w*|visit\w*|pick(?:s|ed)?|choose|chose|choices?|actions?|(?:you|u|ya) do"
_WHO = r"who(?:m|'?d|'?s|'?ve)?|any(?:one|body|1)|some(?:one|body)|which of (?:you|u)"
_TABLE = r"every(?:one|body)(?:'?s)?|any(?:one|body|1)|y'?all|all|guys|folks|people|bots|each"
_YOU = r"you|your|yours|u|ur|ya|yr|didja|whodya"
_ASKING = (
    r"who(?:m|'?d|'?s|'?ve|dya)?|wh?at(?:'?s|'?d)?|which|did (?:you|u|any\w+)|tell|give|share"
    r"|post|show|reveal|please|pls|plz"
)
_LAST_NIGHT = "last ni(?:ght|te)|overnight|latest"
_NOT_THE_PAST = r"should|shall|will|would|gonna|going to|tonight|today|lynch|vot(?:e|ing)|let'?s"
# Each English pattern's key in the typed words.
_TYPED = {
    **{pattern: key for key, pattern in _TOPICS.items()},
    _ANY_ACTION: "any_action",
    _WHO: "who",
    _TABLE: "everyone",
    _YOU: "you",
    _ASKING: "asking",
    _NOT_THE_PAST: "not_the_past",
    _LAST_NIGHT: "last_night",
}
_TARGETED = ("cop", "kill", "doctor", "hunter")
_LETTER = rf"[^\W{UNSPACED}]"
_BOLD = re.compile(rf"{EDGE}([^{EDGE}]*){EDGE}")
_NUMBERS = {"zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_NIGHT = re.compile(rf"\b(?:n|night|nite) ?(\d{{1,3}}|{'|'.join(_NUMBERS)})\b")
_SENTENCE = re.compile(r"[^.!?？\n]+[.!?？]*")
_CITED = re.compile(r'\[quote="[^"\n]{0,100}" post=(\d{1,9})\]')


@dataclass(frozen=True)
class Question:
    to: frozenset[str]  # with no names, it is for the whole table, or for whoever is quoted
    topics: tuple[str, ...]
    nights: tuple[int, ...] = ()
    last_night: bool = False
    target: str | None = None  # as in "who checked Bo?"


@dataclass(frozen=True)
class Address:
    named: frozenset[str]  # with an @ or without
    questions: tuple[Question, ...]
    quoted_post: int | None  # the last, unless the whole table is called on


def address(text: str, names: Sequence[str], writer: str) -> Address:
    spoken = _BOLD.sub(_unless_a_vote, narrowed(Speech(parse(text)).text))
    reader = _Reader(names, writer)
    spoken = spoken.replace(EDGE, "").replace("’", "'")
    sentences = (match[0][-_LONGEST_QUESTION:] for match in _SENTENCE.finditer(spoken))
    asking = (sentence for sentence in sentences if _topics(sentence.lower()))
    named = reader.named(spoken)
    read = (reader.question(sentence, spoken) for sentence in islice(asking, 4 * _MOST_QUESTIONS))
    questions = tuple(islice(filter(None, read), _MOST_QUESTIONS))
    cited = [] if _has(_TABLE, spoken.lower()) else _CITED.findall(text)
    return Address(named, questions, int(cited[-1]) if cited else None)


def _unless_a_vote(bold: re.Match[str]) -> str:
    command = next_command(bold[1][:_LONGEST_QUESTION])
    if command is None or command.kind == "near_misses":
        return bold[0]
    return "\n" if command.start == 0 or command.kind == "vote_after_name" else bold[0]


class _Reader:
    def __init__(self, names: Sequence[str], writer: str) -> None:
        self._names = names
        self._writer = writer
        self._by_spelling = {narrowed(name).lower().replace("’", "'"): name for name in names}
        any_name = "|".join(map(re.escape, sorted(self._by_spelling, key=len, reverse=True)))
        self._name = re.compile(rf"(?<!{_LETTER}|@)@?({any_name})(?!{_LETTER})")

    def named(self, words: str) -> frozenset[str]:
        whole = {self._by_spelling[name] for name in self._name.findall(words.lower())}
        by_at = mentioned(escape(words), self._names) if re.search("[@＠]", words) else set()
        return frozenset(whole | by_at) - {self._writer}

    def question(self, sentence: str, post: str) -> Question | None:
        sentence = sentence.lower()
        words = re.sub(r"@\w+", " ", self._name.sub(" ", sentence))
        topics = _topics(words)
        target = self._target(sentence)
        if not topics or not _asks_a_listener(words, has_target=target is not None):
            return None
        to = self.named(sentence) - {target}
        if not to and not _has(_TABLE, words):
            to = self._called_by_name_alone(post)
        nights = (
            _NUMBERS[n] if n in _NUMBERS else int(n)
            for n in _NIGHT.findall(typed.with_english_phases(words))
        )
        last_night = _has(_LAST_NIGHT, words)
        return Question(to, topics, tuple(dict.fromkeys(nights)), last_night, target)

    def _target(self, sentence: str) -> str | None:
        """Whoever follows the verb, unless they are the one spoken to: "who did you check Bo"."""
        if target := self._target_in_other_words(sentence):
            return target
        verbs = "|".join(_TOPICS[key] for key in _TARGETED)
        found = re.search(rf"\b(?:{verbs})(?: on)? +(?:(me)\b|{self._name.pattern})", sentence)
        if found is None or re.search(r"\bwho\S* (?:did |have )?(?:you|u|ya)\b|\bwh?at", sentence):
            return None
        if found[1]:
            return self._writer
        is_a_verb = _has(rf"{_WHO}|did|have|why", sentence[: found.start()])
        return self._by_spelling[found[2]] if is_a_verb else None

    def _target_in_other_words(self, sentence: str) -> str | None:
        """As in "¿quién mató a Bo?", "谁验了小明" and "誰が太郎を占った"."""
        verbs = "|".join(typed.source(f"questions.{key}") for key in _TARGETED)
        whom = rf"(?:{self._name.pattern}|({typed.source('questions.me')}))"
        honorific = typed.source("names.honorifics")
        after = rf"(?:{verbs})(?: a |[了过過的]?(?<=[{UNSPACED}])){whom}"
        before = rf"{whom}{honorific}?{typed.source('choices.object')}(?:{verbs})"
        found = re.search(before, sentence) or re.search(after, sentence)
        if found is None:
            return None
        return self._by_spelling[found[1]] if found[1] else self._writer

    def _called_by_name_alone(self, post: str) -> frozenset[str]:
        """As in "Bo! Who did you check?" or "@Bo I don't buy it. Your result?"."""
        opening = self._name.match(post.strip().lower())
        if opening and not re.match(
            r"'s| (?:is|was|has|looks|seems)\b", post.strip()[opening.end() :]
        ):
            return frozenset({self._by_spelling[opening[1]]})
        alone = (self._name.fullmatch(s.strip(" .!?,").lower()) for s in _SENTENCE.findall(post))
        called = {self._by_spelling[found[1]] for found in alone if found}
        return frozenset(called or mentioned(escape(post), self._names))


def _has(pattern: str, words: str) -> bool:
    if pattern in _TYPED and typed.pattern(f"questions.{_TYPED[pattern]}").search(words):
        return True
    return bool(re.search(rf"(?<![\w'])(?:{pattern})\b", words))


def _topics(words: str) -> tuple[str, ...]:
    found = tuple(key for key, pattern in _TOPICS.items() if _has(pattern, words))
    return found or (("cop", "kill") if _has(_ANY_ACTION, words) else ())


def _asks_a_listener(words: str, has_target: bool) -> bool:
    """Not "I checked you", nor "who should we kill?"."""
    is_own_story = re.match(r"\W*(?:i|my|i'\w+)\b", words) and not _has("know|hear|ask\\w*", words)
    if (is_own_story and not _has(_ASKING, words)) or _has(_NOT_THE_PAST, words):
        return False
    is_request = bool(re.search("[?¿]", words)) or _has(_ASKING, words)
    # Japanese and Chinese leave out the "you".
    is_terse = len(words.split()) <= _TERSE or is_unspaced(words)
    if is_terse and re.match(r"\W*(?:every\w+ |all )?(?:role|mass)?claim\b", words):
        return True
    whodunit = _has(_WHO, words) and (has_target or _has(r"who(?:m)?\b.*\bwhom?", words))
    return is_request and (is_terse or whodunit or _has(_YOU, words) or _has(_TABLE, words))
