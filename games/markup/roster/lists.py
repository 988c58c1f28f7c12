"""Telling the list of players from the other lists, the headings and the remarks round it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from games.markup import typed
from games.markup.roster import notes
from games.markup.roster.entries import Entry, Reason
from games.markup.roster.formatting import BOX, BOX_END, SEAM, STRUCK, UNSTRUCK, plain_lines
from games.markup.roster.headings import Section, labelled, section_of
from games.markup.roster.items import read_item
from games.markup.roster.lines import Line, items_of, lines_of
from games.markup.roster.tables import names_column

_A_LIST = 3  # fewer items may be anything
_LONGEST_NAME = 30
_LEFT_OUT = {
    Section.OTHERS: Reason.NOT_PLAYING,
    Section.DEAD: Reason.DEAD,
    Section.ASIDE: Reason.OUTSIDE_THE_LIST,
}
_LABEL = re.compile(r"(.{1,60}?)([:：]\s?|\s[-–—]\s|(?<=\sby)\s)(.+)")
_TITLE_WORD = re.compile(r"\b(?:game|mafia|players|list|roster|sign-?ups?|night|round)\b", re.I)
_TITLE = re.compile(
    r"[^,]{1,60} (?:mafia|game|sign-?ups)\W{0,3}|(?:mini|micro|newbie|open|game) [^,]{0,12}\d+:.*"
    r"|[^,]{1,60} [(\[](?:\d+/)?(?:\d\d|[5-9])[)\]]",
    re.IGNORECASE,
)
_PUNCTUATED = re.compile(r"[.!?:)。！？：）]$|^\W|://")
# "小红和张伟" ends a list with two names, and "佐藤和歌子" with one.
_TWO = typed.pattern("names.and", shape="[\u3400-\u9fff]{2,}{}[\u3400-\u9fff]{2,}")
_SHOWN = str.maketrans({SEAM: " ", STRUCK: None, UNSTRUCK: None, BOX: None})


@dataclass
class _Part:
    """A heading, or the top of the paste, and the runs of like lines under it."""

    section: Section
    heading: Entry | None = None
    blocks: list[list[Line]] = field(default_factory=list)


def read_entries(pasted: str) -> list[Entry]:
    texts = plain_lines(pasted)
    lines, left_out = names_column(texts) or (lines_of(texts), [])
    entries = [*left_out, *_read(_parts(lines))]
    return [replace(entry, text=entry.text.translate(_SHOWN).strip()) for entry in entries]


def as_pasted(names: list[str]) -> str:
    """Text that is read as these names, whatever they look like."""
    plain = "\n".join(names)
    if read_entries(plain) == list(map(Entry, names)):
        return plain
    doubled = (name.replace('"', '""') for name in names)
    return "\n".join(f'{number}. "{name}"' for number, name in enumerate(doubled, 1))


def _parts(lines: list[Line]) -> list[_Part]:
    parts = [_Part(Section.UNKNOWN)]
    outside_boxes: list[Section] = []
    items_so_far = 0
    after_gap = False
    last = Line("")  # the block's last marked line, if it has one
    for line in _single_spaced(lines):
        section = parts[-1].section
        if line.text == BOX_END:
            parts.append(_Part(outside_boxes.pop() if outside_boxes else section))
        elif not _has_words(line):
            after_gap = not line.is_marked
        elif headed := _heading(line):
            if line.text.startswith(BOX):
                outside_boxes.append(section)
            parts.append(_Part(headed, Entry(line.text, Reason.HEADING)))
        elif (
            len(parts) == 1
            and not parts[0].blocks
            and not line.is_marked
            and _TITLE.fullmatch(line.text)
        ):
            parts.append(_Part(section, Entry(line.text, Reason.HEADING)))
        elif label := _label(line):
            parts.append(label)
            # "Mod: Morgan" says nothing of a list below, but "Backups: Zed" may run on.
            if label.section is not Section.PLAYERS and (items_so_far < _A_LIST or line.is_marked):
                parts.append(_Part(section))
        else:
            blocks = parts[-1].blocks
            if not blocks or not _goes_on(last, line, after_gap):
                blocks.append([])
            if line.is_marked or not blocks[-1]:
                last = line
            blocks[-1].append(line)
            items_so_far += section not in _LEFT_OUT
            after_gap = False
    return parts


def _single_spaced(lines: list[Line]) -> list[Line]:
    """A gap says nothing where there is one after every line."""
    filled = [line for line in lines if line.text or line.is_marked]
    tight = sum(bool(a.text and b.text) for a, b in pairwise(lines))
    return filled if len(filled) > _A_LIST and tight == 0 else lines


def _has_words(line: Line) -> bool:
    """A rule of dashes has none. A name of emoji does, so that it is refused and not lost."""
    return bool(line.text.strip(f'-=_*~#|.,;:—–─━═"\t {STRUCK}{UNSTRUCK}'))


def _heading(line: Line) -> Section | None:
    if line.is_marked:
        return labelled(line.text) if line.text.endswith((":", "：")) else None
    return section_of(line.text)


def _label(line: Line) -> _Part | None:
    """A heading with its names on the same line."""
    found = _LABEL.fullmatch(line.text)
    if found is None:
        return None
    label, mark, rest = found.groups()
    mark = mark.replace("：", ":")
    section = labelled(label + mark.strip(" -–—"))
    if section is Section.PLAYERS and rest.strip("()[]/ 0123456789"):
        is_names = not line.is_marked
    elif section is Section.PLAYERS or (section and (":" in mark or not line.is_marked)):
        return _Part(section, Entry(line.text, _LEFT_OUT.get(section, Reason.HEADING)))
    else:
        is_one_label = ":" in mark and not line.is_marked and len(items_of(label)) == 1
        is_names = is_one_label and len(items_of(rest)) >= _A_LIST
    heading = Entry(label, Reason.HEADING)
    if not is_names:
        return None
    lines = lines_of([rest])  # none, in "Players: 1."
    return _Part(section or Section.UNKNOWN, heading, [lines] if lines else [])


def _goes_on(last: Line, line: Line, after_gap: bool) -> bool:
    if last.number is not None and line.number is not None:
        return line.number > last.number or (line.number == last.number and not after_gap)
    if after_gap:
        return False
    # A latecomer may be typed straight under a pasted list.
    return not line.is_marked or (last.is_marked and last.number == line.number)


def _size(block: list[Line]) -> int:
    return sum(len(line.items) for line in block if not line.is_remark)


def _judged(parts: list[_Part]) -> Iterator[tuple[_Part, list[Line], Reason | None]]:
    """Each block, and why it isn't of the list, as far as the headings show."""
    titled = [
        at for at, part in enumerate(parts) if part.section is Section.PLAYERS and part.blocks
    ]
    seen = 0
    last_number = 0
    for at, part in enumerate(parts):
        yield part, [], None
        is_above_the_list = bool(titled) and at < titled[0]
        for place, block in enumerate(part.blocks):
            reason = _LEFT_OUT.get(part.section)
            is_headed = part.heading is not None and part.heading.left_out is Reason.HEADING
            counts_on = last_number > 0 and block[0].number == last_number + 1
            if reason and not is_headed and counts_on:
                reason = None
            elif reason and seen < _A_LIST and not titled:
                # A heading such as "Co-mod:" may have nobody under it but the players.
                is_long = part.section is Section.OTHERS and _size(block) > _A_LIST
                reason = None if is_long or (place and reason is not Reason.DEAD) else reason
            elif part.section is Section.UNKNOWN and is_above_the_list:
                reason = _above_the_list(block)
            elif part.section is Section.UNKNOWN and is_headed and seen > _A_LIST:
                reason = None if counts_on else Reason.UNCLEAR
            if reason is None:
                seen += _size(block)
                last_number = max(line.number or 0 for line in block) or last_number
            yield part, block, reason


