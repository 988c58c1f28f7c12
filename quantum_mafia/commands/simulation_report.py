"""What `simulate` prints and plots."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from engine.fields import Json
from engine.simulation import Experiment, Tally, wilson
from engine.variants import VARIANTS
from quantum_mafia.cli import Failure

_ODDITIES = {"paradox": "Paradox", "lynch_by_lot": "Out by lot"}


def result(experiment: Experiment, tally: Tally) -> Json:
    wins = dict.fromkeys(VARIANTS[experiment.variant].results, 0) | dict(sorted(tally.wins.items()))
    days, margin = tally.mean("days")
    shown: Json = {
        "variant": experiment.variant,
        "players": experiment.preset.size,
        **experiment.preset.options,
        "house_rules": experiment.preset.house_rules,
        "bots": experiment.bots,
        "seed": experiment.seed,
        "games": tally.games,
        "wins": wins,
        "intervals": {side: tally.share(side)[1:] for side in wins},
        "days": {"mean": days, "interval": (days - margin, days + margin)},
        "games_with": {oddity: tally.sums[oddity] for oddity in _ODDITIES},
    }
    if experiment.rivals:
        lead, margin = (millionths / 1e6 for millionths in tally.mean("lead"))
        rates = {
            kind: tally.sums[f"{kind}_wins"] / tally.sums[f"{kind}_seats"]
            for kind in experiment.rivals
        }
        shown["seat_wins"] = rates | {"lead": lead, "interval": (lead - margin, lead + margin)}
    return shown


def table(results: Sequence[Json]) -> Iterator[str]:
    """In Markdown, so that it can go straight into a forum or the docs."""
    first = results[0]
    sides = list(dict.fromkeys(side for each in results for side in each["wins"]))
    rows = [_cells(each, sides) for each in results]
    widths = {key: max(len(key), *(len(row[key]) for row in rows)) for key in rows[0]}
    yield f"{first['games']:,} games a row, by {_players(first)}, from the seed {first['seed']}."
    yield "Brackets hold 95% confidence intervals.\n"
    for row in ({k: k for k in widths}, {k: "-" * (w - 1) + ":" for k, w in widths.items()}, *rows):
        yield f"| {' | '.join(cell.rjust(widths[key]) for key, cell in row.items())} |"


def _players(each: Json) -> str:
    against = " against practice" if "policy" in each.get("seat_wins", ()) else ""
    return f"{each['bots']}{against} bots"


def _cells(each: Json, sides: Sequence[str]) -> dict[str, str]:
    cells = {"Players": str(each["players"]), "Roles": VARIANTS[each["variant"]].describe(each)}
    for side in sides:
        share, low, high = wilson(each["wins"].get(side, 0), each["games"])
        cells[side.capitalize()] = f"{share:.1%} ({100 * low:.1f} to {100 * high:.1f})"
    cells["Days"] = "{:.2f} ({:.2f} to {:.2f})".format(
        each["days"]["mean"], *each["days"]["interval"]
    )
    for oddity, title in _ODDITIES.items():
        cells[title] = f"{each['games_with'][oddity] / each['games']:.1%}"
    if seats := each.get("seat_wins"):
        low, high = seats["interval"]
        for kind in ("policy", "practice", "random"):
            if kind in seats:
                cells[f"{kind.capitalize()} seats win"] = f"{seats[kind]:.1%}"
        cells["Lead"] = f"{100 * seats['lead']:+.1f} ({100 * low:+.1f} to {100 * high:+.1f})"
    return cells


def check_plot_path(path: Path) -> None:
    """Before the games are played, so that a typo doesn't waste them."""
    if path.suffix.lower() not in (".svg", ".png", ".pdf"):
        raise Failure(f"--plot writes .svg, .png or .pdf, and not {path.name!r}", status=2)
    if not path.parent.is_dir():
        raise Failure(f"there is no folder {path.parent} for the plot", status=2)


def plot(results: Sequence[Json], path: Path) -> None:
    from matplotlib.figure import Figure  # slow to import

    figure = Figure((7, 4), layout="constrained")
    first = results[0]
    axes = figure.add_subplot()
    sizes = [each["players"] for each in results]
    styles = (("#17693f", "o"), ("#b01e3a", "s"), ("#8f4a00", "^"), ("#62586a", "x"))
    for side, (colour, marker) in zip(first["wins"], styles, strict=False):
        shares = [wilson(each["wins"].get(side, 0), each["games"]) for each in results]
        errors = [[100 * abs(share[end] - share[0]) for share in shares] for end in (1, 2)]
        heights = [100 * share[0] for share in shares]
        axes.errorbar(sizes, heights, errors, label=side, color=colour, marker=marker, capsize=3)
    title = f"{first['variant'].title()}: {first['games']:,} games each, by {_players(first)}"
    axes.set(title=title, xlabel="Players", ylabel="Wins (%), with 95% intervals", ylim=(0, 100))
    axes.set_xticks(sizes[:: len(sizes) // 20 + 1])
    axes.legend()
    try:
        figure.savefig(path)
    except OSError as error:
        raise Failure(f"can't write {path}: {error.strerror}") from None
