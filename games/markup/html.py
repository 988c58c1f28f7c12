"""Drawing a post. The output is escaped text and the fixed tags below, and nothing else."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from html import escape

from engine.words import gettext, pgettext
from games.markup import typed
from games.markup.colours import palette_colour
from games.markup.commands import next_command
from games.markup.folding import UNSPACED, narrowed
from games.markup.layout import laid_out
from games.markup.tree import Node, parse, plain_text

VERSION = 3
"""Posts store their HTML with this. Raise it whenever any text would be drawn differently."""

_LONGEST_VOTE = 200
_LONGEST_LEAD = 12
_INLINE = {"bold": "strong", "italic": "em", "underline": "u", "strike": "s"}
_BLOCKS = ("quote", "list", "item", "spoiler", "heading", "box", "table")
_SAFE_URL = re.compile(r"https?://[^\s/\\<>\"][^\s<>\"]*", re.IGNORECASE)
_SOURCE = re.compile(r"(?:(?:^|\s)post(?:_id)?=|;)\"?(\d{1,7})\"?")
# Where the site's own words go. Nobody can type these, as "<" is escaped.
_GAP_FOR_WORDS = re.compile(r"<!(?P<key>\w+)>|<cite>(?P<author>.*?)<!post (?P<post>\d*)></cite>")
_SPACED_WORD = rf"[^\W{UNSPACED}]{{1,30}}"
# Names aren't known here, so a mention runs over capitalised words, or up to an honorific.
_MENTION = re.compile(
    rf"(?<![A-Za-z0-9])[@＠](?:[{UNSPACED}]{{1,12}}?(?={typed.source('names.honorifics')})"
    rf"|[{UNSPACED}]{{1,12}}|{_SPACED_WORD}(?:(?:[.'-]|\.? (?=[A-Z\d])){_SPACED_WORD}){{0,3}})"
)
_QUOTE_MARKS = "\"'“”‘’„«» "
_RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_RIGHT_TO_LEFT = re.compile(rf"[{_RTL}](?:[ _.\u200c-]*[{_RTL}\d])*")


def render(text: str, post_url: str = "#post-{}", counted: Collection[int] = ()) -> str:
    """`post_url` takes a post's number. `counted` has the offsets of the votes to mark."""
    return worded(wordless(text, counted), post_url)


def wordless(text: str, counted: Collection[int] = ()) -> str:
    """What is stored, for readers of every language. Only `worded` makes it fit to show."""
    return _Painter(set(counted)).children(parse(text).root.children, in_link=False)


def worded(html: str, post_url: str) -> str:
    """With the site's own words, in the reader's language."""

    def words(gap: re.Match[str]) -> str:
        if gap["key"]:
            return escape(_label(gap["key"]))
        return f"<cite>{_citation(gap['author'], gap['post'], post_url)}</cite>"

    return _GAP_FOR_WORDS.sub(words, html) if "<!" in html else html


def _label(key: str) -> str:
    match key:
        case "spoiler":
            return gettext("Spoiler")
        case "table":
            return pgettext("rows and columns", "Table")
        case "vote":
            # Translators: a vote tag is shown so. Use one of votes.vote in typed.toml.
            return pgettext("typed vote", "VOTE")
    # Translators: an unvote tag is shown so. Use one of votes.unvote in typed.toml.
    return pgettext("typed vote", "UNVOTE")


def _citation(author: str, post: str, post_url: str) -> str:
    if not post:
        return gettext("{author} wrote").format(author=author)
    if author:
        words = gettext("{author} wrote <a {link}>in #{number}</a>")
    else:
        words = gettext("<a {link}>in #{number}</a>")
    return words.format(author=author, number=post, link=f'href="{escape(post_url.format(post))}"')


def _looks_like_a_vote(bold: Node) -> bool:
    """One that doesn't count, such as a quoted one, must still be shown as it was typed."""
    command = next_command(narrowed(plain_text(bold)[:_LONGEST_VOTE]))
    if command is None or command.kind == "near_misses":
        return False
    return command.has_colon or command.start < _LONGEST_LEAD


