"""What one line of pasted choices says: who does what, and to whom."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from engine.words import gettext, gettext_noop
from games.markup import typed
from games.markup.folding import UNSPACED, fold, is_unspaced, narrowed
from games.markup.pasted_choices.names import NOBODY, Names, Unclear, is_filler
from games.markup.pasted_choices.order import verbs_first

NO_ACTOR = gettext_noop("Whose choice is this? Put their name in place of the “?”.")
_NOT_TO_DO = gettext_noop("This says what not to do. Give a name, or “nobody”.")
_DOUBT = re.compile(r"[?¿]|~~|\[/?(?:s|strike|del)\]", re.IGNORECASE)
_ARROW = re.compile(r"\s*(?::|[-=]+>|[→⇒➡➜=\t,;>]|\s[-–—]\s)\s*")
_AFTER_A_NAME = re.compile(r"$|[,;&+.]|and\b", re.IGNORECASE)
_NO = re.compile(
    r"\b(?:no|not|won['’]?t|don['’]?t|skip(?:ping)?(?: (?:the|my))?)\s$"
    rf"|{typed.source('choices.not_before')}$",
    re.IGNORECASE,
)
_ANYONE = re.compile(r"\b(?:any(?:one|body)|or|nor|for me|this time)\b", re.IGNORECASE)
_NOBODY = typed.pattern("choices.nobody")
_NOT_AFTER = typed.pattern("choices.not_after")
_AS_WELL = re.compile(rf"\s*(?:and|[&+/]|{typed.source('names.and')})\s*", re.IGNORECASE)
_THE_SAME = re.compile(r"\W*(?:him|her|them|(?:the )?same)(?: too| as well)?\W*", re.IGNORECASE)

Keys = tuple[str, ...]
Said = list[tuple[Keys, str | None]]
"""For each verb of a line, its questions and whom it names. None is nobody, on purpose."""


def _in_every_language(english: Sequence[str]) -> list[str]:
    return [*english, *(verb for each in english for verb in typed.words(f"verbs.{each}"))]


@lru_cache(maxsize=16)
def _pattern_of(verbs: frozenset[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<!_){typed.any_of(verbs)}(?!_)", re.IGNORECASE)


def _standing_alone(name: str) -> str:
    letter = rf"[^\W{UNSPACED}]"
    return re.escape(name) if is_unspaced(name) else rf"(?<!{letter}){re.escape(name)}(?!{letter})"


def choice_of_either(player: str | None, other: str | None) -> Unclear:
    message = gettext("This could be the choice of {player} or of {other}.")
    return Unclear(message.format(player=player, other=other))


class Sentences:
    def __init__(self, asked: Mapping[str, Sequence[str]], verbs: Mapping[str, Sequence[str]]):
        self._asked = asked
        self.names = Names(list(asked))
        self._keys: dict[str, Keys] = {}
        in_use = {key for keys in asked.values() for key in keys}
        verbs = {key: _in_every_language(words) for key, words in verbs.items()}
        for key, words in verbs.items():
            for word in dict.fromkeys(map(fold, words)):
                # Where nobody is asked to mark anyone, Mark is only a name.
                if key in in_use or not self.names.is_whole(word):
                    self._keys[word] = (*self._keys.get(word, ()), key)
        self._verb = _pattern_of(frozenset(word for words in verbs.values() for word in words))
        names = list(map(narrowed, asked))
        self._names_with_verbs = [
            re.compile(_standing_alone(name), re.IGNORECASE)
            for name in names
            if self._verb.search(name)
        ]
        self._names_with_doubts = [name for name in names if _DOUBT.search(name)]
        self._in_order = cache(lambda text: verbs_first(text, self.verbs_in(text), self.names))
        self.verbs_in = cache(self._verbs_in)  # each line is asked about many times

    def parse(self, text: str, speaker: str | None) -> tuple[str, Said]:
        """A line that names no actor is the `speaker`'s."""
        if text.startswith("?:"):
            raise Unclear(gettext(NO_ACTOR))
        if _DOUBT.search(text) and not any(name in text for name in self._names_with_doubts):
            raise Unclear(gettext("This is a question, or is struck out."))
        text = self._in_order(text)
        verbs = self.verbs_in(text)
        if not verbs:
            return self._without_verbs(text, speaker)
        starts = [self._start_of(verb) for verb in verbs]
        actor = self._actor(text[: starts[0]], speaker)
        said: Said = []
        sharing: list[Keys] = []  # as "kill" does, in "kill and check Bo"
        is_declined = False
        for verb, start, end in zip(verbs, starts, [*starts[1:], len(text)], strict=True):
            keys = self._keys[fold(verb[0])]
            named = text[verb.end() : end]
            is_declined = is_declined or start < verb.start()
            # "次郎は襲撃しない" may spare Jiro, or be his own pass.
            if _NOT_AFTER.match(named) and starts[0] and not _ARROW.search(text, 0, starts[0]):
                raise Unclear(gettext(_NOT_TO_DO))
            if is_declined:
                # "Don't kill and check Bo" may forbid both.
                may_share = (
                    _AS_WELL.fullmatch(named) and text[start : verb.start()].lower() != "no "
                )
                if not self._names_nobody(named) or sharing or may_share:
                    raise Unclear(gettext(_NOT_TO_DO))
                said.append((keys, None))
                is_declined = named.strip().lower() in ("or", "nor", "/")
            elif end < len(text) and _AS_WELL.fullmatch(named):
                sharing.append(keys)
            else:
                targets = self._targets(named, keys, actor, said)
                said += [(each, target) for each in (*sharing, keys) for target in targets]
                sharing = []
        return actor, said

    def _names_nobody(self, named: str) -> bool:
        words = _NOBODY.sub("", _ANYONE.sub("", named))
        return is_filler(words) and not any(map(self.names.is_whole, _NOBODY.findall(named)))

    def keys_in(self, heading: str) -> set[Keys]:
        found = (fold(verb) for verb in self._verb.findall(heading))
        return {self._keys[verb] for verb in found if verb in self._keys}

    def verb_for(self, heading: str) -> str:
        return next(verb[0] for verb in self._verb.finditer(heading) if fold(verb[0]) in self._keys)

    def names_no_actor(self, text: str) -> bool:
        text = self._in_order(text)
        verbs = self.verbs_in(text)
        before = text[: self._start_of(verbs[0])] if verbs else text
        if self.names.is_whole(before) and (not verbs or _ARROW.search(before)):
            return False
        return is_filler(before) or (not verbs and fold(text) in NOBODY)

    def ends_in_a_verb(self, text: str) -> bool:
        text = self._in_order(text)
        verbs = self.verbs_in(text)
        return bool(verbs) and is_filler(text[verbs[-1].end() :])

    def _verbs_in(self, text: str) -> list[re.Match[str]]:
        """A player may be called Ghost, or Cop Rock."""
        names = [found.span() for name in self._names_with_verbs for found in name.finditer(text)]
        verbs: list[re.Match[str]] = []
        for verb in self._verb.finditer(text):
            if fold(verb[0]) not in self._keys:
                continue
            if verb.span() in names:
                rest = text[verb.end() :].lstrip(" \t:-–—>")
                is_actor = verb.start() == 0 and (not rest or self._verb.match(rest))
                between = text[verbs[-1].end() : verb.start()] if verbs else ""
                is_target = verbs and is_filler(between) and not self.names.is_whole(between)
                follows_a_list = verbs and len(self._keys[fold(verbs[-1][0])]) > 1
                is_listed = follows_a_list and _AFTER_A_NAME.match(rest)
                if is_actor or is_target or is_listed:
                    continue
            elif any(start <= verb.start() and verb.end() <= end for start, end in names):
                continue
            verbs.append(verb)
        return verbs

    def _start_of(self, verb: re.Match[str]) -> int:
        """Where the verb starts, or the "no" before it."""
        no = _NO.search(verb.string, max(0, verb.start() - 16), verb.start())
        if no is None or self.names.has_the_word(no[0]):
            return verb.start()
        ends_a_name = is_unspaced(no[0]) and self.names.is_one(verb.string[: verb.start()])
        return verb.start() if ends_a_name else no.start()

    def _targets(self, named: str, keys: Keys, actor: str, before: Said) -> list[str | None]:
        if len(before) == 1 and _THE_SAME.fullmatch(named) and not self.names.is_whole(named):
            return [before[0][1]]
        parts = self.names.split(named) if len(keys) > 1 else [named]
        return [self.names.target(part, me=actor) for part in parts]

    def _actor(self, before: str, speaker: str | None) -> str:
        if is_filler(before) and not self.names.is_whole(before):
            first = _ARROW.split(before)[0]
            if self.names.is_whole(first) and first != before:
                return self.names.one(first)
            if speaker is None:
                raise Unclear(gettext(NO_ACTOR))
            return speaker
        if not self.names.is_whole(before):
            before = re.sub(r"\s(?:wrote|said|says):|['’]s\s$", ":", before)
        actor = self.names.actor(before)
        if speaker not in (None, actor) and is_filler(before) and not _ARROW.search(before):
            raise choice_of_either(actor, speaker)
        return actor

    def _without_verbs(self, text: str, speaker: str | None) -> tuple[str, Said]:
        if self.names.is_whole(text):
            return self.names.one(text), []
        if fold(text) in NOBODY:
            actor = self._actor("", speaker)
            named = text
        else:
            first, *rest = _ARROW.split(text, maxsplit=1)
            actor = self.names.one(first)
            named = "".join(rest)
        if not named:
            return actor, []
        keys = self._asked[actor]
        target = self.names.target(named)
        if target is not None and len(keys) != 1:
            message = gettext("This doesn't say what {player} does to {target}.")
            raise Unclear(message.format(player=actor, target=target))
        return actor, [((key,), target) for key in keys]
