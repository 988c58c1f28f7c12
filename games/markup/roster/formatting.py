"""Taking off BBCode, Markdown and HTML. Brackets and underscores that are part of a name stay.

What the formatting said about the list is kept, as the marks below. Every pattern is bounded.
"""

import html
import re
from collections.abc import Callable

from games.markup.pasted_choices.lines import tidied

STRUCK = "\x02"
UNSTRUCK = "\x03"
BOX = "\x04"  # starts the line that is the title of a spoiler or an area
BOX_END = "\x05"
SEAM = "\u2009"  # a space at which the style changes, so perhaps the end of a name
_STYLE = "\x06"

_STYLES = (
    "b|i|u|colou?r|size|font|url|center|left|right|align|indent|quote|code|highlight|table|sub|sup"
)
_BOXES = "spoiler|area|details|fieldset|hide|box|collapse"
_VALUE = r"(?:[= ][^\]\n]{0,200})?"
_OPENING = r"\[(?:b|i|u|center|(?:size|colou?r|font)=[^\]\n]{1,30})\]"
_SET_AS_A_TITLE = re.compile(
    rf"^(?:{_OPENING}){{0,4}}\[(?:u|size=(?:[4-7]|1[2-9]\d|2\d\d))\](?:{_OPENING}){{0,4}}"
    r"[^\[\n\d][^\[\n:]{0,60}(?:\[/\w+\]){1,8} ?$",
    re.IGNORECASE | re.MULTILINE,
)
_CLOSING_TAG = re.compile(r"\[/(\w{1,20})\]")
_TAG = re.compile(rf"\[/?(\w{{1,20}}){_VALUE}\]")
_TITLED_BOX = re.compile(rf"\[(/?)(?:{_BOXES})(?:=([^\]\n]{{0,200}}))?\]", re.IGNORECASE)


def _struck(found: re.Match[str]) -> str:
    words = found[1].replace("\u0336", "")
    return "\n".join(STRUCK + line + UNSTRUCK if line.strip() else "" for line in words.split("\n"))


_Rewrite = tuple[str, str | Callable[[re.Match[str]], str]]
# In order: each pattern, and what takes its place.
_WRITTEN: tuple[_Rewrite, ...] = (
    (r"&(?:[a-z]{2,6}|#\d{2,5}|#x[\da-f]{2,4});", lambda entity: html.unescape(entity[0])),
    (r"<(/?)(b|i|u|s|strike|del|li|ol|ul|table|t[rdh]|h[1-6])(?: [^<>\n]{0,200})?>", r"[\1\2]"),
    (r"</?(?:em|strong|a|span|font)(?: [^<>\n]{0,300})?>", _STYLE),
    (r"<(?:br ?/?|/p|/div)>\n?|\[br\]\n?", "\n"),
    (r"</?(?:p|div|tbody|thead)(?: [^<>\n]{0,200})?>", ""),
    (rf"\[(img|hr|tab|anchor|countdown){_VALUE}\](?:[^\[\n]{{0,300}}\[/\1\])?", ""),
    (r"\s?\[(?:\*|li)\]\s?", "\n- "),
    (r"\[/(?:t[dh]|cell)\]\s*\[(?:t[dh]|cell)\b[^\]\n]{0,60}\]", "\t"),
    (r"\s?\[(?:tr|row)\]\s?", "\n"),
    (rf"\[/?(?:list|ol|ul|olist){_VALUE}\]", "\n"),
    (r"\[/?(?:t[dh]|cell)\]|\[/(?:tr|row|\*|li)\]", ""),
    (rf"@?\[(?:user|mention){_VALUE}\]@?", "@"),
    (r"\[/(?:user|mention)\]", _STYLE),
    (r"\[(?:h[1-6]|heading)(?:=\d)?\]", "# "),
    (r"\[/(?:h[1-6]|heading)\]", "\n"),
    (r"\[(/?)(?:strike|del|strikethrough)\]", r"[\1s]"),
    (r"\[s\]((?:(?!\[s\])[\s\S]){0,2000}?)\[/s\]", _struck),
    (r"(?<!~)~~([^~]{1,300})~~", _struck),
    (r"((?:.\u0336)+)", _struck),
    (r"\|\|([^|\n]{1,200})\|\|", r"(\1)"),
    (r"\[((?:[^\[\]\n]|\[\w{1,20}\]){1,60})\]\(<?(?:https?:/)?/[^)\n]{1,200}\)", r"\1" + _STYLE),
    (rf"\[/?(?:{_STYLES}){_VALUE}\]", _STYLE),
    (r"(?<![\w*\\])(\*{1,3}|__|`)(?=[^\s*,])([^\n]{1,200}?)(?<=[^\s\\])\1(?!\w)", "\x06\\2\x06"),
    (r"^ {0,8}(?:>>>|>|-#) ", ""),
)
_REWRITES = [(re.compile(pattern, re.I | re.MULTILINE), new) for pattern, new in _WRITTEN]


def plain_lines(pasted: str) -> list[str]:
    text = tidied(pasted)
    if 3 * len(_SET_AS_A_TITLE.findall(text)) < text.count("\n"):
        text = _SET_AS_A_TITLE.sub(r"# \g<0>", text)
    # Twice, for one style inside another.
    for pattern, replacement in _REWRITES * 2:
        text = pattern.sub(replacement, text)
    text = _without_other_tags(_with_boxes(text))
    text = re.sub(r"\\([_*.~()\[\]-])", r"\1", text)
    return [_row_with_tabs(_spaced(line)) for line in text.split("\n")]


def _with_boxes(text: str) -> str:
    """A box with a title heads what is in it. One with none is only a style."""
    titled: list[bool] = []

    def mark(tag: re.Match[str]) -> str:
        if tag[1]:
            return f"\n{BOX_END}\n" if titled and titled.pop() else _STYLE
        title = (tag[2] or "").strip("\"' ")
        titled.append(bool(title))
        return f"\n{BOX}{title}\n" if title else _STYLE

    return _TITLED_BOX.sub(mark, text)


def _without_other_tags(text: str) -> str:
    """Each forum has tags of its own. Unlike a clan's, they are closed."""
    closed = {name.lower() for name in _CLOSING_TAG.findall(text)} - {"s", "in", "out"}
    return _TAG.sub(lambda tag: _STYLE if tag[1].lower() in closed else tag[0], text)


def _spaced(line: str) -> str:
    line = re.sub(r"[^\S\t]", " ", line)
    line = re.sub(rf"(?<=\w)[ {_STYLE}]+(?=\w)", _gap_between_words, line)
    return re.sub(" +", " ", line.replace(_STYLE, "")).strip(" ")


def _gap_between_words(gap: re.Match[str]) -> str:
    if _STYLE in gap[0]:
        return SEAM if " " in gap[0] else ""
    return "\t" if len(gap[0]) > 2 else " "  # columns may be lined up with spaces


def _row_with_tabs(line: str) -> str:
    is_markdown_row = line.startswith("|") and line.endswith("|") and line.count("|") > 2
    return line[1:-1].replace("|", "\t") if is_markdown_row else line