def _with_mentions(text: str) -> str:
    pieces = []
    at = 0
    for mention in _MENTION.finditer(text):
        pieces += [escape(text[at : mention.start()]), _untranslated(escape(mention[0]))]
        at = mention.end()
    return "".join([*pieces, escape(text[at:])])


def _untranslated(html: str) -> str:
    return f'<span translate="no">{html}</span>'


def _is_block(node: Node) -> bool:
    if node.kind == "code":
        return node.closed and ("\n" in node.value or node.opener.lower() == "[code]")
    if node.sign == "rule":
        return True
    return node.closed and node.kind in _BLOCKS and not node.is_mark


def _holds_block(node: Node) -> bool:
    return _is_block(node) or any(map(_holds_block, node.children))


def _grouped(nodes: Sequence[Node]) -> list[Node]:
    """Join the lines of a Markdown quote, or of a Markdown list, into one node."""
    grouped: list[Node] = []
    for node in nodes:
        if not node.is_line:
            grouped.append(node)
            continue
        if node.kind == "quote":
            group = Node("quote", 0, opener=">", closed=True, children=list(node.children))
        else:
            style = "1" if node.opener.strip()[0].isdigit() else ""
            group = Node("list", 0, value=style, opener="-", closed=True, children=[node])
        last = grouped[-2] if len(grouped) > 1 and grouped[-1].value == "\n" else None
        if last and (last.opener, last.value, last.closed) == (group.opener, group.value, True):
            last.children += [grouped.pop(), *group.children]
        else:
            grouped.append(group)
    return grouped


