"""Checking a record's draws against its seed. The players' choices can't be checked this way."""

from collections import Counter
from dataclasses import dataclass

from engine.lists import with_commas
from engine.words import gettext, grouped, ngettext


@dataclass(frozen=True)
class Redraw:
    """One of a record's draws, made again."""

    kind: str
    difference: str | None = None


@dataclass(frozen=True)
class Verdict:
    difference: str | None  # the first, as later ones may follow from it
    draws: Counter[str]  # those that were borne out, by kind

    @property
    def headline(self) -> str:
        total = self.draws.total()
        if not total:
            return gettext("Verified: the seed only.")
        return ngettext(
            "Verified: the seed and {count} draw.", "Verified: the seed and {count} draws.", total
        ).format(count=grouped(total))

    @property
    def findings(self) -> str:
        if not self.draws:
            return gettext("The seed matches the commitment. This record has no draws to check.")
        return gettext(
            "The seed matches the commitment, and every draw is the one that it gives: {draws}."
        ).format(draws=with_commas(_counted(count, kind) for kind, count in self.draws.items()))


def not_covered() -> str:
    return gettext(
        "The players' choices are not covered: a record with other votes, targets, chosen jobs,"
        " Cals or names would pass too, and could have another winner."
    )


def _counted(count: int, kind: str) -> str:
    patterns = {
        "flip": ngettext("{count} flip", "{count} flips", count),
        "job": ngettext("{count} job", "{count} jobs", count),
        # Translators: a draw of who goes out.
        "lot": ngettext("{count} lot", "{count} lots", count),
        "missing kill": ngettext("{count} missing kill", "{count} missing kills", count),
        # Translators: of an investigation.
        "result": ngettext("{count} result", "{count} results", count),
    }
    return patterns[kind].format(count=grouped(count))