def _above_the_list(block: list[Line]) -> Reason | None:
    """It may be the whole list, of which the titled one is those who are left."""
    if len(block) <= _A_LIST:
        return Reason.OUTSIDE_THE_LIST
    return None if block[0].number else Reason.UNCLEAR


def _rank(line: Line) -> int:
    """A numbered list beats bullets, and bullets beat bare lines."""
    return line.is_marked + (line.number is not None)


def _read(parts: list[_Part]) -> Iterator[Entry]:
    judged = list(_judged(parts))
    listed = [block for _, block, reason in judged if block and reason is None]
    ranks = Counter(_rank(line) for block in listed for line in block if not line.is_remark)
    best = max((rank for rank in ranks if ranks[rank] >= _A_LIST), default=0)
    longest = max(map(_size, listed), default=0)
    read: list[tuple[_Part, str, list[Entry]]] = []
    for part, block, reason in judged:
        if not block and part.heading:
            read.append((part, "", [part.heading]))
        if block and reason in (None, Reason.UNCLEAR):
            is_titled = part.section is Section.PLAYERS and block is part.blocks[0]
            has_own_title = is_titled and max(map(len, part.blocks)) == len(block)
            if _rank(block[0]) < best and not has_own_title:
                reason = Reason.OUTSIDE_THE_LIST
            elif not best and _size(block) == 1 and longest >= _A_LIST and not is_titled:
                reason = reason or _of_a_lone_line(block[0])
        read += [(part, item, entries) for item, entries in _read_block(block, reason)]
    return _told_apart(read)


