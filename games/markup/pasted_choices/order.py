"""Putting a line whose verbs come last, "太郎：次郎を襲撃", in the order "太郎：襲撃 次郎"."""

import re
from collections.abc import Sequence

from games.markup import typed
from games.markup.folding import fold
from games.markup.pasted_choices.names import Names

_MAY_COME_LAST = frozenset(
    verb
    for language, file in typed.FILES.items()
    if typed.words("choices.object", language)
    for verbs in file["verbs"].values()
    for verb in verbs
)
_OBJECT = typed.pattern("choices.object", shape=r"\s*{}\s*$")
_SUBJECT = typed.pattern("choices.subject", shape=r"{},?|\s+")
_CLOSERS = typed.pattern("choices.closers", shape="{}{0,3}")
_AFTER_THE_ACTOR = re.compile(r":|[-=]+>|[→⇒\t]")


def verbs_first(text: str, verbs: Sequence[re.Match[str]], names: Names) -> str:
    """Whatever else follows a verb, such as a "not", is left to spoil the name, and be flagged."""
    if not any(verb[0] in _MAY_COME_LAST for verb in verbs):
        return text
    all_come_last = not fold(text[_end_of(verbs[-1]) :])
    written = ""
    at = 0
    was_moved = False
    for verb in verbs:
        before = text[at : verb.start()]
        marked = None if names.is_one(before) else _OBJECT.search(before)
        head = before
        target = ""
        if marked or all_come_last:
            words = before[: marked.start()] if marked else before
            if verb is verbs[0]:
                head, target = _actor_and_target(words, names, may_lack_actor=bool(marked))
            elif was_moved:
                head = ""
                target = words.lstrip(" ,.;/")
            else:
                head, _, target = words.rpartition(",")
        was_moved = bool(fold(target)) and (verb is verbs[0] or was_moved or bool(head))
        if was_moved:
            written += f"{head}{'' if verb is verbs[0] else ';'} {verb[0]} {target}"
        else:
            written += before + verb[0]
        at = _end_of(verb) if was_moved else verb.end()
    return written + text[at:]


def _end_of(verb: re.Match[str]) -> int:
    closers = _CLOSERS.match(verb.string, verb.end())
    return closers.end() if closers else verb.end()


def _actor_and_target(words: str, names: Names, may_lack_actor: bool) -> tuple[str, str]:
    if gap := _AFTER_THE_ACTOR.search(words):
        return words[: gap.end()], words[gap.end() :]
    if not names.is_one(words):
        for gap in _SUBJECT.finditer(words, 0, 40):
            if names.is_one(words[: gap.start()]) and words[gap.end() :].strip():
                return f"{words[: gap.start()]}:", words[gap.end() :]
    return ("", words) if may_lack_actor else (words, "")
