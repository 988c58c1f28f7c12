"""What can be wrong with a catalogue."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from polib import POEntry, POFile

REPLACED = "X-Replaces"
"""A theme's header: a pattern for the words that none of its sentences may still have."""

_PLACE = re.compile(r"%\(\w+\)[sd]|\{\w+(?::[^}]*)?\}")
_TAG = re.compile(r"</?\w[^<>]*>")
_NOT_WORDS = re.compile(f"<code>.*?</code>|`.*?`|{_TAG.pattern}|{_PLACE.pattern}")
_STRAY_PERCENT = re.compile(r"%(?!\(\w+\)[sd])")


def faults_in(catalogue: POFile, source: POFile) -> Iterator[str]:
    entries = _by_key(catalogue)
    wanted = _by_key(source)
    for key in wanted.keys() - entries.keys():
        yield f"missing: {key[:2]}"
    for key, entry in entries.items():
        if key not in wanted or entry.obsolete:
            yield f"stale: {key[:2]}"
        else:
            yield from _faults_of(entry, wanted[key], catalogue)


def faults_in_theme(theme: POFile, language: Mapping[str, POFile]) -> Iterator[str]:
    """`language` has its catalogues by domain. A theme can replace nothing in a script."""
    replaced = re.compile(theme.metadata.get(REPLACED, "(?!)"), re.IGNORECASE)
    usual = _by_key(language["django"])
    own = _by_key(theme)
    for key, entry in own.items():
        if key not in usual:
            yield f"stale: {key[:2]}"
        elif _forms(entry) == _as_shown(usual[key]):
            yield f"no different from the language's own: {key[:2]}"
        else:
            yield from _faults_of(entry, usual[key], theme)
    for entry in [*(usual | own).values(), *language.get("djangojs", ())]:
        words = _NOT_WORDS.sub(" ", " ".join(_as_shown(entry)))
        if not _is_a_key(entry) and (left := replaced.search(words)):
            yield f"still says {left[0]!r}: {_key(entry)[:2]}"


def plural_forms(catalogue: POFile) -> int:
    return int(re.findall(r"nplurals=(\d+)", catalogue.metadata["Plural-Forms"])[0])


def _faults_of(entry: POEntry, source: POEntry, catalogue: POFile) -> Iterator[str]:
    forms = _forms(entry)
    name = _key(entry)[:2]
    if not all(forms) or entry.fuzzy:
        yield f"not translated: {name}"
        return
    if source.msgid_plural and len(forms) != plural_forms(catalogue):
        yield f"wrong number of plural forms: {name}"
    originals = [source.msgid, source.msgid_plural or source.msgid]
    allowed = {place for original in originals for place in _PLACE.findall(original)}
    needed = set(_PLACE.findall(originals[0])) & set(_PLACE.findall(originals[1]))
    for form in forms:
        if not needed <= set(_PLACE.findall(form)) <= allowed:
            yield f"other places than the English has: {name}"
        if _tags(form) not in map(_tags, originals):
            yield f"other tags than the English has: {name}"
        if not _has_stray_signs(source.msgid) and _has_stray_signs(form):
            yield f"a lone %, {{ or }}: {name}"


def _has_stray_signs(text: str) -> bool:
    rest = _PLACE.sub("", text)
    return bool(_STRAY_PERCENT.search(rest.replace("%%", "")) or {"{", "}"} & set(rest))


def _is_a_key(entry: POEntry) -> bool:
    """The themes' own names, and which of them is usual, are the same in every theme."""
    return (entry.msgctxt or "").endswith("theme")


def _tags(text: str) -> Counter[str]:
    return Counter(_TAG.findall(text))


def _forms(entry: POEntry) -> list[str]:
    return list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]


def _as_shown(entry: POEntry) -> list[str]:
    english = [entry.msgid, entry.msgid_plural] if entry.msgid_plural else [entry.msgid]
    return _forms(entry) if any(_forms(entry)) else english


def _key(entry: POEntry) -> tuple[str, str, str]:
    return entry.msgctxt or "", entry.msgid, entry.msgid_plural


def _by_key(catalogue: POFile) -> dict[tuple[str, str, str], POEntry]:
    return {_key(entry): entry for entry in catalogue}
