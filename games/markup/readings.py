"""Finding the votes in a post."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from engine.words import gettext, gettext_noop
from games.markup import typed
from games.markup.commands import Command, clause_starts, command_at, next_command
from games.markup.folding import WORD, fold, is_unspaced, narrowed
from games.markup.hedges import hedge
from games.markup.naming import AND, IN_A_SENTENCE, Naming, could_mean, nobody_is_called
from games.markup.speech import EDGE, Speech
from games.markup.targets import NO_LYNCH, Candidates, Match, ends_clearly
from games.markup.tree import Node, parse

_HEADING = r"[-_ \0]*{}"
# Tags that make nothing bold here.
_HTML_TAG = re.compile(r"</?[a-z]{1,6}>", re.IGNORECASE)
_STARTS_WITH_VOTE = gettext_noop("A vote starts with the word “vote”.")
_NOT_BOLD = gettext_noop("It isn't in bold.")
_LONGEST_OPENING = 30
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
    # For an unclear one: the writer's own word for it, which a fix keeps.
    command: Command | None = field(default=None, compare=False)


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
        self.text = narrowed(speech.text)  # names are read as they were typed, from `speech`
        self.candidates = candidates
        self.naming = Naming(candidates)
        self.at = 0
        self.read_to = 0  # the end of the last name that was queried
        self.unvote_ended = -_REACH

    def readings(self) -> Iterator[Reading]:
        while command := next_command(self.text, self.at):
            self.at = command.end
            if command.start < self.read_to and not command.is_english:
                continue
            reading = (
                self.read(command) or self.read_loose_order(command) or self.read_change(command)
            )
            if reading is None:
                continue
            if reading.kind != "unclear" and self.may_be_quoted(command):
                meant = NO_LYNCH if reading.kind == "no_lynch" else reading.target
                why = gettext("It could be part of a quote, a spoiler or code.")
                if self.speech.is_quoted_by_accident(self.speech.offset(command.start)):
                    why = gettext("A line that starts with “>” is a quote.")
                reading = Reading("unclear", None, reading.span, why, (meant,), command=command)
            yield reading

    def may_be_quoted(self, command: Command) -> bool:
        node = self.speech.emphasis(command.start)
        lead = self.speech.source[max(0, node.start - 5) : node.start] if node else ""
        indented = bool(node and node.is_mark and re.search(r"(?:^|\n)(?: {4}|\t)$", lead))
        return indented or self.speech.may_be_quoted(self.speech.offset(command.start))

    def read(self, command: Command) -> Reading | None:
        text = self.text
        node = self.speech.emphasis(command.start)
        if node is None and self.is_only_running_text(command):
            return None
        before = text[max(0, command.start - _REACH) : command.start]
        rest = re.split(rf"[{EDGE}\n]", self.speech.text[command.end : command.end + _REACH])[0]
        if command.kind in ("nobody_out", "abstain"):
            return self.read_without_a_verb(command) if node else None
        if command.kind == "vote_after_name":
            return self.read_name_first(command, before, rest, node)
        if self.starts_a_name_before_its_verb(command, rest):
            return None
        if command.kind == "near_misses":
            return self.read_near_miss(command, before, rest) if node else None
        if self.is_heading(command, rest) or self.is_denied(command, rest):
            return None
        if node is None or not node.closed:
            return self.read_plain(command, before, rest, node)
        if self.holds_another_command(command, rest, node):
            return None
        leads = self.leads_a_clause(command, before)
        if command.is_negated_by(before) and not leads:
            return None
        doubt = ""
        if not leads or (node.kind == "bold" and command.is_negated_by(before.rstrip(EDGE))):
            doubt = gettext(IN_A_SENTENCE)
        if command.kind == "unvote":
            return self.read_unvote(command, rest, node, doubt)
        return self.read_bold_vote(command, rest, node, doubt)

    def is_only_running_text(self, command: Command) -> bool:
        """A post can have such a word at every character, so most are dismissed at a glance."""
        if command.kind == "near_misses":
            return True
        if command.kind != "vote" or command.has_colon or command.is_english:
            return False
        follows_an_unvote = command.start - self.unvote_ended < _REACH
        lead = self.text[max(0, command.start - _LONGEST_OPENING) : command.start]
        is_far_in = len(lead) == _LONGEST_OPENING and "\n" not in lead
        return is_far_in and not follows_an_unvote

    def words_round(self, command: Command) -> tuple[str, str]:
        """What goes before it in its clause, and what follows it in its bold text."""
        said = self.text[max(0, command.start - _REACH) : command.start].rpartition(EDGE)[2]
        rest = self.text[command.end : command.end + _REACH].partition(EDGE)[0]
        return said[clause_starts(said)[-1] :], rest

    def read_loose_order(self, command: Command) -> Reading | None:
        """Bold text that ends in the verb, with a name somewhere before it: "太郎を吊ります"."""
        node = self.speech.emphasis(command.start)
        if not (node and is_unspaced(command.word)) or command.kind not in ("vote", "near_misses"):
            return None
        said, rest = self.words_round(command)
        closers = command.closers_in(rest)
        is_anothers = typed.pattern("votes.headings", command.language, "{}$").search(said)
        if fold(rest[closers:]) or is_anothers or command.is_negated_by(said):
            return None
        names = self.candidates.whole_names_in(said)[:2]
        if not names or command.start < self.read_to or self.is_in_a_name(command):
            return None
        whole = replace(command, start=command.start - len(said))
        return self.unclear(whole, closers, could_mean(names), tuple(names))

    def read_change(self, command: Command) -> Reading | None:
        """Bold text that moves a vote in words of its own: "cambio mi voto de Al a Bo"."""
        is_a_verb = command.kind in ("vote", "vote_after_name") and not command.is_english
        if not (is_a_verb and self.speech.emphasis(command.start)):
            return None
        said, rest = self.words_round(command)
        words = said + command.word + rest
        if not typed.pattern("votes.changes", command.language).search(words):
            return None
        names = self.candidates.whole_names_in(words)[:2]
        if not names or command.is_negated_by(said):
            return None
        self.read_to = command.end + len(rest)
        whole = replace(command, start=command.start - len(said))
        return self.unclear(whole, len(rest), gettext(IN_A_SENTENCE), (*names, None))

    def read_unvote(self, command: Command, rest: str, node: Node, doubt: str) -> Reading:
        length = command.closers_in(rest)
        if self.runs_out_of_bold(command, length):
            doubt = gettext(IN_A_SENTENCE)
        self.unvote_ended = command.end + length
        if node.kind == "unvote":
            self.at += len(rest)
        elif not command.is_english and (
            self.is_in_a_name(command) or not self.ends_an_unvote(command, rest[length:])
        ):
            doubt = gettext(IN_A_SENTENCE)
        if doubt := doubt or self.hedge(command, length):
            return self.unclear(command, length, doubt, (None,))
        return Reading("unvote", span=(node.start, node.end))

    def ends_an_unvote(self, command: Command, rest: str) -> bool:
        """With no space to end it, the word may be the start of another."""
        if command.is_set_apart or not WORD.match(rest):
            return True
        following = command_at(narrowed(rest))
        return bool((following and following.kind == "vote") or self.naming.only_a_name(rest))

    def read_without_a_verb(self, command: Command) -> Reading | None:
        if not command.is_english and self.is_in_a_name(command):
            return None
        if command.kind == "nobody_out":
            return self.unclear(command, 0, gettext(_STARTS_WITH_VOTE), (NO_LYNCH,))
        why = gettext("“{words}” could take back your vote, or be a vote for nobody out.")
        return self.unclear(command, 0, why.format(words=command.word), (None, NO_LYNCH))

    def read_name_first(
        self, command: Command, before: str, rest: str, node: Node | None
    ) -> Reading | None:
        """As in "太郎に投票します"."""
        if command.is_denied_by(rest):
            return None
        line = self.speech.text[command.start - len(before) : command.start].rpartition("\n")[2]
        own = line.rpartition(EDGE)[2]
        is_parted = not fold(own)  # only the name is bold, or only the verb
        said = line.replace(EDGE, " ") if is_parted else own
        start, found = self.naming.name_ending(command, said)
        closers = command.closers_in(rest)
        is_finished = not WORD.match(rest, closers) or ends_clearly(rest, closers)
        whole = replace(command, start=command.start - len(said) + start)
        doubt = self.hedge(whole, closers)
        is_bold = bool(node and node.closed)
        if not found.names:
            if not (is_bold and is_finished) or doubt:
                return None
            clause = said[start:].strip()
            near = self.candidates.whole_names_in(clause)[:2]
            why = gettext(IN_A_SENTENCE) if near else nobody_is_called(clause)
            return self.unclear(whole, closers, why, tuple(near) or self.candidates.nearest(clause))
        if not is_bold:
            if doubt or not is_finished:
                return None
            doubt = gettext("The whole vote must be in bold.") if is_parted else gettext(_NOT_BOLD)
        elif len(found.names) > 1 or not found.is_whole:
            doubt = could_mean(found.names)
        elif is_parted:
            doubt = gettext("The name must be in bold too.")
        elif not is_finished or self.runs_out_of_bold(whole, closers):
            doubt = doubt or gettext(IN_A_SENTENCE)
        if doubt or node is None:
            return self.unclear(whole, closers, doubt, found.names)
        return _vote_for(found.names[0], node)

    def is_denied(self, command: Command, rest: str) -> bool:
        if command.has_colon or not command.is_denied_by(rest):
            return False
        return not self.candidates.match(rest).is_whole

    def starts_a_name_before_its_verb(self, command: Command, rest: str) -> bool:
        """As in "投手に投票"."""
        if command.has_colon or not typed.pattern("votes.vote_after_name").search(rest):
            return False
        return self.candidates.match(self.speech.text[command.start : command.end] + rest).is_whole

    def is_in_a_name(self, command: Command) -> bool:
        """A player may be called Voto, or 投手."""
        near = self.text[max(0, command.start - 30) : command.end + 30]
        word = fold(command.word) or command.word
        return any(word in fold(name) for name in self.candidates.whole_names_in(near))

    def holds_another_command(self, command: Command, rest: str, node: Node) -> bool:
        """In [vote]vote: Name[/vote] and in "vote: unvote", the second one is read."""
        rest = narrowed(rest).lstrip()
        inner = command_at(rest)
        if not inner or self.candidates.match(rest).is_whole:
            return False
        only_unvotes = inner.kind == "unvote" != command.kind and not fold(rest[inner.end :])
        is_formal = inner.has_colon and inner.kind != "near_misses"
        return (node.kind != "bold" and is_formal) or (command.has_colon and only_unvotes)

    def is_heading(self, command: Command, rest: str) -> bool:
        """Whether this is "Vote count" or the like, and not "Vote Count Dracula"."""
        headings = typed.pattern("votes.headings", command.language, _HEADING)
        # "Vote count2" has its number close behind it.
        heading = headings.match(re.sub(r"\d", " ", self.text[command.end : command.end + _REACH]))
        if not heading or command.has_colon or command.link or command.kind == "unvote":
            return False
        found = self.candidates.match(rest)
        more = rest[len(heading[0]) : found.length]
        is_a_name = found.is_whole and fold(more) and not more.startswith(",")
        return not is_a_name

    def read_bold_vote(self, command: Command, rest: str, node: Node, doubt: str) -> Reading | None:
        found = self.naming.match(command, rest)
        if not fold(rest) and not found.names:
            return self.read_parted_vote(command, rest, node, doubt)
        if not found.names and not command.has_colon:
            is_a_name = not (command.is_english or command.link) and self.is_in_a_name(command)
            if doubt or is_a_name or self.naming.is_talk(command, rest):
                return None
        if found.names:
            self.at += found.length
        if len(found.names) != 1:
            return self.unclear_name(command, rest, found)
        doubt = (
            doubt
            or self.hedge(command, found.length)
            or self.naming.looseness(command, rest, found)
        )
        if not doubt and self.runs_out_of_bold(command, found.length):
            doubt = gettext(IN_A_SENTENCE)
        if doubt:
            return self.unclear(command, found.length, doubt, found.names)
        return _vote_for(found.names[0], node)

    def runs_out_of_bold(self, command: Command, length: int) -> bool:
        """With no colon, bold may only stress part of a sentence: "Tu **voto a Bo** es raro"."""
        if command.is_english or command.has_colon:
            return False
        end = command.end + length
        before = self.text[max(0, command.start - _REACH) : command.start]
        before = "".join(before.split(EDGE)[-2:])  # other bold text is a clause of its own
        own, _, outside = self.text[end : end + _REACH].partition("\n")[0].partition(EDGE)
        if is_unspaced(command.word):  # where a space parts clauses
            before = before.replace(" ", ",")
            outside = outside.replace(" ", ",")
        if not self.leads_a_clause(command, before):
            return True
        after = own + outside.replace(EDGE, "")
        if fold(own) or command_at(after.lstrip()) or AND.match(after.lstrip()):
            return False
        return not ends_clearly(after, command.closers_in(after))

    def hedge(self, command: Command, length: int) -> str:
        text = self.text
        end = command.end + length
        before = text[max(0, command.start - _REACH) : command.start]
        is_formal = command.has_colon or command.kind == "unvote"
        return hedge(before, text[end : end + _REACH], is_formal, command.language)

    def read_parted_vote(
        self, command: Command, rest: str, node: Node, doubt: str
    ) -> Reading | None:
        """The line or the bold text ends before any name."""
        end = self.at + len(rest)
        after = self.speech.text[end : end + _REACH]
        if next_line := re.match(rf"\n([^{EDGE}\n]+)(\s*{EDGE})?", after):
            found = self.naming.only_a_name(next_line[1])
            doubt = doubt or self.hedge(command, 0)
            if found and len(found.names) == 1 and next_line[2] and not doubt:
                self.at += len(rest) + next_line.end(1)
                return _vote_for(found.names[0], node)
            if found:
                why = gettext("The name must be on the same line.")
                return self.unclear(command, len(rest) + 1 + found.length, why, found.names)
        line = after.split("\n")[0].replace(EDGE, " ")
        outside = self.candidates.match(line)
        if not outside.names and (doubt or not command.has_colon):
            return None
        if may_mean := outside.names or self.candidates.nearest(line):
            why = gettext("The name must be in bold too.")
            return self.unclear(command, len(rest) + outside.length, why, may_mean)
        return self.unclear(command, 0, gettext("It names nobody."), ())

    def unclear_name(self, command: Command, rest: str, found: Match) -> Reading:
        """The name fits nobody, or more than one."""
        may_mean = found.names or self.naming.nearest(rest)
        words = rest[: found.length].strip()
        self.read_to = command.end + found.length
        if found.names:
            why = could_mean(found.names)
        elif may_mean[:1] == (NO_LYNCH,):
            why = gettext("“{words}” could mean “nobody out”, and doesn't say so.").format(
                words=words
            )
        else:
            why = nobody_is_called(words)
        reading = self.unclear(command, found.length, why, may_mean)
        name_span = None
        if fold(rest[found.length :]) and (first := WORD.search(rest, 0, found.length)):
            start = self.speech.offset(command.end + first.start())
            name_span = (start, self.speech.offset(command.end + found.length - 1) + 1)
        return replace(reading, spelling=found.spelling, name_span=name_span)

    def read_near_miss(self, command: Command, before: str, rest: str) -> Reading | None:
        """Another word where "vote" belongs, in bold, and then only a name."""
        opens_bold = before.rstrip(" ").endswith(EDGE)
        if not (opens_bold or (command.has_colon and self.follows_unvote(command))):
            return None
        if command.is_compound:  # "Randomvote:" is meant as a vote, whatever follows
            named = self.candidates.match(rest)
            if may_mean := named.names or self.candidates.nearest(rest):
                return self.unclear(command, named.length, gettext(_STARTS_WITH_VOTE), may_mean)
        found = self.naming.only_a_name(rest)
        if found and (command.is_english or (found.is_whole and not self.is_in_a_name(command))):
            return self.unclear(command, found.length, gettext(_STARTS_WITH_VOTE), found.names)
        return None

    def read_plain(
        self, command: Command, before: str, rest: str, tag: Node | None
    ) -> Reading | None:
        """Outside bold, nothing counts. The writer is told if it looks meant."""
        why = gettext("Its tag is never closed.") if tag else gettext(_NOT_BOLD)
        before = _HTML_TAG.sub("", before)
        starts_line = command.is_opened_by(before.rpartition("\n")[2]) or self.follows_unvote(
            command
        )
        if command.kind == "unvote":
            rest = _HTML_TAG.split(rest[command.closers_in(rest) :])[0]
            alone = (
                not fold(rest) or next_command(narrowed(rest)) or self.candidates.match(rest).names
            )
            if not (tag or (starts_line and (command.has_colon or alone))):
                return None
            self.unvote_ended = command.end
            return self.unclear(command, 0, why, (None,))
        rest = self.speech.text[self.at : self.at + _REACH].split("\n")[0].replace(EDGE, " ")
        rest = _HTML_TAG.sub(lambda tag: "." * len(tag[0]), rest)
        found = self.naming.match(command, rest)
        if command.has_colon:
            meant = tag or starts_line or (found.names and not command.is_negated_by(before))
        else:
            meant = starts_line and found.names and not fold(rest[found.length :])
            if meant and not command.is_english:
                meant = not (
                    self.naming.looseness(command, rest, found) or self.hedge(command, found.length)
                )
        if not meant:
            return None
        self.read_to = command.end + found.length
        may_mean = found.names or self.candidates.nearest(rest)
        reading = self.unclear(command, found.length, why, may_mean)
        return reading if len(found.names) == 1 else replace(reading, spelling=found.spelling)

    def leads_a_clause(self, command: Command, before: str) -> bool:
        clause = before[clause_starts(before)[-1] :]
        return command.is_opened_by(clause) or self.follows_unvote(command)

    def follows_unvote(self, command: Command) -> bool:
        if command.start - self.unvote_ended >= _REACH:
            return False
        between = self.text[self.unvote_ended : command.start]
        between = AND.sub("", between)
        return command.is_opened_by(between) or self.naming.only_a_name(between) is not None

    def unclear(
        self, command: Command, length: int, why: str, may_mean: tuple[str | None, ...]
    ) -> Reading:
        """The span is what a fix replaces: the words, and the tags that hold only them."""
        speech = self.speech
        first = command.start
        last = first + len(speech.text[first : command.end + length].rstrip(f" \n{EDGE}")) - 1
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
        return Reading("unclear", None, (start, end), why, may_mean, command=command)
