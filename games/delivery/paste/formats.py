"""How each kind of place writes bold, lists and links, and keeps text from being markup."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby, zip_longest
from urllib.parse import quote

from django.utils.translation import gettext

from games import markup
from games.delivery.paste.blocks import Line, Mark, Span

_GAP = "\N{ZERO WIDTH SPACE}"
# Other forums' BBCode knows no backslash, so markup in a name becomes its full-width twin.
_FULL_WIDTH = str.maketrans("[*_`~|>#\\", "［＊＿｀～｜＞＃＼")
# Pasted back here, these twins would be markup again.
_WIDE_MARKUP = re.compile(r"(?<=＊)(?=＊)|(?<=［)(?=[/／]?[a-zａ-ｚ]{1,9}[=＝\]］])", re.IGNORECASE)


def _without_pings(text: str) -> str:
    """An invisible gap stops @everyone, @here, <@1> and a forum's @name."""
    return text.replace("@", f"@{_GAP}")


def _with_twins(escaped: str) -> str:
    """Turns our own backslash escapes into something that any forum leaves alone."""
    twins = re.sub(r"\\(.)", lambda found: found[1].translate(_FULL_WIDTH), escaped)
    return _WIDE_MARKUP.sub(_GAP, twins)


class Format:
    """Plain text. The others override what differs."""

    key = "plain"
    limit: int | None = None  # of one message, in UTF-16 units
    bullet = "• "
    link = "{}"
    fence = "{}"
    table = fence

    @property
    def label(self) -> str:
        return gettext("Plain text")

    @property
    def marks(self) -> dict[Mark, str]:
        """The outermost first. With no way to draw a mark, it is said in words."""
        return {
            "spoiler": gettext("(spoiler: {text})").format(text="{}"),
            "strike": gettext("(struck out: {text})").format(text="{}"),
            "bold": "{}",
        }

    @property
    def spoiler(self) -> str:
        return "\n".join([gettext("(Spoiler)"), "{}", gettext("(End of spoiler)")])

    def escape(self, text: str) -> str:
        return _without_pings(text)

    def verbatim(self, text: str) -> str:
        """For the inside of code, where escapes don't work."""
        return _without_pings(text)

    def quote(self, text: str) -> str:
        return "\n".join(f"> {line}" for line in text.split("\n"))

    def number(self, number: int, is_in_step: bool) -> str:
        return f"{number}. "

    def rows(self, cells: list[list[str]]) -> list[str]:
        """A line for each row of a table."""
        columns = []
        for column in zip_longest(*cells, fillvalue=""):
            pad = str.ljust if _is_of_words(column) else str.rjust
            width = max(map(len, column))
            columns.append([self.verbatim(pad(cell, width)) for cell in column])
        return ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]

    def line(self, line: Line) -> str:
        return self._marked(line, list(self.marks)).strip()

    def _marked(self, line: Line, marks: list[Mark]) -> str:
        if not marks:
            return "".join(map(self._span, line))
        mark, *inner = marks
        written = ""
        for has_it, run in groupby(line, key=lambda span: mark in span.marks):
            text = self._marked(list(run), inner)
            written += _round_the_words(text, self.marks[mark].format) if has_it else text
        return written

    def _span(self, span: Span) -> str:
        writers = {"": self.escape, "link": self._link, "code": self._code}
        return _round_the_words(span.text, writers[span.kind])

    def _link(self, address: str) -> str:
        return self.link.format(quote(address, safe="%/:?#&=+,;!$()~"))

    def _code(self, words: str) -> str:
        return self.escape(words)


def _is_of_words(column: Sequence[str]) -> bool:
    return any(letter.isalpha() for cell in column[1:] for letter in cell)


def _round_the_words(text: str, write: Callable[[str], str]) -> str:
    """Markdown wants the spaces outside its marks."""
    words = text.strip()
    return text.replace(words, write(words), 1) if words else text


class _BBCode(Format):
    key = "bbcode"
    label = "BBCode"
    link = "[url]{}[/url]"
    fence = "[code]\n{}\n[/code]"
    table = fence
    spoiler = "[spoiler]{}[/spoiler]"

    @property
    def marks(self) -> dict[Mark, str]:
        return {"spoiler": self.spoiler, "strike": "[s]{}[/s]", "bold": "[b]{}[/b]"}

    def escape(self, text: str) -> str:
        # Many forums read Markdown as well.
        return _with_twins(markup.escape(_without_links(_without_pings(text))))

    def verbatim(self, text: str) -> str:
        return re.sub(r"(?i)\[(?=/?code)", "［", _without_pings(text))

    def quote(self, text: str) -> str:
        return f"[quote]{text}[/quote]"


class _Markdown(Format):
    key = "markdown"
    label = "Markdown"
    bullet = "- "
    fence = "```\n{}\n```"
    spoiler = "||{}||"

    @property
    def marks(self) -> dict[Mark, str]:
        return {"spoiler": self.spoiler, "strike": "~~{}~~", "bold": "**{}**"}

    def escape(self, text: str) -> str:
        return markup.escape(_without_pings(text))

    def verbatim(self, text: str) -> str:
        return _without_pings(text).replace("`", "｀")

    def number(self, number: int, is_in_step: bool) -> str:
        """Markdown would renumber a list that skips."""
        return f"{number}. " if is_in_step else f"{number}\\. "

    def rows(self, cells: list[list[str]]) -> list[str]:
        head, *rows = [f"| {' | '.join(map(self.escape, row))} |" for row in cells]
        columns = zip_longest(*cells, fillvalue="")
        dashes = "".join("---|" if _is_of_words(column) else "--:|" for column in columns)
        return [head, f"|{dashes}", *rows]

    def _code(self, words: str) -> str:
        return f"`{self.verbatim(words)}`"


class _Discord(_Markdown):
    key = "discord"
    label = "Discord"
    limit = 2000
    link = "<{}>"  # with no preview, which would fetch a seat's private page
    table = _Markdown.fence
    rows = Format.rows  # it draws no tables

    def escape(self, text: str) -> str:
        text = _without_links(_without_pings(text))
        text = re.sub(r"[\\*_~|`\[\]<>#]|:(?=[\w+-]+:)|^[-+]", r"\\\g<0>", text)
        return re.sub(r"^(\d+)\.(?= |$)", r"\1\\.", text)


def _without_links(text: str) -> str:
    """A name that became a link would swallow the markup after it."""
    return text.replace("://", f":{_GAP}//")


BBCODE = _BBCode()
DISCORD = _Discord()
MARKDOWN = _Markdown()
PLAIN = Format()
FORMATS = (BBCODE, DISCORD, PLAIN)
