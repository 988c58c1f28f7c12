"""The rules that no formatter or linter holds."""

import ast
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from games.kinds import Kind

TEMPLATE_WIDTH = 120
SOURCES = ("benchmarks", "engine", "examples", "games", "ops", "quantum_mafia")

# Only these know how a kind is stored, or pass that on as a form's or the API's field.
KNOW_THE_KINDS = (
    "games/kinds.py",
    "games/migrations/*",
    "games/models/games.py",
    "games/admin.py",
    "games/actions/lobby/create.py",
    "games/api/schemas/games.py",
    "games/views/create_*.py",
    "templates/create.html",
    "templates/create/*",
)
WHICH_KIND = re.compile(
    r"\.mode\b|\bmode__|Game\.Mode|is_practice|own_devices|\b(one_device|mod_run)[\"']"
    r"|game\.kind (==|!=|is|in|not in) |(==|!=|\bis|\bis not|\bin) \(?kinds\."
)


def long_lines(template: Path) -> Iterator[str]:
    for number, line in enumerate(template.read_text("utf-8").splitlines(), 1):
        if len(line) > TEMPLATE_WIDTH:
            yield f"{template}:{number}: over {TEMPLATE_WIDTH} characters"


def packed_assignments(module: Path) -> Iterator[str]:
    for node in ast.walk(ast.parse(module.read_text("utf-8"))):
        if isinstance(node, ast.Assign) and _is_packed(node):
            yield f"{module}:{node.lineno}: more than one assignment on a line"


def _is_packed(node: ast.Assign) -> bool:
    """`a = b = 0` and `a, b = 1, 2` are. Unpacking one value is not."""
    pairs_up = isinstance(node.targets[0], ast.Tuple) and isinstance(node.value, ast.Tuple)
    return pairs_up or len(node.targets) > 1


def questions_of_kind(file: Path) -> Iterator[str]:
    may_know = any(file.match(pattern) for pattern in KNOW_THE_KINDS)
    for number, line in enumerate(file.read_text("utf-8").splitlines(), 1):
        if not may_know and WHICH_KIND.search(line):
            yield f"{file}:{number}: ask what game.kind does, and not which it is"
        for trait in re.findall(r"game\.kind\.(\w+)", line):
            if trait not in Kind.__annotations__:  # a template would take it as false
                yield f"{file}:{number}: a kind has no {trait}"


def faults() -> Iterator[str]:
    for template in sorted(Path("templates").rglob("*.html")):
        yield from long_lines(template)
        yield from questions_of_kind(template)
    for module in sorted(Path("games").rglob("*.py")):
        yield from questions_of_kind(module)
    for source in SOURCES:
        for module in sorted(Path(source).rglob("*.py")):
            yield from packed_assignments(module)


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or 0)
