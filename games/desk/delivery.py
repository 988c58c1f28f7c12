"""Wording a seat's private letter."""

from collections import Counter

from django.template.loader import render_to_string
from django.utils.translation import pgettext, to_locale

from engine.fields import Json
from games.delivery.letters import context_of, link_to
from games.delivery.paste import read_html
from games.delivery.paste.blocks import Block
from games.languages import wording
from games.links import sendable
from games.markup.typed import verb_in
from games.models import Phase, Seat
from games.reads.letters import Letter
from games.reads.loaded import LoadedGame
from games.reads.visibility import seat_view


def private_blocks(loaded: LoadedGame, letter: Letter, site: str) -> list[Block]:
    """It is given one seat's news and form, and nothing of any other's."""
    seat = letter.seat
    assert seat is not None
    context = context_of(loaded, letter)
    view = seat_view(loaded, seat, letter.news)
    phase = letter.phase
    if phase and letter.is_for_newcomer and not phase.is_open:
        phase = None  # a welcome that is sent again, with a new link, asks for no past night
    context |= {
        "seat": seat,
        "own_part": f"desk/letters/{loaded.variant.key}/",
        "link": letter.link and link_to(site, sendable(letter.link)),
        "card": loaded.variant.card(view, None, None) if letter.news else None,
        "form": phase and _form(context["loaded"], phase, seat),
    }
    return read_html(render_to_string("desk/letters/private.html", context))


def _form(loaded: LoadedGame, phase: Phase, seat: Seat) -> Json | None:
    submission = phase.submissions.filter(seat=seat).first()
    if submission is None:
        return None
    groups: dict[tuple[int, ...], list[Json]] = {}  # so that the same names are listed once
    questions = [loaded.variant.worded(question) for question in submission.questions]
    for question in questions:
        warnings = [(loaded.name_of(int(n)), why) for n, why in question["warnings"].items()]
        standing = submission.standing.get(question["key"])
        so_far = "" if standing is None else loaded.name_of(standing)
        asked = {**question, "warnings": warnings, "standing": so_far}
        groups.setdefault(tuple(question["options"]), []).append(asked)
    verbs = Counter(loaded.variant.question_words[each["key"]].verbs[0] for each in questions)
    language = to_locale(wording().language)
    blank = pgettext("a blank for a player's name", "NAME")
    return {
        # In the words that the desk reads back.
        "reply": "; ".join(
            f"{verb_in(language, verb)} {', '.join([blank] * n)}" for verb, n in verbs.items()
        ),
        "words": loaded.variant.form_words(phase.kind),
        "questions": questions,
        "groups": [
            {"questions": asked, "names": [loaded.name_of(number) for number in options]}
            for options, asked in groups.items()
        ],
    }
