"""How many of each job a realm has. A game's options hold them, and a record's `job_counts`."""

from collections import Counter
from collections.abc import Mapping

from engine.errors import RuleError, WordedError, quoted
from engine.fields import Json, whole_number
from engine.gods.realm import GHOST, MAFIA, MEDIC, NECROMANCER, POSTS, PRIEST
from engine.house_rules import HouseRule
from engine.lists import in_words
from engine.words import gettext, gettext_lazy, ngettext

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
    MAFIA: (gettext_lazy("Mafia in each realm"), gettext_lazy("They kill by pointing together.")),
    GHOST: (gettext_lazy("A ghost"), gettext_lazy("Starts dead.")),
    MEDIC: (gettext_lazy("A medic"), gettext_lazy("Saves the mafia's victim.")),
    NECROMANCER: (gettext_lazy("A necromancer"), gettext_lazy("Raises the dead.")),
    PRIEST: (gettext_lazy("A priest"), gettext_lazy("Lays the undead to rest.")),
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
    mafia = ngettext("{count} mafia", "{count} mafia", counts[MAFIA]).format(count=counts[MAFIA])
    others = {
        GHOST: gettext("a ghost"),
        MEDIC: gettext("a medic"),
        NECROMANCER: gettext("a necromancer"),
        PRIEST: gettext("a priest"),
    }
    return in_words([mafia, *(one for job, one in others.items() if counts[job])])


def describe(options: Json) -> str:
    counts = counts_in(options)
    if counts == USUAL:
        # Translators: a set-up, as in "12 players, a realm each".
        return gettext("a realm each")
    # Translators: a set-up. {jobs} is such as "2 mafia, a medic and a priest".
    return gettext("a realm each with {jobs}").format(jobs=listed(counts))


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
            refusal = gettext("A realm has 1 to {most} mafia, not {count}.")
            raise WordedError(refusal.format(most=MOST_MAFIA, count=quoted(count)))
        if job != MAFIA and count not in (0, 1):
            raise RuleError(f"a realm has 0 or 1 {job}, not {quoted(count)}")
        counts[job] = count
    return counts


def _check_fit(counts: JobCounts, size: int) -> None:
    needed = sum(counts.values()) + 1  # a god has no job in their own realm
    fewest = SIZES[0]
    most = SIZES[-1]
    if counts == USUAL and size < needed:
        refusal = gettext(
            "With the usual jobs, a game of Gods has {needed} to {most} players, not {players};"
            " with fewer jobs, {fewest} are enough."
        )
    elif counts == USUAL and size > most:
        refusal = gettext(
            "With the usual jobs, a game of Gods has {needed} to {most} players, not {players}."
        )
    elif size not in SIZES:
        refusal = gettext("A game of Gods has {fewest} to {most} players, not {players}.")
    elif size < needed:
        refusal = gettext("A realm with {jobs} takes {needed} players with its god, not {players}.")
    elif counts[MAFIA] + counts[GHOST] == size - 1:
        refusal = gettext(
            "A realm must start with someone alive who isn't mafia,"
            " and with {jobs}, {players} players leave nobody."
        )
    else:
        return
    raise WordedError(
        refusal.format(jobs=listed(counts), needed=needed, fewest=fewest, most=most, players=size)
    )
