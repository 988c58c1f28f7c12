import sys
from argparse import ArgumentParser, Namespace

from engine import RecordError
from engine.records import check_draws
from engine.verification import not_covered
from quantum_mafia.commands.record_files import INVALID, read_record, report, show


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a record, or - for standard input")


def run(arguments: Namespace) -> int:
    try:
        record = read_record(arguments.file)
        verdict = check_draws(record)
    except RecordError as error:
        report(arguments.file, error)
        return INVALID
    if verdict.difference:
        print(f"Not verified: {verdict.difference}.", file=sys.stderr)
        return 1
    show(f"{verdict.headline} {verdict.findings}")
    show(not_covered())
    show(f"Compare this commitment with the game's opening post: {record['commitment']}")
    return 0
