"""Pasted rosters and choices: awkward text costs in proportion to its length."""

from collections.abc import Callable
from functools import partial

from benchmarks.timing import Targets, medians, ms, processor_seconds
from engine.variants import variant_named
from games.markup.pasted_choices import read_choices
from games.markup.roster import read_entries

SHORT = 3_000
LONG = 30_000
_PIECES = (
    *("a\n", "a,", " ", "\n", "1. a\n", "1. a ", "a:\n", "a\tb\n", "(", "[s]", "~~a", "*a ", '"a,'),
    *("[b=", "[quote=", "[quote=a]", "[spoiler=a]", "@a ", "> ", "Ada\n", "kill Bo\n- Ada\n"),
    *("Ada: kill Bo\n", "Night 0\nkill Bo\n"),
)
_SHAPES: dict[str, Callable[[int], str]] = {
    **{repr(p): partial(lambda piece, size: piece * (size // len(piece)), p) for p in _PIECES},
    "a long author": lambda size: f"[quote={'a' * (size // 2)}]" + "a\n" * (size // 4),
    "a sheet": lambda size: "Player,Kill\n" + "Ada,Bo\n" * (size // 7),
}


def run(targets: Targets) -> None:
    words = variant_named("superposition").question_words
    asked = dict.fromkeys(("Ada", "Bo", "Cy", "Di"), ("kill", "investigate"))
    verbs = {key: each.verbs for key, each in words.items()}
    readers: dict[str, Callable[[str], object]] = {
        "a roster": read_entries,
        "choices": lambda text: read_choices(text, asked, verbs, night=1),
    }
    print(f"Pastes of {SHORT:,} and {LONG:,} characters, in {len(_SHAPES)} awkward shapes")
    for title, reader in readers.items():
        times = {shape: _times(reader, make) for shape, make in _SHAPES.items()}
        slowest = max(times, key=lambda shape: times[shape][1])
        print(f"  The slowest as {title} is {slowest}: {ms(times[slowest][1])}")
        ratio, shape = max((long / short, shape) for shape, (short, long) in times.items())
        claim = f"Ten times the text costs at most 15 times as much ({ratio:.1f}, for {shape})"
        targets.check(ratio <= 15, claim)


def _times(reader: Callable[[str], object], make: Callable[[int], str]) -> list[float]:
    trials = [partial(processor_seconds, partial(reader, make(size))) for size in (SHORT, LONG)]
    return medians(*trials, rounds=3)
