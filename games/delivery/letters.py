"""Wording a letter, from the templates that the site itself shows, and templates/letters/."""

from collections import Counter

from django.template.loader import render_to_string
from django.urls import reverse

from engine.fields import Json
from games import markup
from games.delivery.paste import read_html
from games.delivery.paste.blocks import Block
from games.links import sendable, works_only_here
from games.models import Phase, Seat
from games.reads.loaded import LoadedGame
from games.reads.steps import Letter
from games.reads.visibility import seat_view


def public_blocks(loaded: LoadedGame, letter: Letter, site: str) -> list[Block]:
    """`site` is the address that links begin with. Write the result with `paste.parts_of`."""
    context = _context(loaded, letter)
    if letter.post.is_opening:
        return read_html(markup.render(letter.post.text))
    then = context["loaded"]
    game = loaded.game
    topic = letter.post.topic
    context |= {
        "wordings": [f"letters/announcements/{topic}.html", f"announcements/{topic}.html"],
        "data": letter.post.data,
        "living": [
            then.name_of(seat.number)
            for seat in loaded.seats.values()
            if seat.out_since_post is None or seat.out_since_post > letter.post.number
        ],
        "table": _link(site, game.get_absolute_url()),
        "replay": _link(site, reverse("replay", args=[game.code])),
        "invitation": _link(site, sendable(reverse("join-link", args=[game.invite_key]))),
    }
    context["majority"] = loaded.variant.thresholds(len(context["living"])).majority
    return read_html(render_to_string("letters/public.html", context))


def greeting_blocks(loaded: LoadedGame, site: str) -> list[Block]:
    context = {"game": loaded.game, "table": _link(site, loaded.game.get_absolute_url())}
    return read_html(render_to_string("letters/greeting.html", context))


def private_blocks(loaded: LoadedGame, letter: Letter, site: str) -> list[Block]:
    """It is given one seat's news and form, and nothing of any other's."""
    seat = letter.seat
    assert seat is not None
    context = _context(loaded, letter)
    view = seat_view(loaded, seat, letter.news)
    phase = letter.phase
    if phase and letter.is_for_newcomer and not phase.is_open:
        phase = None  # a welcome that is sent again, with a new link, asks for no past night
    context |= {
        "seat": seat,
        "link": letter.link and _link(site, sendable(letter.link)),
        "card": loaded.variant.card(view, None, None) if letter.news else None,
        "form": phase and _form(context["loaded"], phase, seat),
    }
    return read_html(render_to_string("letters/private.html", context))


def _link(site: str, path: str) -> str:
    """Empty if its reader couldn't open it."""
    return "" if works_only_here(site) else site + path


def _context(loaded: LoadedGame, letter: Letter) -> Json:
    return {
        "loaded": loaded.as_of(letter.post.number),
        "game": loaded.game,
        "letter": letter,
        "phase": letter.phase,
        "standalone": True,
        "own_part": f"letters/{loaded.variant.key}/",
    }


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
    return {
        # In the words that the desk reads back.
        "reply": "; ".join(f"{verb} {', '.join(['NAME'] * n)}" for verb, n in verbs.items()),
        "words": loaded.variant.form_words(phase.kind),
        "questions": questions,
        "groups": [
            {"questions": asked, "names": [loaded.name_of(number) for number in options]}
            for options, asked in groups.items()
        ],
    }
