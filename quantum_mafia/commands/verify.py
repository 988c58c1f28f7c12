import sys
from argparse import ArgumentParser, Namespace

from engine import RecordError, verify
from quantum_mafia.commands.record_files import INVALID, read_record, report, show


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a record, or - for standard input")


def run(arguments: Namespace) -> int:
    try:
        record = read_record(arguments.file)
        unfair = verify(record)
    except RecordError as error:
        report(arguments.file, error)
        return INVALID
    if unfair:
        print(f"Not verified: {unfair}.", file=sys.stderr)
        return 1
    show("Verified: every draw is the one that the seed gives.")
    show(f"Compare this commitment with the game's opening post: {record['commitment']}")
    return 0
