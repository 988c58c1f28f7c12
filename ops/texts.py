"""Turning a frame's or an answer's short forms back into HTML, as static/js/texts.js does."""

import zlib

from engine.fields import Json


class OutOfStep(Exception):
    """The page lacks something that the frame builds on."""


def patched(old: str, patch: Json) -> str:
    text = ""
    at = 0
    for piece in patch["pieces"]:
        if isinstance(piece, str):
            text += piece
        else:
            skip, length = piece
            at += skip + length
            text += old[at - length : at]
    if zlib.adler32(text.encode()) != patch["checksum"]:
        raise OutOfStep
    return text


def filled(rows: Json) -> dict[str, str]:
    def html(part: str | tuple[int, str]) -> str:
        if isinstance(part, str):
            return part
        first, *rest = rows["templates"][part[0]]
        return "".join([first, *map("".join, zip(part[1].split("<"), rest, strict=False))])

    return {name: "".join(map(html, parts)) for name, parts in rows["texts"].items()}


def whole(frame: Json, drawn: dict[str, str]) -> Json:
    """A frame or an answer. `drawn` has the panels that the page holds."""
    panels = frame["panels"] | (filled(frame["rows"]) if "rows" in frame else {})
    for name, patch in frame.get("patches", {}).items():
        if name in drawn:
            panels[name] = patched(drawn[name], patch)
    count = (drawn | panels).get("count", "")
    posts = [{"number": post["number"], "html": _html(post, count)} for post in frame["posts"]]
    return frame | {"panels": panels, "posts": posts}


def _html(post: Json, count: str) -> str:
    if "from_count" in post:
        return patched(count, post["from_count"])
    return filled(post["rows"])["html"] if "rows" in post else str(post["html"])
