"""Splitting pasted choices into messages, and finding who wrote each.

A name may head its message or sign it. Where that can't be told, the message has no writer.
"""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from engine.words import gettext, gettext_noop
from games.markup import typed
from games.markup.pasted_choices.lines import LONGEST_LINE, Line, lines_of
from games.markup.pasted_choices.names import Unclear, is_filler
from games.markup.pasted_choices.sentences import NO_ACTOR, Sentences, choice_of_either
from games.markup.pasted_choices.tables import Table, table_headed

_NIGHT = r"\b(?:night|n)\s?(\d{1,4})\b"
_TITLE = typed.source("choices.chaff")
_NIGHT_HEADING = re.compile(
    rf"(?:subject:.*?|\W*)(?:{_TITLE}\W+(?:\w{{1,3}}\W+){{0,2}})?{_NIGHT}"
    rf"(?:\W+(?:actions?|choices?|\w?{_TITLE}))?\W*",
    re.IGNORECASE,
)
_REPLY = re.compile(r"(?:subject:\s*)?(?:re|fwd?):", re.IGNORECASE)
_CHAFF = re.compile(
    rf"\W*(?:(?:(?:my )?(?:night )?(?:actions?|choices)|sep=|cheers|regards|thank you|{_TITLE})"
    r"\W*)?",
    re.IGNORECASE,
)
_MAIL_HEADER = re.compile(r"(?:subject|sent|date|to):", re.IGNORECASE)
_SENDER = re.compile(
    r"(?:(?:pm )?from|originally posted by):?\s+(.+?)(?:\s<\S+>)?"
    r"|by\s(.+?)\s»\s.*"
    r"|(.+?)\s(?:wrote|said|says):?(?:\s?↑.*)?"
    rf"|(.+?)\s?{typed.source('votes.said_before')}:"
    r"|(.+?)\s[—–-]\s+(?:(?:today|yesterday) at |[\d/.-]+,? )?\d{1,2}:\d\d(?:\s?[ap]m)?",
    re.IGNORECASE,
)
_GREETING = re.compile(r"(?:hi|hey|hello|dear)(?: there)?,? (\w+)\W*", re.IGNORECASE)
_RUNS_ON = re.compile(r"(?:\b(?:or|and)|[,&+])$", re.IGNORECASE)
_SIGNED = re.compile(r"\s*(?:[-–—~]+|(?:thanks|cheers|regards|signed)\b[,!]?)\s*(.+)", re.I)
_SIGNS_OR_HEADS = gettext_noop("This name could sign the choices above, or head those below.")


@dataclass
class Message:
    writer: str | None = None
    heading: Line | None = None  # the line that gave the writer's name, and nothing else
    is_sent: bool = False  # a forum or a chat named the writer, so it chooses for no other
    other_night: str = ""  # the heading above it, if that is another night's
    lines: list[Line] = field(default_factory=list)


def messages_of(text: str, sentences: Sentences, night: int) -> list[Message]:
    splitter = _Splitter(sentences, night)
    for line, below in pairwise([*lines_of(text), Line("")]):
        splitter.read(line, below)
    return splitter.messages