def _read_block(block: list[Line], reason: Reason | None) -> Iterator[tuple[str, list[Entry]]]:
    last_numbered = max((at for at, line in enumerate(block) if line.number), default=0)
    size = _size(block)
    for at, line in enumerate(block):
        if reason in (None, Reason.UNCLEAR) and line.is_remark:
            is_an_item = _may_hold_a_name(block, at, size)
            yield "", [Entry(line.text, Reason.UNCLEAR if is_an_item else Reason.OUTSIDE_THE_LIST)]
        elif reason:
            yield "", [Entry(line.text, reason)]
        else:
            for item in line.items:
                entries = read_item(item)
                is_stray = at < last_numbered and not line.is_marked
                may_be_two = len(line.items) > 1 and item == line.items[-1] and _TWO.fullmatch(item)
                if (is_stray or may_be_two) and not all(entry.left_out for entry in entries):
                    entries = [Entry(item, Reason.UNCLEAR)]
                yield item, entries


def _may_hold_a_name(block: list[Line], at: int, size: int) -> bool:
    """Among the list's own items, what reads as a remark may be a long name, or start with one."""
    line = block[at]
    if line.is_marked and size >= _A_LIST and not notes.REMARK.search(line.text):
        return True
    is_like_the_rest = len(block) >= _A_LIST and line.is_marked == block[0].is_marked
    if not is_like_the_rest or _PUNCTUATED.search(line.text):
        return False
    is_inside = 0 < at < len(block) - 1
    could_be_all_name = len(line.text) <= _LONGEST_NAME or size < _A_LIST
    return is_inside or (could_be_all_name and not notes.REMARK.search(line.text))


def _of_a_lone_line(line: Line) -> Reason | None:
    if _TITLE_WORD.search(line.text):
        return Reason.HEADING
    names = [entry.text for entry in read_item(line.text) if not entry.left_out]
    return Reason.UNCLEAR if any(" " in name for name in names) else None


def _told_apart(read: list[tuple[_Part, str, list[Entry]]]) -> Iterator[Entry]:
    """A second list may repeat the first. In one list, a note may tell two Sams apart."""
    counts = Counter((id(part), entries[0]) for part, _, entries in read if entries)
    first_listed: dict[str, _Part] = {}
    for part, item, entries in read:
        if not entries or entries[0].left_out:
            yield from entries
            continue
        name, *others = entries
        if first_listed.setdefault(name.text, part) is not part and part.section is Section.PLAYERS:
            yield Entry(name.text, Reason.REPEATED)
        elif counts[id(part), name] > 1 and _is_nickname(others):
            yield Entry(item.removeprefix("@"))
        else:
            yield from entries


def _is_nickname(taken_off: list[Entry]) -> bool:
    if len(taken_off) != 1 or not taken_off[0].text.startswith("("):
        return False
    return not notes.LIKELY.match(taken_off[0].text[1:])
