"""Every reader of users' text: awkward text costs in proportion to its length."""

import gc
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import count

from benchmarks.timing import Targets, median_ratio, ms, processor_seconds
from engine.variants import variant_named
from games import markup, names
from games.delivery.paste import BBCODE, DISCORD, parts_of, read_html
from games.markup import searching
from games.markup.day_votes import read_day
from games.markup.pasted_choices import read_choices
from games.reads.rosters import read_roster
from games.refusals import Refusal

_MOST_GROWTH = 15
_NEAR = 12.5  # a ratio over this is measured with more care
_ROUNDS = 15
_VARIANT = variant_named("superposition")
_NAMES = ["Ada", "Bo", "Cy Young", "Cop Rock", *(f"Guest {number}" for number in range(96))]
_ASKED = dict.fromkeys(_NAMES, ("kill", "investigate"))
_VERBS = {key: words.verbs for key, words in _VARIANT.question_words.items()}


@dataclass(frozen=True)
class _Reader:
    title: str
    read: Callable[[str], object]
    longest: int
    # A shape is its parts, which share the length. A part in a list is written only once.
    shapes: list[str | tuple[str | list[str], ...]]


def _read_post(text: str) -> None:
    markup.render(text)
    markup.read_votes(text, _NAMES)
    markup.mentioned(text, _NAMES)
    markup.quotable(text)


def _write_out(text: str) -> None:
    blocks = read_html(markup.render(text))
    parts_of(blocks, BBCODE)
    parts_of(blocks, DISCORD)


def _check_name(text: str) -> None:
    names.name_key(text)
    with suppress(Refusal):
        names.clean_name(text)


_UNSORTED_MARKS = (["a"], "\u0301", "\u0316")
_READERS = [
    _Reader(
        "a post",
        _read_post,
        markup.MAX_LENGTH,
        [
            *("[quote]", "**a ", "[code]", "`", "[a](", "> a\n", "[b=", "@a{} ", "vote: "),
            *("[b]vote: x{}[/b]", "[b]vote:[/b] ", "if, ,, not. **vote: Bo** ", _UNSORTED_MARKS),
            *("投", "＊＊あ{}に投票＊＊", "**投あ{}**", "［ｂ＝", "@あさん{}", "**voto a x{}** "),
        ],
    ),
    _Reader(
        "a post for other sites",
        _write_out,
        2 * markup.MAX_LENGTH,  # so that a tenth also needs cutting for Discord
        [
            "words ",
            "a, [b]b[/b] ",
            "a few words\n",
            (["[table][tr]"], "[td]", "[tr][td]", ["[/table]"]),
        ],
    ),
    _Reader(
        "a roster",
        lambda text: read_roster(text, _VARIANT),
        20_000,
        [
            *("a\n", "a{},", " ", "\n", "1. a{} ", "a{}:\n", "a\tb{}\n", "(", "[s]", "~~a", "*a "),
            *('"a,', "[b=", "[spoiler=a]", "@a{} ", (['1. "'], *_UNSORTED_MARKS, ['"'])),
            (["Name,1\n" * 12, "," * 60], "{},\n"),
        ],
    ),
    _Reader(
        "choices",
        lambda text: read_choices(text, _ASKED, _VERBS, night=1),
        30_000,
        [
            *("a\n", " ", "[quote=", "[quote=a]", "Ada: kill Bo {}\n", "kill Bo\n- Ada\n"),
            *("Night 0\nkill Bo\n", "i " * 99 + "{}\n", (["[quote="], "a", ["]"], "word\n")),
            (["Player,Kill", "," * 280, "\n"], "Ada,Bo\n"),
            *("Ada：Boを襲撃、あ{}を占う\n", "刀" * 400 + "{}\n"),
        ],
    ),
    _Reader(
        "a day's votes",
        lambda text: read_day(text, _NAMES, day=1),
        30_000,
        [
            *("a{}\n", "[quote=a]", "Bo (1): Ada\n", "Ada: vote Bo {}\n", _UNSORTED_MARKS),
            *((["Voter,Vote\n"], "Ada,Bo\n"), (["Bo:\n"], "Ada,\n"), "a (" * 90 + "\n"),
            "Adaはあ{}に投票\n",
        ],
    ),
    _Reader("a name", _check_name, 20_000, ["a", "é ", "\u200d", _UNSORTED_MARKS]),
    _Reader("a search", searching.terms, 20_000, ["a ", " 'a", '"', "ﷺ", _UNSORTED_MARKS]),
]


def run(targets: Targets) -> None:
    print("Awkward text at its longest, and a tenth as long, among 100 players")
    gc.freeze()  # or a long reading also pays for a sweep of all that is loaded
    for reader in _READERS:
        costs = {ascii(shape)[:50]: _cost(reader, shape) for shape in reader.shapes}
        slowest = max(longest for _, longest in costs.values())
        ratio, shape = max((growth, shape) for shape, (growth, _) in costs.items())
        claim = (
            f"As {reader.title}, ten times the text costs at most {_MOST_GROWTH} times as much:"
            f" {ratio:.1f}, for {shape}. The slowest of {len(costs)} takes {ms(slowest)}"
        )
        targets.check(ratio <= _MOST_GROWTH, claim)


def _cost(reader: _Reader, shape: str | tuple[str | list[str], ...]) -> tuple[float, float]:
    """How many times the longest text costs what a tenth of it does, and its seconds."""
    short, long = (
        partial(processor_seconds, partial(reader.read, _text(shape, size)))
        for size in (reader.longest // 10, reader.longest)
    )
    short()  # compiles its patterns, which would flatter the ratio
    longest = long()
    growth = longest / short()
    if growth > _NEAR:
        growth = median_ratio(long, short, _ROUNDS)
    return growth, longest


def _text(shape: str | tuple[str | list[str], ...], size: int) -> str:
    parts = (shape,) if isinstance(shape, str) else shape
    room = size - sum(len("".join(part)) for part in parts if isinstance(part, list))
    share = room // sum(isinstance(part, str) for part in parts)
    return "".join("".join(p if isinstance(p, list) else _repeated(p, share)) for p in parts)


def _repeated(piece: str, room: int) -> Iterator[str]:
    """A number takes the place of {}, so that no cache can answer for the next piece."""
    for number in count(10_000):
        text = piece.format(number)
        room -= len(text)
        if room < 0:
            return
        yield text
