"""Finding the name in one item of a list, among its notes and the names that it replaced."""

import re

from games.markup.folding import UNSPACED
from games.markup.roster import notes
from games.markup.roster.entries import Entry, Reason
from games.markup.roster.formatting import SEAM, STRUCK, UNSTRUCK

_LONGEST = 400
_MOST_WORDS = 6
QUOTED = re.compile(r'["“](.+)["”]')
_STRUCK = re.compile(f"@?{STRUCK}([^{STRUCK}{UNSTRUCK}]*){UNSTRUCK}")
_ARROW = r"(?:[-=]{1,3}>|[→⇒➡➜]\ufe0f?|\s>{1,2}\s)"
_REPLACED_BY = re.compile(
    r"\b(?:replaced|subbed|repl?\.?)(?:\s(?:out|on|in|day|night|[dn]?\d+)){0,4}\s(?:by|with)\b:?"
    rf"|\b(?:subbed|replaced)\sout\sfor\b|\((?:now\s(?=(?-i:[A-Z@]))|{_ARROW})",
    re.IGNORECASE,
)
_WHEN = re.compile(r"\s(?:(?:on|in|at|as\sof)\s)?(?:day|night|post|[dn#])\s?\d+\b.*", re.I)
_BRACKETS = re.compile(
    r"\((?:[^()]|\([^()]*\))*(?:\)|$)|\[[^\[\]]*\]|\{[^{}]*\}|（[^（）]*）|<(?!@)[^<>-]*>"
    r"|(?<!\w):[a-z_]+:"
)
_BREAK = re.compile(
    rf"(?P<dash>\s[-–—~=|•·]{{1,2}}\s|\s?[—\t]\s?|(?<=\w)-\s|\s(?=@)|\s//\s)"
    rf"|(?P<soft>:\s|{SEAM}|\s-(?=\w))|(?P<comma>[,;]\s?)|\s|(?<=\w)-|(?=/in\b)"
)
_DATE = re.compile(r"\d:\d\d|\d{4}-\d\d-")
_STILL_MIXED = re.compile(
    rf"[{STRUCK}{UNSTRUCK}]|\[/?s\]|~~|\*\*|\[/|\S\s?/\s?[\w@]|\s\+\s?[\w@]|\w\?$"
    r"|^\w+\s?[\^~°]+$"  # a mod's own mark, or a flourish of the name's
    rf"|^(?:[{UNSPACED}]{{2,}}[ ・]){{2,}}[{UNSPACED}]{{2,}}$"  # one long name, or several
)


class _Unclear(Exception):
    pass


def read_item(text: str) -> list[Entry]:
    """At most one name, and all that was taken off it."""
    text = text.strip(" ,;\t")
    if quoted := QUOTED.fullmatch(text):
        return [Entry(quoted[1].replace('""', '"'))]
    if notes.EMPTY_SEAT.fullmatch(text[:_LONGEST]):
        return [Entry(text, Reason.EMPTY_SEAT)]
    try:
        return _Item().read(text)
    except _Unclear:
        return [Entry(text, Reason.UNCLEAR)]


