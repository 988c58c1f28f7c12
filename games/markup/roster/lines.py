"""A list's lines without their numbers and bullets, and a line's items."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from games.markup import typed
from games.markup.roster import notes
from games.markup.roster.formatting import STRUCK, UNSTRUCK
from games.markup.roster.headings import chat_author
from games.markup.roster.items import QUOTED

# A marker needs its punctuation, which "2Pac", "50 Cent" and "3.14" lack.
_MARKER = re.compile(
    r"(?:(?:[(（\[#]|(?i:player|seat|slot)\s#?)?(\d{1,3})"
    r"(?:\.?[)）\]]|[.:．：、](?!\d)|[号號番][\s:：]|\.?[ºª°]\.?(?=\s)|\s?[-–—](?=\s|$))"
    r"|#(\d{1,3})(?=\s)|(\d+)\ufe0f?\u20e3|[a-zA-Z]\)(?=\s)|[-*+–—](?=\s|$)|\[[ xX]\](?=\s)"
    r"|[(（]?[一二三四五六七八九十]{1,3}[、.．)）]"
    r"|\[\d\d?:\d\d[^\]]{0,8}\]|(?:SE|IC):|[①-⑳・•◦▪‣·●○■□☐→►▶➤»🔟🔹🔸]\ufe0f?)"
    r"\s*(?:\[[ xX]\] |[-–—] (?!.*-$))?"
)
_LOOSE_MARKER = re.compile(r"(?:(\d{1,3})(?:\s|$|[.-](?=\w))|[-*](?=\w))")
_NEXT_NUMBER = re.compile(
    r"\([^()]{0,200}\)|\b(?i:day|night)\s\d|"
    r"(?P<gap>(?:[,;，、]?\s|[，、])(?=\d{1,3}[.)．）、](?:\s\S|[^\d\s])))"
)
_SIGNS_UP = re.compile(r"\W*(?:i['’]?m |count me |/?pre-?)?in\W*|/in\b.*", re.IGNORECASE)
_PIECE = re.compile(
    rf'(?<![^\s,;])"[^"]{{1,100}}"|\([^()]{{0,200}}\)|\[[^\[\]]{{0,200}}\]'
    r"|（[^（）]{0,200}）"
    rf"|{STRUCK}[^{STRUCK}{UNSTRUCK}]*{UNSTRUCK}"
    r"|(?P<gap>[,;，、；\t]|\s[|•·/]\s|(?<=>)\s?(?=<@))|(?P<mention>\s(?:(?:and|&)\s)?(?=@))"
)
_LAST_JOIN = re.compile(
    rf"(?:(?:^|\s)(?:and|&)|\s{typed.source('names.and')})\s(?![^()]{{0,200}}\))"
)
_SUFFIX = re.compile(r"(?:Jr|Sr)\.?|II|III")
_LEADS_ON = re.compile(r"(?:replac\w+|rep\.?|by|for|of|[>→+/-])$", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    text: str
    is_marked: bool = False  # by a number, a bullet or a table's cell, so it is one item
    number: int | None = None

    @cached_property
    def items(self) -> list[str]:
        return [self.text] if self.is_marked else items_of(self.text)

    @cached_property
    def is_remark(self) -> bool:
        if self.number is not None or QUOTED.fullmatch(self.text):
            return False
        first, *others = self.items or [""]
        words = re.split(r"\s[-–—]\s|[(\[]", first)[0].split()
        is_sentence = len(words) > 5 and not others and not _has_notes(first)
        is_aside = self.text.startswith("(") and self.text.endswith(".)")
        return bool(is_sentence or is_aside or notes.REMARK.search(" ".join(words)))


def lines_of(texts: list[str]) -> list[Line]:
    items = [item.strip() for text in _sign_ups(texts) for item in _numbered_items(text)]
    is_loose = _has_loose_markers(items)
    lines = [line_of(item, is_loose) for item in items]
    marked = [line for line in lines if line.is_marked]
    if any(line.text for line in marked):
        return lines
    # Copied from a page, each number may be on a line above its name.
    return [
        Line(line.text, True, above.number) if above.is_marked else line
        for above, line in pairwise([Line(""), *lines])
        if not line.is_marked
    ]


def line_of(text: str, is_loose: bool = False) -> Line:
    struck = STRUCK if text.startswith(STRUCK) else ""
    bare = text.removeprefix(STRUCK)
    marker = _MARKER.match(bare) or (_LOOSE_MARKER.match(bare) if is_loose else None)
    if marker is None:
        return Line(text)
    number = next(filter(None, marker.groups()), "")
    return Line(struck + bare[marker.end() :], True, int(number[:3]) if number else None)


def _has_loose_markers(texts: list[str]) -> bool:
    """A bare number or a tight dash is a marker only where the whole list is written so."""
    loose = [found for text in texts if (found := _LOOSE_MARKER.match(text))]
    numbers = [int(found[1]) for found in loose if found[1]]
    return len(loose) >= 3 and all(b in (1, a + 1) for a, b in pairwise(numbers))


def _numbered_items(text: str) -> list[str]:
    if not re.match(r"\d{1,3}[.)．）、]", text):
        return [text]
    gaps = [gap.span() for gap in _NEXT_NUMBER.finditer(text) if gap["gap"]]
    return _between(gaps, text)


def _between(gaps: list[tuple[int, int]], text: str) -> list[str]:
    edges = [(0, 0), *gaps, (len(text), len(text))]
    pieces = (text[start:end].strip() for (_, start), (end, _) in pairwise(edges))
    return list(filter(None, pieces))


def _sign_ups(texts: list[str]) -> list[str]:
    """In a chat where people say "/in", each message becomes its writer's name and a note."""
    said = [text for text in texts if text]
    if not any(chat_author(a) and _SIGNS_UP.fullmatch(b) for a, b in pairwise(said)):
        return texts
    author = None
    items = []
    for text in said:
        if writer := chat_author(text):
            author = writer
        elif author and _SIGNS_UP.fullmatch(text):
            items.append(f"- {author} ({text})")
        else:
            items += ["", f"{author or ''}: {text}", ""]
    return items


