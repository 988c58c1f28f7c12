"""Turning each message's sentences into wishes, and flagging what is unclear."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from engine.lists import with_commas
from engine.words import gettext
from games.markup.pasted_choices.lines import LONGEST_LINE, Line
from games.markup.pasted_choices.messages import Message, messages_of
from games.markup.pasted_choices.names import Unclear
from games.markup.pasted_choices.sentences import Keys, Said, Sentences

_MOST_NAMED = 5


@dataclass(frozen=True)
class Flag:
    line: str
    reason: str
    to_keep: str  # the line, with as much of its surroundings as says whose it is


@dataclass(frozen=True)
class Wish:
    actor: str
    key: str
    target: str | None
    line: str
    to_keep: str

    def flagged(self, reason: str) -> Flag:
        return Flag(self.line, reason, self.to_keep)


@dataclass
class Pasted:
    wishes: list[Wish] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)


def read_choices(
    text: str,
    asked: Mapping[str, Sequence[str]],
    verbs: Mapping[str, Sequence[str]],
    night: int,
    sender: str | None = None,
) -> Pasted:
    """`asked` has every player's name, with the keys of their questions. `verbs` is by key.

    A line that names no actor is the `sender`'s, where that is known.
    """
    sentences = Sentences(asked, verbs)
    pasted = Pasted()
    said: dict[tuple[str, Keys], list[Wish]] = defaultdict(list)
    # Those under another night's heading go last, as the heading is kept with them.
    messages = sorted(messages_of(text, sentences, night), key=lambda each: each.other_night)
    for message in messages:
        if message.heading and not message.lines and asked.get(message.writer or ""):
            heading = message.heading
            pasted.flags.append(
                Flag(heading.bare, gettext("No choice follows."), heading.as_pasted())
            )
        for line in message.lines:
            to_keep = _to_keep(line, message, sentences)
            try:
                actor, choices = _read(line, message, sentences, sender)
            except Unclear as unclear:
                if not (message.writer or any(line.authors)) and _lacks_actor(line, sentences):
                    # So that it isn't taken for the choice of whoever is kept next to it.
                    to_keep = _to_keep(replace(line, typed=f"?: {line.bare}"), message, sentences)
                pasted.flags.append(Flag(line.typed.strip(), str(unclear), to_keep))
                continue
            for keys, target in choices:
                said[actor, keys].append(Wish(actor, keys[0], target, line.bare, to_keep))
    for (actor, keys), wishes in said.items():
        _settle(actor, keys, wishes, pasted)
    return pasted


def _read(
    line: Line, message: Message, sentences: Sentences, sender: str | None
) -> tuple[str, Said]:
    if message.other_night:
        raise Unclear(gettext("This is under another night's heading."))
    if line.problem:
        raise Unclear(line.problem)
    if len(line.authors) > 1:
        raise Unclear(gettext("This is a quote within a quote, so it may be an old choice."))
    if line.is_struck:
        raise Unclear(gettext("This is struck out."))
    author = sentences.names.author(line.authors[0]) if any(line.authors) else None
    actor, said = sentences.parse(line.bare, message.writer or author or sender)
    owner = author or (message.writer if message.is_sent else None)
    if owner not in (None, actor):
        reason = gettext("This names {player}, but is in a message from {writer}.")
        raise Unclear(reason.format(player=actor, writer=owner))
    return actor, said


def _to_keep(line: Line, message: Message, sentences: Sentences) -> str:
    heading = ""
    if message.is_sent:
        heading = f"From: {message.writer}"
    elif message.writer and _lacks_actor(line, sentences):
        heading = f"{message.writer}:"
    return f"{message.other_night}\n{line.as_pasted(heading)}".strip()


def _lacks_actor(line: Line, sentences: Sentences) -> bool:
    return not line.bare.startswith("?:") and sentences.names_no_actor(line.bare[:LONGEST_LINE])


def _settle(actor: str, keys: Keys, wishes: list[Wish], pasted: Pasted) -> None:
    distinct = list({wish.target: wish for wish in wishes}.values())
    if len(distinct) <= len(keys):
        pasted.wishes += [replace(wish, key=key) for key, wish in zip(keys, distinct, strict=False)]
        return
    names = (wish.target or gettext("nobody") for wish in distinct[: len(keys) + _MOST_NAMED])
    message = gettext("{player} has more answers than the question takes: {names}.")
    reason = message.format(player=actor, names=with_commas(names))
    pasted.flags += [wish.flagged(reason) for wish in wishes]
