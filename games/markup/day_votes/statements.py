"""What each line of a paste says, before the lines are weighed against one another."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from engine.words import gettext
from games.markup import typed
from games.markup.commands import next_command
from games.markup.day_votes import shapes
from games.markup.day_votes.lines import BOLD, END_BOLD, Line, without_bold
from games.markup.day_votes.names import Names, Unclear
from games.markup.folding import is_unspaced
from games.markup.readings import Reading, read_among
from games.markup.speech import EDGE
from games.markup.targets import NO_LYNCH
from games.markup.tree import escape

_LONGEST_LINE = 3000
_VOTE = re.compile(r"vote\b", re.IGNORECASE)
_STARTS_WITH_A_VOTE = re.compile(
    rf"[ #/!]*(?:{typed.source('votes.unvote')}|{typed.source('votes.vote')})", re.IGNORECASE
)
# Where the voter's name ends in "太郎は次郎に投票" or "小明投小红".
_AFTER_THE_VOTER = re.compile(
    rf"{typed.source('choices.subject')}| (?=\S+{typed.source('votes.vote_after_name')})"
    rf"| ?(?={typed.any_of(filter(is_unspaced, typed.words('votes.vote')))})"
)
_LONGEST_VOTER = 40
_LOOKS_LIKE_VOTES = re.compile(
    r"[(\[]\d{1,3}(?:/\d+| votes?)?[)\]]|->|<-|→|\w vote[sd](?: for)? \S+$"
    r"|^(?:no.?lynch|nobody out)|\b(?:no.?lynch|nobody out)\W*$",
    re.IGNORECASE,
)
_SHORT_ROW = re.compile(
    r"(?!re:|subject|deadline|mod|note|majority|time|end|phase|alive|living)[^:\t(]{1,30}[:\t(].{1,30}",
    re.IGNORECASE,
)

# A wagon is a line of a count. A move is a vote that replaces the last, and a copy is one that may
# be old. A pair is two names that don't say who votes for whom. "Heading" starts a count.
# An arrow is a move, unless one in the same paste points at several players.
Kind = Literal["wagon", "move", "copy", "pair", "arrow", "reversed_arrow", "heading", "unclear"]


@dataclass
class Statement:
    kind: Kind
    line: str
    voters: list[str] = field(default_factory=list)
    target: str | None = None
    reason: str = ""
    is_listed_first: bool = False  # a wagon of several that has no number: "Bo: Ada, Cy"


def _has_another_language(marked: str) -> bool:
    command = next_command(f"{EDGE}{without_bold(marked).strip()}{EDGE}")
    return command is not None and not command.is_english


class Statements:
    def __init__(self, lines: list[Line], names: Names, day: int) -> None:
        self._lines = lines
        self._names = names
        self._day = day
        self._at = 0
        self._other_day = False
        self._columns: shapes.Columns | None = None
        self._chatter: str | None = None  # whose chat message this is, as typed
        self._named: str | None = None  # whom the line before named, as a heading
        self._voters: list[str] = []  # whom the line is known to be about, should it be unclear

    def __iter__(self) -> Iterator[Statement]:
        while self._at < len(self._lines):
            line = self._lines[self._at]
            self._at += 1
            if not self._names.unpacked(line.text).strip(" \t|:,;=_*-–—"):
                continue
            self._voters = []
            try:
                statement = self._read(line)
                if statement and statement.kind != "heading" and self._other_day:
                    raise Unclear(gettext("This is under the heading of another day."))
            except Unclear as unclear:
                voters = [] if self._other_day else self._voters
                statement = Statement("unclear", line.text, voters, reason=str(unclear))
            if statement and not (statement.kind == "heading" and self._other_day):
                yield replace(statement, line=self._names.unpacked(statement.line).strip())

    def _read(self, line: Line) -> Statement | None:
        named = self._named
        self._named = None
        if len(line.text) > _LONGEST_LINE:
            raise Unclear(gettext("This is too long to be a vote, or a line of a count."))
        text = shapes.POST_NUMBER.sub("", line.text).strip()
        if header := shapes.CHAT_HEADER.fullmatch(text):
            self._chatter = header["name"]
            return None
        if header := shapes.QUOTE_HEADER.fullmatch(text):
            self._named = header["name"]
            return None
        if shapes.TIME.search(text):
            self._chatter = None  # it may head a message in a way that we don't know
        title = typed.with_english_phases(text)
        is_dated_count = shapes.COUNT_HEADING.match(title) and shapes.DAY.search(title)
        if (is_dated_count or not self._names.are_in(text)) and self._is_a_heading(title):
            is_count = shapes.COUNT_HEADING.match(title) and not shapes.columns_of(text)
            return Statement("heading", text) if is_count else None
        writer = (line.quotes[-1] if line.quotes else named or self._chatter) or ""
        if writer and (spoken := self._spoken(line, line.marked, writer)):
            if self._signed(line)[0]:
                raise Unclear(gettext("This starts with a name, so it may be another's vote."))
            is_own = not line.quotes and not named
            return spoken if is_own else replace(spoken, kind="copy")
        if line.quotes and self._chatter:
            return None  # a reply quotes what has been read already
        if self._columns and self._columns.delimiter in line.text:
            return self._row(line.text, self._columns)
        try:
            return self._laid_out(line, text, in_a_message=bool(writer))
        except Unclear:
            is_of_a_count = self._names.means_not_voting(text.partition(":")[0])
            is_talk = writer and not (is_of_a_count or _LOOKS_LIKE_VOTES.search(text))
            if is_talk or not self._could_matter(line):
                return None
            raise

    def _could_matter(self, line: Line) -> bool:
        """A count comes with a deadline and the like, which need no flag."""
        text = line.text
        has_the_look = _LOOKS_LIKE_VOTES.search(text) or _SHORT_ROW.fullmatch(text)
        has_a_name = self._names.are_in(text) or self._names.candidates.match(text[:80]).names
        return bool(has_the_look or has_a_name or self._voters or self._readings(line.marked))

    def _is_a_heading(self, text: str) -> bool:
        if columns := shapes.columns_of(text):
            self._columns = columns
            return True
        if not (shapes.COUNT_HEADING.match(text) or shapes.DAY_HEADING.fullmatch(text)):
            return False
        if day := shapes.DAY.search(text):
            self._other_day = int(day[1] or day[2]) != self._day
        return True

    def _laid_out(self, line: Line, text: str, in_a_message: bool) -> Statement | None:
        text = shapes.NOTE.sub("", text).strip(" \t|")
        if self._is_only_a_name(text):
            self._chatter = None
            if not self._next_is_a_vote():
                raise Unclear(gettext("No vote follows this name."))
            self._named = text
            return None
        name, words = self._signed(line)
        if name and (spoken := self._spoken(line, words, name)):
            return spoken
        for shape in shapes.WAGONS:
            if wagon := shape.fullmatch(text):
                return self._wagon(line.text, wagon["target"], wagon["voters"], int(wagon["size"]))
        label, _, listed = text.partition(":")
        if self._names.means_not_voting(label) and not _STARTS_WITH_A_VOTE.match(text):
            return self._wagon(line.text, label, listed, None)
        if in_a_message:
            raise Unclear(gettext("This is in someone's message, so it may be only talk."))
        if wagon := shapes.LED_BY_A_NUMBER.fullmatch(text):
            read = self._wagon(line.text, wagon["target"], wagon["voters"], int(wagon["size"]))
            is_sure = len(read.voters) != 1 or "(" in text
            return replace(read, is_listed_first=True) if is_sure else self._as_pair(read)
        if wagon := shapes.VOTED_BY.fullmatch(text) or shapes.VOTES_FOR.fullmatch(text):
            return self._wagon(line.text, wagon["target"], wagon["voters"], None)
        if spoken := self._told_without_spaces(line, text):
            return spoken
        if told := shapes.TOLD.fullmatch(text):
            return self._told(line.text, told)
        if arrow := shapes.ARROW.fullmatch(text):
            return self._arrow(line.text, arrow["left"], arrow["right"])
        if _STARTS_WITH_A_VOTE.match(text):
            raise Unclear(
                gettext("Whose vote is this? Start the line with their name and a colon.")
            )
        if pair := shapes.PAIR.fullmatch(text):
            return self._pair(line.text, pair["left"], pair["right"])
        raise Unclear(gettext("This isn't a vote, or a line of a count."))

    def _told_without_spaces(self, line: Line, text: str) -> Statement | None:
        gaps = _AFTER_THE_VOTER.finditer(text, 0, _LONGEST_VOTER) if is_unspaced(text) else ()
        ways = [gap for gap in gaps if self._is_only_a_name(text[: gap.start()])]
        if len(ways) != 1:
            return None
        return self._spoken(line, text[ways[0].end() :], text[: ways[0].start()].strip())

    def _is_only_a_name(self, text: str) -> bool:
        """“Player (1)” has the letters of Player1, and is a wagon."""
        return self._names.is_whole(text) and not re.search(r"[(\[]", text)

    def _signed(self, line: Line) -> tuple[str, str]:
        """The name that a line starts with, if any, and the words after it."""
        signed = shapes.SIGNED.fullmatch(shapes.POST_NUMBER.sub("", line.marked.strip()))
        name = without_bold(signed["name"]).strip() if signed else ""
        return (name, signed["words"]) if signed and self._is_only_a_name(name) else ("", "")

    def _arrow(self, line: str, left: str, right: str) -> Statement:
        pointed_at = self._names.split(right)
        if len(pointed_at) > 1 and all(map(self._names.is_whole, pointed_at)):
            return Statement("reversed_arrow", line)
        self._voters = self._players(left)
        return Statement("arrow", line, self._voters, self._names.target(right))

    def _told(self, line: str, told: re.Match[str]) -> Statement:
        self._voters = [self._names.player(told["voter"])]
        if told["un"] and self._names.split(told["old"]):
            self._names.target(told["old"])
        target = told["target"] or told["new"]
        return Statement("move", line, self._voters, target and self._names.target(target))

    def _wagon(self, line: str, target: str, listed: str, size: int | None) -> Statement:
        items = self._names.split(listed)
        runs_on = not items or listed.rstrip().endswith(",")
        while (len(items) < size if size is not None else runs_on) and (more := self._more_names()):
            items += more
        candidate = self._names.target(target)
        voters = [self._names.player(item) for item in items]
        if size is not None and size != len(set(voters)) and (voters or candidate is not None):
            reason = gettext(
                "Its number is {number}, but the voters that it names come to {count}."
            )
            raise Unclear(reason.format(number=size, count=len(voters)))
        return Statement("wagon", line, voters, candidate)

    def _more_names(self) -> list[str]:
        """The next line, if it only lists voters. "Ada (1)" could be a wagon of its own."""
        text = self._lines[self._at].text if self._at < len(self._lines) else ""
        if len(text) > _LONGEST_LINE or any(shape.fullmatch(text) for shape in shapes.WAGONS):
            return []
        items = [] if re.search(r"[:\t|]", text) else self._names.split(text)
        if not items or not all(map(self._names.is_whole, items)):
            return []
        self._at += 1
        return items

    def _pair(self, line: str, left: str, right: str) -> Statement:
        if self._names.is_whole(left) and self._is_no_player(right):
            return Statement("move", line, [self._names.player(left)], self._names.target(right))
        read = self._wagon(line, left, right, None)
        if read.target in (None, NO_LYNCH):
            return replace(read, is_listed_first=read.target == NO_LYNCH)
        return (
            self._as_pair(read)
            if len(read.voters) == 1
            else replace(read, is_listed_first=bool(read.voters))
        )

    def _as_pair(self, wagon: Statement) -> Statement:
        return wagon if wagon.target in (None, NO_LYNCH) else replace(wagon, kind="pair")

    def _is_no_player(self, text: str) -> bool:
        try:
            return self._names.target(text) in (None, NO_LYNCH)
        except Unclear:
            return False

    def _row(self, text: str, columns: shapes.Columns) -> Statement | None:
        cells = columns.cells(text)
        if any(cells[len(columns.roles) :]):
            raise Unclear(gettext("This row has more cells than the heading."))
        filled = [(role, cell) for role, cell in zip(columns.roles, cells, strict=False) if cell]
        row = dict(filled)
        if "day" in row and re.sub(r"\D", "", row["day"]) != str(self._day):
            raise Unclear(gettext("This row is for another day."))
        for role, cell in filled:
            if role == "other" and shapes.TAKEN_BACK.search(cell):
                reason = gettext("This row also says “{words}”.")
                raise Unclear(reason.format(words=self._names.unpacked(cell)))
        if "voters" not in row and "size" not in row:
            raise Unclear(gettext("This row names no voter."))
        target = shapes.NOTE.sub("", row.get("target", ""))
        if size := re.match(r"\d{1,3}", row.get("size", "")):
            return self._wagon(text, target, row.get("voters", ""), int(size[0]))
        self._voters = self._players(row.get("voters", ""))
        return Statement("copy", text, self._voters, self._names.target(target or "no vote"))

    def _players(self, text: str) -> list[str]:
        return [self._names.player(item) for item in self._names.split(text) or [""]]

    def _spoken(self, line: Line, marked: str, writer: str) -> Statement | None:
        """The last vote in a player's own words, read as the thread would read it."""
        readings = self._readings(marked)
        if not readings:
            return None
        if len(line.quotes) > 1 or (line.is_hidden and line.marked == marked):
            raise Unclear(gettext("This is in a quote, a spoiler or code, so it may not count."))
        self._voters = [self._names.player(writer)]
        if why := next((each.why for each in readings if each.kind == "unclear"), ""):
            raise Unclear(why)
        last = readings[-1]
        target = NO_LYNCH if last.kind == "no_lynch" else last.target
        said = f"{writer}: {without_bold(marked).strip()}"
        return Statement("move", said, self._voters, target)

    def _readings(self, marked: str) -> list[Reading]:
        """Copying from a page loses the bold, so a line with none is read as all bold."""
        if not (_VOTE.search(marked) or _has_another_language(marked)):
            return []
        if not 0 <= marked.find(BOLD) < marked.rfind(END_BOLD):
            marked = BOLD + without_bold(marked).strip() + END_BOLD
        post = self._names.unpacked(escape(marked), as_markup=True)
        post = post.replace(BOLD, "[b]").replace(END_BOLD, "[/b]")
        return read_among(post, self._names.candidates)

    def _next_is_a_vote(self) -> bool:
        following = self._lines[self._at : self._at + 1]
        return any(_STARTS_WITH_A_VOTE.match(line.text) for line in following)