class _Splitter:
    def __init__(self, sentences: Sentences, night: int) -> None:
        self._sentences = sentences
        self._names = sentences.names
        self._night = night
        self._table: Table | None = None
        self._other_night = ""
        self._is_subject = False  # so the other night ends with its message
        self._above = Line("")
        self._wants_a_name = False  # as after "Kill:", or half of a list
        self._unsigned = False  # choices with no writer came last, perhaps before a gap
        self.messages = [Message()]

    @property
    def _message(self) -> Message:
        return self.messages[-1]

    def read(self, line: Line, below: Line) -> None:
        if self._above.authors != line.authors:
            self._end_subject()
            self._unsigned = False
            self._start()
        elif _is_indented_quote(self._above) and line.bare and not _is_indented_quote(line):
            self._start()
        if len(line.unstyled) > LONGEST_LINE:
            self._set_aside(line, gettext("This is too long to be a choice."))
        elif not line.bare:
            self._wants_a_name = False
            if self._message.lines:
                self._start()
        elif not self._read_row(line) and not self._read_header(line.bare):
            self._read_words(self._without_the_night(line), below)
        self._above = line

    def _start(self, writer: str | None = None, heading: Line | None = None) -> None:
        self.messages.append(Message(writer, heading, other_night=self._other_night))

    def _set_aside(self, line: Line, problem: str) -> None:
        """What follows may be somebody else's, so it has no writer."""
        self._message.lines.append(replace(line, problem=problem))
        self._start()

    def _end_subject(self) -> None:
        if self._is_subject:
            self._other_night = ""
            self._is_subject = False

    def _read_row(self, line: Line) -> bool:
        text = line.unstyled
        if table := table_headed(text, self._sentences, self._night):
            self._table = table
            if not table.verbs:
                self._set_aside(line, gettext("No column is for this night's choices."))
            return True
        if self._table and self._table.has_row(text, self._sentences):
            words = self._table.in_words(text)
            problem = ""
            try:
                self._table.check(text, self._sentences, self._night)
            except Unclear as unclear:
                problem = str(unclear)
                if words and not words.startswith("?"):
                    words += "?"  # it stays in doubt, away from its row
            self._start()
            self._message.lines += [replace(line, typed=words, problem=problem)] if words else []
            self._start()
            return True
        is_in_rows = "\t" in line.bare or "\t" in self._above.bare
        if line.bare[0] in ",;" or (text.startswith("\t") and is_in_rows):
            if not _CHAFF.fullmatch(line.bare):
                self._start()
                unnamed = replace(line, typed=f"?: {line.bare.lstrip(',; ')}")
                self._set_aside(unnamed, gettext(NO_ACTOR))
            return True
        return False

    def _read_header(self, text: str) -> bool:
        """Whether the line only says when or where a message was sent, or says nothing."""
        if self._names.is_whole(text):
            return False
        # A reply keeps the subject of whatever it answers, so that says nothing of its night.
        if _REPLY.match(text) and not self._names.is_whole(text.split(":")[0]):
            self._end_subject()
            return not self._sentences.verbs_in(text)
        if heading := _NIGHT_HEADING.fullmatch(typed.with_english_phases(text)):
            is_awaited = self._message.heading is not None and not self._message.lines
            self._other_night = "" if int(heading[1]) == self._night else f"Night {heading[1]}"
            self._is_subject = is_awaited or bool(self._above.authors or _MAIL_HEADER.match(text))
            if self._message.lines:
                self._start()
            self._message.other_night = self._other_night
            return True
        header = _MAIL_HEADER.match(text)
        if header and not self._names.is_whole(header[0]):
            self._wants_a_name = text == header[0]
            return not self._sentences.verbs_in(text)
        greeting = _GREETING.fullmatch(text)
        if greeting and not self._names.has_the_word(greeting[1]):
            return not self._sentences.verbs_in(text)
        return bool(_CHAFF.fullmatch(text)) or (is_filler(text) and not self._is_signature(text))

    def _is_signature(self, text: str) -> bool:
        signed = _SIGNED.fullmatch(text)
        return signed is not None and self._names.is_whole(signed[1])

    def _without_the_night(self, line: Line) -> Line:
        """As in "Ada, N1: kill Bo"."""
        label = re.search(rf"[(\[]?{_NIGHT}[)\]]?", line.typed, re.IGNORECASE)
        if label is None or int(label[1]) != self._night or self._names.has_the_word(label[0]):
            return line
        return replace(line, typed=line.typed[: label.start()] + line.typed[label.end() :].lstrip())

    def _read_words(self, line: Line, below: Line) -> None:
        text = line.bare
        is_a_name = self._names.is_whole(text)
        sender = None if is_a_name else _SENDER.fullmatch(text)
        try:
            if sender and not self._sentences.verbs_in(text):
                self._new_writer(self._names.one("".join(filter(None, sender.groups()))), line)
                self._message.is_sent = True
                return
            if not is_a_name and self._is_signature(text):
                text = _SIGNED.sub(r"\1", text)
            # Who is speaking is settled later: any name will do to see what the line says.
            actor, said = self._sentences.parse(text, self._message.writer or self._names.first)
        except Unclear:
            self._read_unclear(line)
            return
        if not said and not self._sentences.verbs_in(text):
            self._read_name(actor, line, below)
            return
        has_actor = not self._sentences.names_no_actor(text)
        if has_actor and actor != self._message.writer and not self._message.is_sent:
            self._new_writer(actor)
        self._message.lines.append(line)
        self._unsigned = self._message.writer is None
        keys = said[-1][0] if said else ()
        self._wants_a_name = 0 < sum(each == keys for each, _ in said) < len(keys)

    def _read_unclear(self, line: Line) -> None:
        is_the_writers = self._sentences.names_no_actor(line.bare)
        if not is_the_writers and not self._message.is_sent:
            self._start()
        self._message.lines.append(line)
        self._wants_a_name = bool(_RUNS_ON.search(line.bare)) or self._sentences.ends_in_a_verb(
            line.bare
        )
        if is_the_writers:
            self._unsigned = self._message.writer is None
        else:
            self._start()

    def _new_writer(self, name: str, heading: Line | None = None) -> None:
        if self._is_subject and any(each.lines for each in self.messages[-2:] if each.other_night):
            self._end_subject()
        self._start(name, heading)
        self._unsigned = False
        self._wants_a_name = False

    def _read_name(self, name: str, line: Line, below: Line) -> None:
        message = self._message
        if line.bare.endswith(":"):
            self._new_writer(name, line)
            return
        is_under_text = bool(self._above.bare) and not _NIGHT_HEADING.fullmatch(
            typed.with_english_phases(self._above.bare[:99])
        )
        is_next_bullet = message.heading is not None and _is_signed(message.heading)
        is_dashed = _is_signed(line) and not is_next_bullet
        ends_a_message = is_dashed or not below.bare
        if self._wants_a_name and not (ends_a_message and message.writer == name):
            self._set_aside(
                line, gettext("If this answers the line before, put the two on one line.")
            )
        elif message.lines and message.writer == name:
            if ends_a_message:
                self._start()
        elif self._unsigned and message.lines and ends_a_message:
            message.writer = name
            self._unsigned = False
            self._start()
        elif self._unsigned and (is_under_text or ends_a_message):
            self._set_aside(line, gettext(_SIGNS_OR_HEADS))
        elif message.lines and ends_a_message and (is_dashed or message.heading is None):
            self._disown(message, name, line)
        elif is_under_text and ends_a_message:
            if any(each.writer == name for each in self.messages[-2:]):
                self._start()
            else:
                self._set_aside(line, gettext(_SIGNS_OR_HEADS))
        else:
            self._new_writer(name, line)

    def _disown(self, message: Message, name: str, signature: Line) -> None:
        """The lines that only followed a name may be the signer's."""
        problem = str(choice_of_either(message.writer, name))
        lacks_actor = self._sentences.names_no_actor
        unnamed = [line for line in message.lines if lacks_actor(line.bare)]
        message.lines = [line for line in message.lines if not lacks_actor(line.bare)]
        message.heading = None
        self._start()
        self._message.lines += [replace(line, problem=problem) for line in unnamed]
        self._set_aside(signature, gettext("No choice follows."))


def _is_signed(line: Line) -> bool:
    return _SIGNED.fullmatch(line.unstyled) is not None


def _is_indented_quote(line: Line) -> bool:
    return line.typed.lstrip().startswith(">")
