"""Static files as text, for a page that is downloaded and must look the same with no site."""

import re
from base64 import b64encode
from functools import cache
from pathlib import Path, PurePosixPath

from django.contrib.staticfiles import finders

_MEDIA_TYPES = {".svg": "image/svg+xml", ".woff2": "font/woff2"}


@cache
def stylesheet(path: str) -> str:
    """With the typefaces and the pictures that it names."""
    rules = _content(path).decode()
    return re.sub(r'url\("\.\./([^"]+)"\)', lambda named: f'url("{data_url(named[1])}")', rules)


@cache
def data_url(path: str) -> str:
    media_type = _MEDIA_TYPES[PurePosixPath(path).suffix]
    return f"data:{media_type};base64,{b64encode(_content(path)).decode()}"


def _content(path: str) -> bytes:
    return Path(str(finders.find(path))).read_bytes()