class _Item:
    def __init__(self) -> None:
        self._earlier: list[Entry] = []  # who held the seat before
        self._notes: list[str] = []

    def read(self, text: str) -> list[Entry]:
        if len(text) > _LONGEST or text.lower().startswith("reserved for"):
            raise _Unclear
        name = self._without_struck(text)
        name = self._successor(name)
        name = self._without_brackets(name)
        name = self._after_arrows(name)
        name = self._without_marks(self._before_notes(self._without_marks(name)))
        taken_off = [*self._earlier, *(Entry(note, Reason.NOTE) for note in self._notes)]
        if not name:
            return taken_off
        if notes.EMPTY_SEAT.fullmatch(name):
            return [*taken_off, Entry(name, Reason.EMPTY_SEAT)]
        if any(map(notes.NOT_PLAYING.fullmatch, self._notes)):
            return [Entry(text, Reason.NOT_PLAYING)]
        may_not_play = not self._earlier and any(map(notes.MAY_NOT_PLAY.fullmatch, self._notes))
        is_no_name = _DATE.search(name) or len(name.split()) > _MOST_WORDS
        if may_not_play or is_no_name or _STILL_MIXED.search(name):
            raise _Unclear
        return [Entry(name), *taken_off]

    def _without_struck(self, text: str) -> str:
        self._earlier += [Entry(name, Reason.STRUCK_OUT) for name in _STRUCK.findall(text)]
        if not self._earlier:
            return text
        rest = _closed_up(_STRUCK.sub(SEAM, text))
        if not text.lstrip("@").startswith(STRUCK):
            return rest.rstrip(f"/,{SEAM} ")
        words = rest.lstrip(f"-–—:,/|=>→⇒➡*{SEAM} ")
        is_set_apart = rest.startswith(tuple("-–—:,")) and not re.match(_ARROW, rest)
        is_remark = is_set_apart and (notes.LIKELY.search(words) or re.match(r"[a-z]+ ", words))
        if _REPLACED_BY.search(words):
            return words
        # "Mason" may be the struck-out player's role, or their successor. So may "(Kit)".
        is_bracketed = _BRACKETS.fullmatch(words) and not notes.LIKELY.match(words[1:])
        if is_bracketed or re.match(r"repl\w+:?\s@?[A-Z][a-z]+$", words, re.IGNORECASE):
            raise _Unclear
        if is_remark or notes.SURE.match(words):
            self._notes.append(words)
            return ""
        if notes.LIKELY.fullmatch(words):
            raise _Unclear
        return words.removeprefix("now ")

    def _successor(self, text: str) -> str:
        """Who is left after "Zed (replaced by Ada)"."""
        *earlier, last = _REPLACED_BY.split(text)
        if not earlier:
            return text
        if re.search(r"replac|\brep\b", earlier[0], re.IGNORECASE):
            raise _Unclear
        self._note_replaced(earlier)
        if re.match(r"[^(\[]*[)\]]", last):
            last = re.sub(r"[)\]]", SEAM, last, count=1)
        return _WHEN.sub("", last).strip()

    def _after_arrows(self, text: str) -> str:
        names = re.split(_ARROW, text)
        while len(names) > 1 and notes.LIKELY.match(names[-1].strip()):
            note = names.pop().strip()
            if not notes.SURE.match(note) and not notes.LIKELY.fullmatch(note):
                raise _Unclear
            self._notes.append(note)
        self._note_replaced(names[:-1])
        return names[-1].strip()

    def _note_replaced(self, names: list[str]) -> None:
        bare = (name.strip(f" ([,-–—{SEAM}") for name in names)
        self._earlier += [Entry(name, Reason.REPLACED) for name in bare if name]

    def _without_brackets(self, text: str) -> str:
        def take(found: re.Match[str]) -> str:
            before = text[: found.start()]
            words = found[0][1:].rstrip(")]}>）").strip()
            is_known = notes.LIKELY.match(words) or notes.NOT_PLAYING.fullmatch(words)
            follows_a_name = re.search(r"\w", before) and (
                before[-1].isspace() or found[0][0] in "(（"
            )
            if not (is_known or follows_a_name or self._earlier):
                return found[0]
            self._notes.append(found[0])
            return SEAM

        return _closed_up(_BRACKETS.sub(take, text))

    def _without_marks(self, text: str) -> str:
        text = re.sub(r"^/in\b:?|(?<=[a-z]{3})\.$|^(\w.*)\s[-–—:]$", r"\1", text).strip()
        name = text.strip(f"{notes.MARKS}{SEAM} ,")
        if marks := "".join(text.split(name, 1) if name else text).strip(f"{SEAM} ,"):
            self._notes.append(marks)
        return name.removeprefix("@").strip()

    def _before_notes(self, text: str) -> str:
        for gap in _BREAK.finditer(text):
            name = text[: gap.start()]
            rest = text[gap.end() :]
            if name and rest and _ends_the_name(gap, name, rest):
                self._notes.append(rest)
                return name
        return text


def _closed_up(text: str) -> str:
    """Where something was cut out."""
    return re.sub(r"\s{2,}", SEAM, text).replace(f"{SEAM},", ",").strip()


def _ends_the_name(gap: re.Match[str], name: str, rest: str) -> bool:
    if notes.SURE.match(rest) or rest.startswith(("<-", "←")):
        return name.lower() not in ("the", "a", "not")
    if not gap.lastgroup:
        return name[-1] in notes.MARKS or rest[0] in notes.MARKS
    if notes.LIKELY.match(rest) or notes.NOT_PLAYING.fullmatch(rest) or rest[0] in notes.MARKS:
        return True
    if gap["comma"]:
        return bool(notes.SURE.search(rest))
    # "Kirk - Ada" may be a part and its player, either way round.
    is_another_name = re.fullmatch(r"[A-Z]\w*(?:\s[A-Z]\w*)?", rest)
    if gap["soft"] or is_another_name:
        raise _Unclear
    return True
