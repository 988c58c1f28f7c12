"""How much may be pasted at once."""

from django.utils.translation import ngettext

from engine.words import grouped
from games.refusals import Code, Refusal

MAX_PASTE = 30_000


def check_length(text: str) -> None:
    if len(text) > MAX_PASTE:
        problem = ngettext(
            "Paste at most {most} character at a time.",
            "Paste at most {most} characters at a time.",
            MAX_PASTE,
        )
        raise Refusal(Code.TOO_LONG, problem.format(most=grouped(MAX_PASTE)))
