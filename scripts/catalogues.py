"""Keeps the catalogues in step with the source: `update [LOCALE]`, or `check`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import django
import polib
from django.conf import settings
from django.core.management import call_command

from scripts.translation_checks import faults_in, faults_in_theme, plural_forms

LOCALES = Path("games/locale")
SOURCE_LOCALE = "en"
THEME = "werewolf"
_EXTENSIONS = {"django": ["html", "txt", "py"], "djangojs": ["js"]}
_SOURCES = ("engine", "games", "quantum_mafia", "static", "templates")
_MOST_FAULTS_SHOWN = 50


def sentences(locale: str) -> dict[str, polib.POFile]:
    """By domain: an empty catalogue of what the source says now, with that locale's plurals."""
    others = [path.name for path in Path().iterdir() if path.name not in _SOURCES]
    with TemporaryDirectory() as folder:
        settings.LOCALE_PATHS = [folder]
        for domain, extensions in _EXTENSIONS.items():
            call_command(
                "makemessages",
                locale=[locale],
                domain=domain,
                extensions=extensions,
                ignore_patterns=[*others, "locale", "vendor"],
                add_location="file",
                verbosity=0,
            )
        return {path.stem: polib.pofile(path) for path in Path(folder).rglob("*.po")}


def path_of(locale: str, domain: str) -> Path:
    return LOCALES / locale / "LC_MESSAGES" / f"{domain}.po"


def read(locale: str, domain: str) -> polib.POFile:
    return polib.pofile(path_of(locale, domain), wrapwidth=100)


def locales() -> list[str]:
    return sorted(folder.parent.name for folder in LOCALES.glob("*/LC_MESSAGES"))


def add(locale: str) -> None:
    empty = sentences(locale)["django"]
    path_of(locale, THEME).parent.mkdir(parents=True)
    for domain in (*_EXTENSIONS, THEME):
        catalogue = polib.POFile()
        catalogue.metadata = {
            "Language": locale,
            "Content-Type": "text/plain; charset=UTF-8",
            "Plural-Forms": empty.metadata["Plural-Forms"],
        }
        catalogue.save(str(path_of(locale, domain)))


def update() -> None:
    """What has left the source stays at the end, to be copied from and deleted."""
    source = sentences(SOURCE_LOCALE)
    for locale in locales():
        for domain in source if locale != SOURCE_LOCALE else ():
            catalogue = read(locale, domain)
            catalogue.merge(source[domain])
            for entry in catalogue:
                if entry.msgid_plural:  # the source has the two forms of English
                    forms = range(plural_forms(catalogue))
                    entry.msgstr_plural = {n: entry.msgstr_plural.get(n, "") for n in forms}
            catalogue.save()


def faults() -> Iterator[str]:
    source = sentences(SOURCE_LOCALE)
    for locale in locales():
        translated = source
        if locale != SOURCE_LOCALE:
            translated = {domain: read(locale, domain) for domain in source}
            for domain, catalogue in translated.items():
                for fault in faults_in(catalogue, source[domain]):
                    yield f"{path_of(locale, domain)}: {fault}"
        for fault in faults_in_theme(read(locale, THEME), translated):
            yield f"{path_of(locale, THEME)}: {fault}"


def main(command: str, *new: str) -> str | None:
    settings.configure(USE_I18N=True)
    django.setup()
    if command == "update":
        for locale in new:
            add(locale)
        update()
    elif found := list(faults()):
        advice = f"{len(found)} faults in the translations: see docs/languages.md"
        return "\n".join([*found[:_MOST_FAULTS_SHOWN], advice])
    return None


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
