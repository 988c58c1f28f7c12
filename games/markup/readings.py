"""Finding the votes in a post."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from engine.lists import in_words
from games.markup.folding import WORD, fold
from games.markup.hedges import hedge
from games.markup.speech import EDGE, Speech
from games.markup.targets import NO_LYNCH, Candidates, Match
from games.markup.tree import Node, parse

_NEAR_MISSES = "revote|voting|voted|lynch|hammer|eliminate|voet|vtoe|vot|ote|ｖｏｔｅ"
_COMMAND = re.compile(
    rf"(?<![^\W_])(?P<un>un[- ]?)?vote(?![^\W_]|['’])[^\S\n]*(?P<colon>[:：=]\s*|-+>?\s+|[–—]\s*)?"
    rf"(?P<for>for\s+|out:?\s+)?|(?<={EDGE})(?P<bare>no[- ]?lynch|nobody out)(?=[.!]?{EDGE})"
    rf"|\b(?P<near>(?P<compound>(?!up|down|de)[a-z]{{2,12}}vote(?= ?[:：]))|{_NEAR_MISSES})\b"
    r"[^\S\n]*[:：]?[^\S\n]*(?:for[^\S\n]+)?",
    re.IGNORECASE,
)
_CLAUSE_BREAK = re.compile(rf"[{EDGE}\n.,;:!?—–…/&|]")
_NEGATED = re.compile(rf"(?:\b(?:not|never|no|dont|cannot)|n['’]t)\b[^{EDGE}\n.,;:!?]*$", re.I)
_HEADING = re.compile(
    rf"[-_ {EDGE}]*(?:count(?:s|er|ing)?|tally|tallies|history|analysis|records?|totals?|log|list"
    r"|standings|summary|results?|tracker|recap|update|status|breakdown)(?![^\W\d_])",
    re.IGNORECASE,
)
# Tags that make nothing bold here: HTML, and BBCode typed on a full-width keyboard.
_HTML_TAG = re.compile(r"</?[a-z]{1,6}>|［/?[a-z]{1,6}］", re.IGNORECASE)
_STARTS_WITH_VOTE = "A vote starts with the word “vote”."
_REACH = 120  # how far from the word "vote" anything is looked for


@dataclass(frozen=True)
class Reading:
    kind: Literal["vote", "unvote", "no_lynch", "unclear"]
    target: str | None = None
    # Where it stands in the normalised post.
    span: tuple[int, int] = field(default=(0, 0), compare=False)
    # For an unclear one: why, and the names that it may mean. None there means an unvote.
    why: str = field(default="", compare=False)
    may_mean: tuple[str | None, ...] = field(default=(), compare=False)
    # Where the name is what is unclear: its key for `spellings`, and its place if a reason follows.
    spelling: str = field(default="", compare=False)
    name_span: tuple[int, int] | None = field(default=None, compare=False)


def read_votes(
    text: str, names: Sequence[str], spellings: Mapping[str, str] | None = None
) -> list[Reading]:
    """Return the votes and unvotes in a post, in order.

    `spellings` has the name that this writer meant by each `Reading.spelling` that they mended.
    """
    return read_among(text, Candidates(names, spellings))


def read_among(text: str, candidates: Candidates) -> list[Reading]:
    return list(_Reader(Speech(parse(text)), candidates).readings())


def _vote_for(name: str, node: Node) -> Reading:
    span = (node.start, node.end)
    return Reading("no_lynch", span=span) if name == NO_LYNCH else Reading("vote", name, span)


class _Reader:
    def __init__(self, speech: Speech, candidates: Candidates) -> None:
        self.speech = speech
        self.candidates = candidates
        self.at = 0
        self.unvote_ended = -_REACH

    def readings(self) -> Iterator[Reading]:
        while command := _COMMAND.search(self.speech.text, self.at):
            self.at = command.end()
            reading = self.read(command)
            if reading is None:
                continue
            if reading.kind != "unclear" and self.may_be_quoted(command):
                meant = NO_LYNCH if reading.kind == "no_lynch" else reading.target
                why = "It could be part of a quote, a spoiler or code."
                if self.speech.is_quoted_by_accident(self.speech.offset(command.start())):
                    why = "A line that starts with “>” is a quote."
                reading = replace(reading, kind="unclear", target=None, why=why, may_mean=(meant,))
            yield reading

    def may_be_quoted(self, command: re.Match[str]) -> bool:
        node = self.speech.emphasis(command.start())
        lead = self.speech.source[max(0, node.start - 5) : node.start] if node else ""
        indented = bool(node and node.is_mark and re.search(r"(?:^|\n)(?: {4}|\t)$", lead))
        return indented or self.speech.may_be_quoted(self.speech.offset(command.start()))

    def read(self, command: re.Match[str]) -> Reading | None:
        text = self.speech.text
        node = self.speech.emphasis(command.start())
        before = text[max(0, command.start() - _REACH) : command.start()]
        rest = re.split(rf"[{EDGE}\n]", text[command.end() : command.end() + _REACH])[0]
        if command["bare"]:
            return self.unclear(command, 0, _STARTS_WITH_VOTE, (NO_LYNCH,)) if node else None
        if command["near"]:
            return self.read_near_miss(command, before, rest) if node else None
        if self.is_heading(command, rest):
            return None
        if node is None or not node.closed:
            return self.read_plain(command, before, rest, node)
        if self.holds_another_command(command, rest, node):
            return None
        leads = self.leads_a_clause(command, before)
        if _NEGATED.search(before) and not leads:
            return None
        doubt = ""
        if not leads or (node.kind == "bold" and _NEGATED.search(before.rstrip(EDGE))):
            doubt = "It is part of a sentence, so it may not be meant as one."
        if command["un"]:
            self.unvote_ended = command.end()
            if node.kind == "unvote":
                self.at += len(rest)
            if doubt := doubt or self.hedge(command, 0):
                return self.unclear(command, 0, doubt, (None,))
            return Reading("unvote", span=(node.start, node.end))
        return self.read_bold_vote(command, rest, node, doubt)

    def holds_another_command(self, command: re.Match[str], rest: str, node: Node) -> bool:
        """In [vote]vote: Name[/vote] and in "vote: unvote", the second one is read."""
        inner = _COMMAND.match(rest.lstrip())
        if not inner or self.candidates.match(rest).is_whole:
            return False
        only_unvotes = inner["un"] and not command["un"] and not fold(rest.lstrip()[inner.end() :])
        return bool((node.kind != "bold" and inner["colon"]) or (command["colon"] and only_unvotes))

    def is_heading(self, command: re.Match[str], rest: str) -> bool:
        """Whether this is "Vote count" or the like, and not "Vote Count Dracula"."""
        heading = _HEADING.match(self.speech.text, command.end())
        if not heading or command["colon"] or command["for"] or command["un"]:
            return False
        found = self.candidates.match(rest)
        more = rest[len(heading[0]) : found.length]
        return not (found.is_whole and fold(more) and not more.startswith(","))

    def read_bold_vote(
        self, command: re.Match[str], rest: str, node: Node, doubt: str
    ) -> Reading | None:
        if not fold(rest) and not self.candidates.match(rest).names:
            return self.read_parted_vote(command, rest, node, doubt)
        found = self.match(command, rest)
        if not found.names and not command["colon"] and doubt:
            return None
        if found.names:
            self.at += found.length
        if len(found.names) != 1:
            return self.unclear_name(command, rest, found)
        if doubt := doubt or self.hedge(command, found.length):
            return self.unclear(command, found.length, doubt, found.names)
        return _vote_for(found.names[0], node)

    def hedge(self, command: re.Match[str], length: int) -> str:
        text = self.speech.text
        end = command.end() + length
        before = text[max(0, command.start() - _REACH) : command.start()]
        return hedge(
            before, text[end : end + _REACH], is_formal=bool(command["colon"] or command["un"])
        )

    def read_parted_vote(
        self, command: re.Match[str], rest: str, node: Node, doubt: str
    ) -> Reading | None:
        """The line or the bold text ends before any name."""
        end = self.at + len(rest)
        after = self.speech.text[end : end + _REACH]
        if next_line := re.match(rf"\n([^{EDGE}\n]+)(\s*{EDGE})?", after):
            found = self.only_a_name(next_line[1])
            doubt = doubt or self.hedge(command, 0)
            if found and len(found.names) == 1 and next_line[2] and not doubt:
                self.at += len(rest) + next_line.end(1)
                return _vote_for(found.names[0], node)
            if found:
                why = "The name must be on the same line."
                return self.unclear(command, len(rest) + 1 + found.length, why, found.names)
        line = after.split("\n")[0].replace(EDGE, " ")
        outside = self.candidates.match(line)
        if not outside.names and (doubt or not command["colon"]):
            return None
        if may_mean := outside.names or self.candidates.nearest(line):
            why = "The name must be in bold too."
            return self.unclear(command, len(rest) + outside.length, why, may_mean)
        return self.unclear(command, 0, "It names nobody.", ())

    def unclear_name(self, command: re.Match[str], rest: str, found: Match) -> Reading:
        """The name fits nobody, or more than one."""
        may_mean = found.names or self.candidates.nearest(rest)
        typed = rest[: found.length].strip()
        if found.names:
            why = f"It could mean {in_words(found.names[:4], 'or')}."
        elif may_mean[:1] == (NO_LYNCH,):
            why = f"“{typed}” could mean “nobody out”, and doesn't say so."
        else:
            why = f"Nobody here is called “{typed}”."
        reading = self.unclear(command, found.length, why, may_mean)
        name_span = None
        if fold(rest[found.length :]) and (first := WORD.search(rest, 0, found.length)):
            start = self.speech.offset(command.end() + first.start())
            name_span = (start, self.speech.offset(command.end() + found.length - 1) + 1)
        return replace(reading, spelling=found.spelling, name_span=name_span)

    def read_near_miss(self, command: re.Match[str], before: str, rest: str) -> Reading | None:
        """Another word where "vote" belongs, in bold, and then only a name."""
        opens_bold = before.rstrip(" ").endswith(EDGE)
        if not (opens_bold or (":" in command[0] and self.follows_unvote(command))):
            return None
        if command["compound"]:  # "Randomvote:" is meant as a vote, whatever follows
            named = self.candidates.match(rest)
            if may_mean := named.names or self.candidates.nearest(rest):
                return self.unclear(command, named.length, _STARTS_WITH_VOTE, may_mean)
        if found := self.only_a_name(rest):
            return self.unclear(command, found.length, _STARTS_WITH_VOTE, found.names)
        return None

    def read_plain(
        self, command: re.Match[str], before: str, rest: str, tag: Node | None
    ) -> Reading | None:
        """Outside bold, nothing counts. The writer is told if it looks meant."""
        why = "Its tag is never closed." if tag else "It isn't in bold."
        before = _HTML_TAG.sub("", before)
        starts_line = not fold(before.rpartition("\n")[2]) or self.follows_unvote(command)
        if command["un"]:
            rest = _HTML_TAG.split(rest)[0]
            alone = not fold(rest) or _COMMAND.search(rest) or self.candidates.match(rest).names
            if not (tag or (starts_line and (command["colon"] or alone))):
                return None
            self.unvote_ended = command.end()
            return self.unclear(command, 0, why, (None,))
        rest = self.speech.text[self.at : self.at + _REACH].split("\n")[0].replace(EDGE, " ")
        rest = _HTML_TAG.sub(lambda tag: "." * len(tag[0]), rest)
        found = self.match(command, rest)
        if command["colon"]:
            meant = tag or starts_line or (found.names and not _NEGATED.search(before))
        else:
            meant = starts_line and found.names and not fold(rest[found.length :])
        if not meant:
            return None
        may_mean = found.names or self.candidates.nearest(rest)
        reading = self.unclear(command, found.length, why, may_mean)
        return reading if len(found.names) == 1 else replace(reading, spelling=found.spelling)

    def match(self, command: re.Match[str], rest: str) -> Match:
        found = self.candidates.match(rest)
        if not command["for"]:
            return found
        # The name itself may start with "For", but "for Eve" isn't short for Forever.
        joined = self.candidates.match(command["for"] + rest)
        length = joined.length - len(command["for"])
        if length <= 0 or not joined.names:
            joined = self.candidates.match(command["for"])
            length = 0
            if not (joined.is_whole and command["colon"]):
                return found
        if not found.names or (command["for"] + rest).strip() in joined.names:
            return replace(joined, length=length)
        if joined.is_whole:
            names = tuple(dict.fromkeys([*joined.names, *found.names]))
            return Match(names, max(length, found.length))
        return found

    def leads_a_clause(self, command: re.Match[str], before: str) -> bool:
        return not fold(_CLAUSE_BREAK.split(before)[-1]) or self.follows_unvote(command)

    def follows_unvote(self, command: re.Match[str]) -> bool:
        if command.start() - self.unvote_ended >= _REACH:
            return False
        between = self.speech.text[self.unvote_ended : command.start()]
        between = re.sub(r"\b(?:and|then)\b", "", between, flags=re.IGNORECASE)
        return not fold(between) or self.only_a_name(between) is not None

    def only_a_name(self, text: str) -> Match | None:
        found = self.candidates.match(text)
        return found if found.names and not fold(text[found.length :]) else None

    def unclear(
        self, command: re.Match[str], length: int, why: str, may_mean: tuple[str | None, ...]
    ) -> Reading:
        """The span is what a fix replaces: the words, and the tags that hold only them."""
        speech = self.speech
        first = command.start()
        last = first + len(speech.text[first : command.end() + length].rstrip(f" \n{EDGE}")) - 1
        start = speech.offset(first)
        end = speech.offset(last) + 1
        node = speech.emphasis(first)
        if node and node.kind != "bold":
            start = node.start
            end = max(end if length else 0, node.start + len(node.opener))
            end = max(end, node.end) if node.closed else end
        elif node and speech.text[first - 1] == EDGE and speech.emphasis(last) is not node:
            start = node.start
        elif node and speech.text[first - 1] == EDGE == speech.text[last + 1 : last + 2]:
            start = node.start
            end = node.end
        elif opener := re.search(r"(?:\[b\]|\*\*) ?$", speech.source[max(0, start - 4) : start]):
            start -= 0 if node else len(opener[0])
            if not node and speech.source.startswith("[/b]", end):
                end += len("[/b]")
        elif closer := _HTML_TAG.match(speech.source, end):
            tag = closer[0].replace("/", "")
            if speech.source.endswith(tag, 0, start):
                start = start - len(tag)
                end = closer.end()
        return Reading("unclear", None, (start, end), why, may_mean)
