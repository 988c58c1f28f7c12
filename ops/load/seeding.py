"""Games for the load, made through the actions but without HTTP, which would take too long.

It runs in a process of its own, which reads its orders from standard input and prints the games.
"""

import json
import secrets
import sys
from pkgutil import resolve_name
from random import Random

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.db import transaction

from engine.contract import Preset
from engine.fields import Json
from engine.variants import VARIANTS
from games.actions.lobby.create import create_game
from games.actions.lobby.seating import join
from games.actions.lobby.start import confirm, start
from games.actions.play.resolve import Resolution
from games.actions.update import GameUpdate, updating
from games.models import Submission, User
from games.paces import CLASSIC

NAMES = (
    "Ada Ben Cy Di Eve Fay Gus Hal Ivy Jo Kit Lou Max Nia Oz"
    " Pia Quin Rae Sol Tam Uma Vic Wen Xia Yul Zoe Abe Bea Cam Dov"
).split()


def new_people(size: int) -> list[User]:
    return User.objects.bulk_create(
        User(username=secrets.token_hex(8), name=name, is_guest=True, password="!")
        for name in NAMES[:size]
    )


def session_of(user: User) -> str:
    session = resolve_name(f"{settings.SESSION_ENGINE}:SessionStore")()
    session[SESSION_KEY] = str(user.pk)
    session[HASH_SESSION_KEY] = user.get_session_auth_hash()
    session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[-1]
    session.create()
    return str(session.session_key)


def fill_in(update: GameUpdate, rng: Random) -> list[Submission]:
    """Every form gets answers, and no form names a player twice."""
    forms = list(
        Submission.objects.filter(phase=update.phase)
        .select_related("seat", "phase__game")
        .order_by("-seat__number")
    )
    for form in forms:
        form.choices = {}
        for question in form.questions:
            free = [seat for seat in question["options"] if seat not in form.choices.values()]
            form.choices[question["key"]] = rng.choice(free)
    Submission.objects.bulk_update(forms, ["choices"])
    return forms


@transaction.atomic
def new_game(key: str, size: int, phase: int, waiting: int) -> Json:
    """Played up to the phase of that index. All but `waiting` of its forms are locked in."""
    variant = VARIANTS[key]
    people = new_people(size)
    is_classic = size == variant.classic.size
    preset = variant.classic if is_classic else Preset(size, variant.suggested_options(size))
    game = create_game(people[0], variant, preset, CLASSIC, is_public=True)
    rng = Random(game.pk)
    with updating(game.pk) as update:
        for person in people[1:]:
            join(update, person, person.name)
        start(update, people[0])
        for person in people:
            confirm(update, person)
        forms = fill_in(update, rng)
        while update.phase and update.phase.index < phase:
            Resolution(update).end_phase()
            forms = fill_in(update, rng)
        Submission.objects.filter(pk__in=[form.pk for form in forms[waiting:]]).update(locked=True)
        seats = {seat.user_id: number for number, seat in update.seats.items()}
    return {
        "id": game.pk,
        "path": game.get_absolute_url(),
        "sessions": [session_of(one) for one in sorted(people, key=lambda one: seats[one.pk])],
        "open_forms": [[form.seat.number, form.choices] for form in forms[:waiting]],
    }


if __name__ == "__main__":
    json.dump([new_game(**order) for order in json.load(sys.stdin)], sys.stdout)
