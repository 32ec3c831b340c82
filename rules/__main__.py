"""`python -m rules`: the rules on the command line, with no site and no database."""

import argparse
import json
import sys
from collections.abc import Iterable
from pathlib import Path

from rules.character_file import plan, replay
from rules.documents import read_documents
from rules.engine.limits import MAX_INPUT_BYTES
from rules.engine.refusals import Refusal


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m rules", description="Levelbook's rules, without the site."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, handler, summary in (
        ("replay", replay, "check character files, and print the sheet that each gives"),
        ("plan", plan, "print a cheapest route from each file's start to its goal"),
    ):
        command = commands.add_parser(name, help=summary)
        command.add_argument(
            "file", nargs="?", default="-", help="JSON or JSON Lines; standard input if left out"
        )
        command.set_defaults(handler=handler)
    arguments = parser.parse_args()

    status = 0
    for document in _read_input(arguments.file):
        answer = {"error": str(document)} if isinstance(document, Refusal) else arguments.handler(document)
        print(json.dumps(answer))
        if answer.keys() & {"error", "refused", "impossible"}:
            status = 1
    return status


def _read_input(file: str) -> Iterable[object | Refusal]:
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
            return read_documents(stream.read(MAX_INPUT_BYTES + 1))
    except OSError as error:
        return [Refusal(f"{file} can't be read: {error.strerror}.")]


if __name__ == "__main__":
    sys.exit(main())