def items_of(text: str) -> list[str]:
    """Split at commas and their kin, but not inside brackets, quotes or a struck-out name."""
    gaps = [
        gap.span()
        for gap in _PIECE.finditer(text)
        if gap["gap"] or (gap["mention"] and _starts_an_item(text, gap.start()))
    ]
    pieces = _between(gaps, text)
    if 1 < len(pieces) <= 4 and _has_only_notes(pieces[1:]):
        return [", ".join(pieces)]  # "Ada, Town Cop, killed Night 1"
    items: list[list[str]] = []
    for piece in pieces:
        if items and (_SUFFIX.fullmatch(piece) or notes.SURE.match(piece)):
            items[-1].append(piece)
        else:
            items.append([piece])
    names = [", ".join(item) for item in items]
    if len(names) > 1:
        # The end of a sentence: "Ada, Bo and Cy." Initials and "Jr." keep their full stops.
        last = re.sub(r"(?<=\w\w)(?<![JS]r)\.$|。$", "", names.pop())
        names += _LAST_JOIN.split(last, maxsplit=1)
    return list(filter(None, names))


def _has_notes(item: str) -> bool:
    return bool(notes.SURE.search(item) or re.search(f"[{STRUCK}>→]", item))


def _has_only_notes(pieces: list[str]) -> bool:
    if len(pieces) == 1 and notes.NOT_PLAYING.fullmatch(pieces[0]):
        return True
    return any(map(notes.SURE.match, pieces)) and all(map(notes.LIKELY.match, pieces))


def _starts_an_item(text: str, at: int) -> bool:
    return text.startswith("@") and not _LEADS_ON.search(text[max(0, at - 12) : at])
