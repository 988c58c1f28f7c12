"""How many of each job a realm has. A game's options hold them, and a record's `job_counts`."""

from collections import Counter
from collections.abc import Mapping

from engine.errors import RuleError, quoted
from engine.fields import Json, whole_number
from engine.gods.realm import GHOST, MAFIA, MEDIC, NECROMANCER, POSTS, PRIEST
from engine.house_rules import HouseRule
from engine.lists import in_words

JobCounts = Mapping[str, int]
"""Every job but the townsperson's, in the order in which they are filled."""

SIZES = range(5, 31)
USUAL: JobCounts = dict(Counter(POSTS))
MOST_MAFIA = SIZES[-1] - 2  # all but the god and one other
_FORMAT = 2

# For tables too small for the usual jobs. docs/balance.md has the games behind them.
_SUGGESTED = {
    5: {MAFIA: 2, GHOST: 0, PRIEST: 0},
    6: {MAFIA: 2, GHOST: 0},
    7: {MAFIA: 2},
}
_WORDS = {
    MAFIA: ("Mafia in each realm", "They kill by pointing together."),
    GHOST: ("A ghost", "Starts dead."),
    MEDIC: ("A medic", "Saves the mafia's victim."),
    NECROMANCER: ("A necromancer", "Raises the dead."),
    PRIEST: ("A priest", "Lays the undead to rest."),
}


def option_key(job: str) -> str:
    return f"realm_{job}"


OPTIONS = tuple(
    HouseRule(
        option_key(job),
        USUAL[job],
        label,
        hint,
        maximum=MOST_MAFIA if job == MAFIA else 1,
        format=_FORMAT,
        follows_size=True,
    )
    for job, (label, hint) in _WORDS.items()
)


def suggested_options(size: int) -> Json:
    counts = {**USUAL, **_SUGGESTED.get(size, {})}
    return {option_key(job): count for job, count in counts.items()}


def counts_in(options: Json) -> JobCounts:
    return {job: options.get(option_key(job), usual) for job, usual in USUAL.items()}


def record_keys(options: Json) -> Json:
    changed = {job: count for job, count in counts_in(options).items() if count != USUAL[job]}
    return {"job_counts": changed} if changed else {}


def listed(counts: JobCounts) -> str:
    """Such as "2 mafia, a medic and a priest"."""
    others = [f"a {job}" for job, count in counts.items() if count and job != MAFIA]
    return in_words([f"{counts[MAFIA]} mafia", *others])


def describe(options: Json) -> str:
    counts = counts_in(options)
    return "a realm each" if counts == USUAL else f"a realm each with {listed(counts)}"


def read_job_counts(header: Json, size: int) -> JobCounts:
    given = header.get("job_counts")
    counts = {**USUAL, **_read_given({} if given is None else given)}
    if counts != USUAL and header.get("format", _FORMAT) < _FORMAT:
        raise RuleError(f'a record with "job_counts" must have "format": {_FORMAT}')
    _check_fit(counts, size)
    return counts


def _read_given(given: object) -> JobCounts:
    if not isinstance(given, dict):
        raise RuleError(f'"job_counts" must be an object keyed by job, not {quoted(given)}')
    counts = {}
    for job in given:
        if job not in USUAL:
            raise RuleError(
                f'unknown job {quoted(job)} in "job_counts"; there are {", ".join(USUAL)},'
                " and the rest are townspeople"
            )
        try:
            count = whole_number(given, job)
        except RuleError as error:
            raise RuleError(f'in "job_counts", {error}') from None
        if job == MAFIA and not 1 <= count <= MOST_MAFIA:
            raise RuleError(f"a realm has 1 to {MOST_MAFIA} mafia, not {quoted(count)}")
        if job != MAFIA and count not in (0, 1):
            raise RuleError(f"a realm has 0 or 1 {job}, not {quoted(count)}")
        counts[job] = count
    return counts


def _check_fit(counts: JobCounts, size: int) -> None:
    needed = sum(counts.values()) + 1  # a god has no job in their own realm
    if counts == USUAL and not needed <= size <= SIZES[-1]:
        advice = f"; with fewer jobs, {SIZES[0]} are enough" if size < needed else ""
        raise RuleError(
            f"with the usual jobs, a game of Gods has {needed} to {SIZES[-1]} players,"
            f" not {size}{advice}"
        )
    if size not in SIZES:
        raise RuleError(f"a game of Gods has {SIZES[0]} to {SIZES[-1]} players, not {size}")
    if size < needed:
        raise RuleError(
            f"a realm with {listed(counts)} takes {needed} players with its god, not {size}"
        )
    if counts[MAFIA] + counts[GHOST] == size - 1:
        raise RuleError(
            "a realm must start with someone alive who isn't mafia,"
            f" and with {listed(counts)}, {size} players leave nobody"
        )
