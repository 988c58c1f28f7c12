"""Random players, mods and timers, through every route of a game."""

from random import Random

import pytest
from django.utils import timezone

from games.accounts.leaving import ban
from games.actions.mod.staleness import dashboard_version
from games.models import Message
from tests.playing import SCRIPTED, Party
from tests.routes import game_paths

# These end the game or the mod's part in it, so they come last.
RARE = ("cancel", "leave", "dashboard/modkill", "dashboard/dismiss", "dashboard/step-down")
LAST = "dashboard/abandon"
COMMON = ("vote", "choose", "confirm", "dashboard/keep-player", "dashboard/open-seat")
COMMON += ("post", "message", "dashboard/post")
# These games refuse the routes of other ways to play, so each is tried only once.
ELSEWHERE = ("graveyard/", "run/", "turn/", "replay/", "end-day", "skip-round", "vote-for")
ELSEWHERE += ("choose-for", "guess-for", "point-for-all")
# They have started, so they refuse a lobby's routes too.
ELSEWHERE += ("host-instead", "start", "add-bot", "choose-variant", "add-friend", "remove-friend")
ELSEWHERE += ("choose-theme",)
BUTTONS = "lock fill unvote back private pause resume bot wait privately in_thread backup".split()
TEXTS = ["Hello", "**vote: Bo**", "**unvote**", "**@Mod** @Ada", "", "\0", "[quote]"]


def random_fields(party, dice):
    """Mostly what a page would send, so that most actions go through."""
    loaded = party.loaded
    messages = Message.objects.filter(seat__game=loaded.game, is_open=True)
    waiting = loaded.game.waiting.first()
    seat = dice.choice([*loaded.seats.values(), *loaded.open_seats * 5])
    today = timezone.now().date()
    fields = {
        "seen": dashboard_version(loaded),
        "phase": loaded.phase.index if loaded.phase else "",
        "seat": seat.number,
        "name": dice.choice([seat.name, f"New {dice.randrange(99)}"]),
        "candidate": dice.choice([-1, 0, 1, 1, 1, seat.number]),
        "text": dice.choice(TEXTS),
        "reason": "Why not",
        "post": dice.randint(1, loaded.game.last_post + 1),
        "message": dice.choice([0, *messages.values_list("pk", flat=True)]),
        "mod": dice.choice([0, *(mod.pk for mod in loaded.mods)]),
        "waiting": waiting.pk if waiting else "",
        "amount": dice.choice([-90, 5]),
        "unit": 1,
        "first": today,
        "last": today,
    }
    fields |= {"fill": ""} if dice.random() < 0.5 else {}
    fields |= dict.fromkeys(dice.sample(BUTTONS, 4), "")
    return {key: value for key, value in fields.items() if dice.random() < 0.95}


def act(party, everyone, dice, path):
    by_mod = path.startswith("dashboard") and party.mod and dice.random() < 0.9
    names = party.loaded.names
    seated = [person for person in everyone if person.name in names]
    person = party.mod if by_mod else dice.choice([*everyone, *seated * 3])
    response = person.client.post(party.url + path, random_fields(party, dice), headers=SCRIPTED)
    if response.status_code == 405:
        response = person.get(path)
    assert response.status_code < 500
    return response.status_code == 200


@pytest.mark.parametrize(
    ("number", "set_up"),
    [
        (1, {"mod": True}),
        (2, {"mod": True, "pace": "live"}),
        (3, {"pace": "live"}),
        (4, {"mod": True, "variant": "gods"}),
    ],
)
@pytest.mark.slow
def test_nothing_crashes_and_a_timer_always_moves_the_game_on(clock, seed, number, set_up):
    seed(number)
    dice = Random(number)
    party = Party(size=8, people=6, **set_up)
    everyone = [*party.people, party.stranger("Xi"), party.stranger("Yu"), party.stranger()]
    party.host.do("add-bots")
    party.host.do("start")
    for person in party.people[: dice.choice([5, 6])]:
        person.do("confirm")
    paths = [path for path in game_paths() if path not in (*RARE, LAST)]
    again = [path for path in paths if not path.startswith(ELSEWHERE)] * 2 + [*COMMON] * 12
    paths += again
    if party.mod is None:
        paths = [path for path in paths + again if not path.startswith("dashboard")]
    dice.shuffle(paths)
    paths += RARE
    went_through = 0
    for step, path in enumerate(paths):
        went_through += act(party, everyone, dice, path)
        if dice.random() < 0.05:
            clock.wait(seconds=dice.random() * party.game.night_length.total_seconds())
        if step == 150:
            ban(party["Fay"].user)
        game = party.game
        assert game.is_over or game.wake_at is not None, path
    assert went_through > len(paths) / 4
    clock.wait(days=400)
    assert party.game.status == "ended"
    act(party, everyone, dice, LAST)
