"""How a bot plays god: it works for whichever ending of its own realm is nearer."""

from collections.abc import Sequence
from random import Random

from engine.contract import BotVote, Choice, Choices, SeatView
from engine.gods.forms import POINT, VACANCIES
from engine.gods.realm import MAFIA, TOWN, Realm
from engine.gods.shapes import REALM
from engine.voting import Count
from engine.wagons import pick_wagon
from engine.words import gettext, gettext_noop

_LINES = {
    "wanted": (
        gettext_noop("I have my reasons for {name}."),
        gettext_noop("My realm would be a quieter place without {name}."),
        gettext_noop("Nothing personal, {name}. It's divine will."),
        gettext_noop("Trust me on {name}."),
    ),
    "hunch": (gettext_noop("Why not {name}?"),),
    "follow": (
        gettext_noop("{name}, if we must."),
        gettext_noop("Let's get on with it: {name}."),
        gettext_noop("I can live with {name}."),
    ),
    "no_lynch": (gettext_noop("Let's leave it for today."),),
}


def _wanted_dead(view: SeatView) -> list[int]:
    told = REALM.latest(view)
    if told is None:
        return []
    realm = Realm.from_json(told["realm"])
    to_end = realm.deaths_to_end(told["by_majority"])
    hunts_mafia = to_end[TOWN] <= to_end[MAFIA]
    return [
        s for s, job in realm.jobs.items() if realm.is_alive(s) and (job == MAFIA) == hunts_mafia
    ]


def choose(view: SeatView, form: Sequence[Choice], made: Choices, rng: Random) -> dict[str, int]:
    chosen = dict(made)
    for choice in form:
        key = choice["key"]
        options = choice["options"]
        if key == POINT:
            # A god's own point does nothing at home, but the others may follow it. Some are
            # random, or a table of bots could point the same way for ever.
            wanted = [seat for seat in _wanted_dead(view) if seat in options]
            chosen.setdefault(key, rng.choice(wanted if wanted and rng.random() < 0.7 else options))
        elif key in VACANCIES and key not in chosen:
            taken = [seat for post, seat in chosen.items() if post in VACANCIES]
            chosen[key] = rng.choice([seat for seat in options if seat not in taken])
    return chosen


def vote(view: SeatView, count: Count, pressed: bool, rng: Random) -> BotVote | None:
    picked = pick_wagon(view, count, _wanted_dead(view), (), pressed, rng)
    if picked is None:
        return None
    candidate, reason = picked
    return BotVote(candidate, gettext(rng.choice(_LINES[reason])), reason)