@dataclass
class _Painter:
    counted: Collection[int]
    in_vote: bool = False

    def children(self, nodes: Sequence[Node], in_link: bool) -> str:
        nodes = _grouped(laid_out(nodes))
        parts = []
        for place, node in enumerate(nodes):
            # A block brings its own space.
            neighbours = nodes[max(0, place - 1) : place + 2]
            if node.kind == "text" and not node.value.strip() and any(map(_is_block, neighbours)):
                continue
            parts.append(self.node(node, in_link))
        return "".join(parts)

    def node(self, node: Node, in_link: bool) -> str:
        if node.sign == "rule" and not self.in_vote:  # there, it is part of a name
            return "<hr>"
        if node.kind in ("text", "stray") or (node.kind == "code" and not node.closed):
            text = (escape if self.in_vote else _with_mentions)(node.value).replace("\n", "<br>")
            return _RIGHT_TO_LEFT.sub(r"<bdi>\g<0></bdi>", text) if self.in_vote else text
        if node.kind == "code":
            code = "<code>" + escape(node.value.strip("\n")) + "</code>"
            return f"<pre>{code}</pre>" if _is_block(node) else code
        if node.kind == "list" and node.closed:
            return self.list(node, in_link)
        if node.kind == "table" and node.closed:
            return self.table(node, in_link)
        if node.kind == "link" and node.closed and not in_link and not _holds_block(node):
            url = node.value.strip(_QUOTE_MARKS) or plain_text(node).strip()
            if _SAFE_URL.fullmatch(url):
                label = self.children(node.children, in_link=True) or escape(url)
                return f'<a href="{escape(url)}" rel="nofollow noopener noreferrer ugc">{label}</a>'
        is_vote = node.kind in ("vote", "unvote") or node.start in self.counted
        painter = replace(self, in_vote=True) if is_vote else self
        inside = painter.children(node.children, in_link)
        drawn = self.wrapped(node, inside) if node.closed else None
        return escape(node.opener) + inside + escape(node.closer) if drawn is None else drawn

    def wrapped(self, node: Node, inside: str) -> str | None:
        """None for markup that is forbidden, and so is shown as it was typed."""
        mark = ' class="counted"' if node.start in self.counted else ""
        is_tag = node.kind in ("vote", "unvote")
        if mark or is_tag or (node.kind == "bold" and _looks_like_a_vote(node)):
            mark = f' translate="no"{mark}'
        match node.kind:
            case kind if kind in _INLINE:
                return f"<{_INLINE[kind]}{mark}>{inside}</{_INLINE[kind]}>"
            case "vote" | "unvote":
                return f"<strong{mark}><!{node.kind}>{': ' if inside else ''}{inside}</strong>"
            case "colour" if colour := palette_colour(node.value):
                return f'<span class="ink-{colour}">{inside}</span>'
            case "quote":
                return f"<blockquote>{self.citation(node.value)}{_trimmed(inside)}</blockquote>"
            case "spoiler":
                title = escape(node.value.strip(_QUOTE_MARKS)[:60])
                summary = f"<summary>{title}" if title else '<summary class="untitled"><!spoiler>'
                return f"<details>{summary}</summary>{_trimmed(inside)}</details>"
            case "heading":
                size = min(_number(node.opener.lower().removeprefix("[h"), otherwise=2), 3)
                return f'<h3 class="size-{size}">{_trimmed(inside)}</h3>'
            case "box":
                title = f'<p class="area-title">{escape(node.title)}</p>' if node.title else ""
                return f'<div class="area">{title}{_trimmed(inside)}</div>'
            case "ignored" | "item":
                return inside
        return None

    def list(self, node: Node, in_link: bool) -> str:
        tag = "ol" if node.value else "ul"
        items = [child for child in node.children if child.kind == "item"]
        lead = self.children([c for c in node.children if c.kind != "item"], in_link)
        if not items:
            return _trimmed(lead)
        # Each line keeps the number that its writer gave it.
        first = _number(items[0].opener if items[0].is_line else node.value, otherwise=1)
        rows = ""
        following = first
        for item in items:
            number = _number(item.opener, otherwise=following)
            value = f' value="{number}"' if number != following else ""
            rows += f"<li{value}>{_trimmed(self.children(item.children, in_link))}</li>"
            following = number + 1
        start = f' start="{first}"' if first != 1 else ""
        direction = ' dir="auto"' if _RIGHT_TO_LEFT.search(rows) else ""
        return f"{_trimmed(lead)}<{tag}{start}{direction}>{rows}</{tag}>"

    def table(self, node: Node, in_link: bool) -> str:
        """What stands outside every cell is shown above the table."""
        rows = [child for child in node.children if child.kind == "row"]
        loose = [child for child in node.children if child.kind != "row"]
        loose += [child for row in rows for child in row.children if child.kind != "cell"]
        lead = _trimmed(self.children([n for n in loose if n.sign != "section"], in_link))
        drawn = ""
        for row in rows:
            cells = [self.cell(child, in_link) for child in row.children if child.kind == "cell"]
            drawn += f"<tr>{''.join(cells)}</tr>"
        if not drawn:
            return lead
        scroller = '<div class="post-table" tabindex="0" role="group" aria-label="<!table>">'
        return f"{lead}{scroller}<table>{drawn}</table></div>"

    def cell(self, node: Node, in_link: bool) -> str:
        tag = "th" if node.opener.lower().startswith("[th") else "td"
        alignment = f' class="to-{node.value}"' if node.value else ""
        inside = _trimmed(self.children(node.children, in_link)).strip()
        return f"<{tag}{alignment}>{inside}</{tag}>"

    def citation(self, argument: str) -> str:
        source = _SOURCE.search(argument)
        author = argument[: source.start()] if source else argument
        author = escape(author.strip(_QUOTE_MARKS)[:60])
        if _RIGHT_TO_LEFT.search(author):
            author = f"<bdi>{author}</bdi>"
        if not (author or source):
            return ""
        post = int(source[1]) if source else ""
        return f"<cite>{author and _untranslated(author)}<!post {post}></cite>"


def _number(label: str, otherwise: int) -> int:
    digits = re.match(r"\s*([0-9]{1,3})\b", label)
    return int(digits[1]) if digits else otherwise


def _trimmed(html: str) -> str:
    lines = html.split("<br>")
    filled = [place for place, line in enumerate(lines) if line.strip()]
    return "<br>".join(lines[filled[0] : filled[-1] + 1]) if filled else ""
