import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from engine import RecordError
from engine.cases import read_case
from engine.lists import in_words
from engine.superposition.claims.answers import Misfit, Verdict
from engine.superposition.claims.check import check
from engine.superposition.claims.history import History
from engine.superposition.claims.story import Answer, Story
from engine.superposition.forms import KILL
from engine.superposition.roles.table import ROLES
from quantum_mafia.commands.record_files import INVALID, read_record, report, show

_MISFITS = {
    "result": "On {phase}, no world allows the result that {name} claims.",
    "paradox": "On {phase}, they disagree with the morning's post about a paradox.",
    "flip": "On {phase}, no world allows the role that {name} flipped.",
    "deaths": "On {phase}, they are wrong about whether {name} goes out.",
    "ended": "They would have ended the game on {phase}.",
    "scoreboard": "They give another scoreboard on the morning after {phase}.",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a case, or - for standard input")
    parser.add_argument("--json", action="store_true", help='print {"fits": …, "suspects": […]}')


def run(arguments: Namespace) -> int:
    try:
        history, story = read_case(read_record(arguments.file))
    except RecordError as error:
        report(arguments.file, error)
        return INVALID
    verdict = check(history, story)
    if arguments.json:
        suspects = [history.setup.roster.names[seat] for seat in verdict.suspects]
        print(json.dumps({"fits": verdict.fits, "suspects": suspects}))
    else:
        for line in _account(history, story, verdict):
            show(line)
    return 0 if verdict.fits else 1


def _account(history: History, story: Story, verdict: Verdict) -> Iterator[str]:
    names = history.setup.roster.names
    if verdict.misfit is None:
        yield "The claims fit every scoreboard and flip. That doesn't prove them true."
        return
    yield f"The claims don't fit. {_why(history, verdict.misfit)}"
    if not verdict.changes:
        yield "No single change makes them fit: several answers are false, or the file is wrong."
        return
    yield f"Suspects: {in_words([names[seat] for seat in verdict.suspects])}."
    yield "Any one of these changes makes them fit:"
    for cell, answer in sorted(verdict.changes, key=lambda change: change.cell):
        verb = KILL if cell.key == KILL else ROLES[cell.key].verb
        instead = f"{_said(history, answer)}, in place of {_said(history, story.answers[cell])}"
        yield f"  {names[cell.seat]}, Night {cell.night}, {verb}: {instead}"
    yield "If two players lied, an honest one can be a suspect."


def _why(history: History, misfit: Misfit) -> str:
    phases = sum(event.kind != "modkill" for event in history.events[: misfit.event])
    phase = f"{'Day' if phases % 2 else 'Night'} {(phases + 1) // 2}"
    name = "" if misfit.seat is None else history.setup.roster.names[misfit.seat]
    return _MISFITS[misfit.reason].format(phase=phase, name=name)


def _said(history: History, answer: Answer) -> str:
    named = [history.setup.roster.names[seat] for seat in answer.targets] or ["nobody"]
    return in_words(named) + (f" ({answer.result})" if answer.result else "")
