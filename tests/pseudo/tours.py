"""Walks through the site with Django's client. Each yields the screens that deserve a browser.

What people write here is Cyrillic, so that it can't pass for English.
"""

import re
from datetime import timedelta
from functools import partial
from html import unescape
from typing import NamedTuple

from django.test import Client
from django.utils import timezone

from games.actions.mod.staleness import dashboard_version
from games.models import Game, Invitation, Message, User
from tests.claims import claim
from tests.games.actions.play.test_turns import lock_everyone_in, open_turn, send
from tests.games.pages.test_replay_pages import upload
from tests.groups import Club
from tests.playing import SCRIPTED, Party, refusal_of
from tests.pseudo.language import CODE
from tests.records import NAMES, VECTORS
from tests.rosters import RosterGame
from tests.routes import game_paths
from tests.seat_links import LinkHolder, end_phase, with_links

PHONE = (360, 740)
DESKTOP = (1280, 740)
TV = (1920, 1080)
WORDS = "Слова"
NO_MORE_SCREENS = None
EVERY_ROLE = {"doctor": "on", "hunter": "on", "cupid": "on"}
_NEEDS_NO_FIELDS = "leave|cancel|start|step-down|end-game|bot|again|instead|replace-me"
_READING = ("", "thread/", "votes/", "notebook/", "claim/", "screen/", "graveyard/", "catch-up")


class Screen(NamedTuple):
    name: str
    response: object
    sizes: tuple = (PHONE,)


def look_around(*people):
    for person in people:
        for page in _READING:
            person.get(page)
        person.client.get("/notices/")
        person.client.get("/")


def try_everything(person):
    """For the refusals: no game has such a phase, seat or post."""
    loaded = person.party.loaded
    fields = {
        "seen": dashboard_version(loaded),
        "phase": 99,
        "seat": 99,
        "post": 99,
        "language": CODE,
    }
    for path in game_paths():
        if not re.search(_NEEDS_NO_FIELDS, path):
            answer = person.client.post(person.party.url + path, fields, headers=SCRIPTED)
            if answer.status_code == 405:
                person.get(path)


def front_pages():
    client = Client()
    yield Screen("home", client.get("/"), (PHONE, DESKTOP))
    yield Screen("404", client.get("/nowhere/"))
    yield Screen("puzzle", client.get("/puzzle/learn/4/"))
    yield Screen("sign-up refused", client.post("/sign-up/", {"username": "?"}))
    for variant in ("superposition", "gods"):
        yield Screen(f"rules of {variant}", client.get("/rules/", {"variant": variant}))
        refused = client.post(f"/new/?variant={variant}", {"size": 200, "pace": "custom"})
        yield Screen(f"create {variant}", refused, (PHONE, DESKTOP))
        client.post(f"/new/roster?variant={variant}", {"mode": "mod_run", "roster": "Ada\nAda\nBo"})
        client.post(f"/new/estimate?variant={variant}", Party.DEFAULTS | {"size": 2})
        yield from _lesson(client, f"/learn/{variant}/")
    for number in range(1, 6):
        for query in ({}, {"guess": 0}, {"guess": 1}, {"guess": 2}):
            client.get(f"/puzzle/learn/{number}/", query)
    for page in "puzzle puzzle/2999-01-01 sign-in forgot forgot/sent records room tv link".split():
        client.get(f"/{page}/")
    for gone in "join invitation seat go join-group confirm-email unsubscribe".split():
        client.get(f"/{gone}/0/", follow=True)
    client.post("/sign-in/", {"username": "Zed", "password": WORDS})
    client.post("/room/", {"room": "0"})
    client.post("/records/")

    secret = WORDS * 3
    sent = {"username": "Zed", "password": secret, "password1": secret, "password2": secret}
    assert client.post("/sign-up/", sent | {"email": "zed@example.com"}).status_code == 302
    client.post("/account/tokens", {"name": WORDS}, follow=True)
    yield Screen("account", client.get("/account/"))
    client.post("/account/password/")
    Client().post("/forgot/", {"email": "zed@example.com"})


def _lesson(client, path):
    query = ""
    for step in range(20):
        response = client.get(path + query)
        if step in (2, 5):
            yield Screen(f"{path} step {step}", response)
        links = map(unescape, re.findall(r'href="(\?steps=[^"#]*)', response.text))
        further = [link for link in links if len(link) > len(query)]
        if not further:
            break
        query = further[0]
    assert step > 2


def records():
    files = [*VECTORS.glob("roles/every-role*"), *VECTORS.glob("gods/[nt]*")]
    files += [VECTORS / f"superposition/{name}.json" for name in ("modkill", "paradox")]
    for file in sorted(files):
        names = re.findall(r'"([^"]+)"', re.search(r'"players": \[[^\]]*', file.read_text())[0])[1:]
        record = file.read_text()
        for number, name in enumerate(names):
            record = record.replace(f'"{name}"', f'"Имя{number}"')
        url = upload(record.encode()).redirect_chain[0][0]
        for step in range(8):
            response = Client().get(url, {"step": step})
            if step == 3 and file.stem in ("every-role", "twelve"):
                yield Screen(f"replay of {file.stem}", response, (PHONE, DESKTOP))
        Client().get(url + "worlds/", {"step": 3})


def a_group(clock):
    club = Club(name=WORDS)
    club.host.client.get(club.home)  # its first game is in the language that they last read
    club.plan(days=3)
    club.answer(club["Bo"], "yes")
    Client().get(club.link)
    club.set_up().gather().to_day().play_to_the_end(clock)
    club.plan(days=3)
    yield Screen("group", club.host.client.get(club.home))
    yield Screen("managing a group", club.host.client.get(club.home + "manage/"))
    for page in ("time/", "settings/"):
        club.host.client.get(club.home + page)
    for page in ("/groups/", "/account/", f"/people/{club.host.user.code}/", club.home):
        club["Bo"].client.get(page)


def a_party(variant, clock):
    party = Party(8, party=True, variant=variant)
    ada, bo, *_, last = party.people

    def both(name, person=bo):
        yield Screen(name, person.get())
        yield Screen(f"{name} on the TV", ada.get("screen/"), (TV,))

    yield from both("lobby", ada)
    party.stranger().arrive().get()
    ada.do("start")
    yield from both("lesson")
    ada.do("skip-lesson")
    for person in party.people:
        refusal_of(person.do, "confirm")
    yield Screen("first form", bo.get())
    party.finish_forms()
    party.wagon(last.name, short=1)
    if variant == "superposition":
        claim(ada)
        yield Screen("claim", bo.get("claim/"))
    yield from both("day")
    party.wagon(last.name)
    clock.wait(seconds=party.game.twilight_length.total_seconds())
    yield from both("night")
    look_around(last)
    party.finish_forms()
    look_around(bo, last)
    party.play_to_the_end(clock)
    ada.get("catch-up", only="story")
    yield from both("ending")
    look_around(last)


def a_forum_game(variant, clock):
    settings = EVERY_ROLE | {"scoreboard": "named"} if variant == "superposition" else {}
    settings |= {"has_graveyard": "on", "post_cap": 50, "post_minimum": 1}
    party = Party(10, people=9, mod=True, variant=variant, **settings)
    mod, (ada, bo, cy, *_, last) = party.mod, party.people
    User.objects.filter(name="Ada").update(email="ada@example.com")
    for person in party.people:  # mail and warnings are in the language that they last read
        person.client.get("/room/")
    bo.do("lobby-chat", text=WORDS)
    yield Screen("forum lobby", mod.get())
    for page in ("settings/", "rules/", "discord/", "opening/"):
        mod.get(page)
    try_everything(party.stranger("Zed"))
    party.start()
    look_around(ada)
    party.finish_forms()
    clock.wait(minutes=10)
    ada.post(f"@Bo [quote=Cy post=1]{WORDS}[/quote] [spoiler]{WORDS}[/spoiler] [vote]Bo[/vote]")
    bo.do("message", text=WORDS, post=party.game.last_post)
    cy.do("away", first=timezone.now().date(), last=timezone.now().date() + timedelta(days=1))
    for unclear in ("**投票: Я**", "投票: Bo", ""):
        refusal_of(cy.post, unclear)
        refusal_of(cy.do, "preview", text=unclear)
    _use_the_controls(party)
    yield Screen("forum day", ada.get(), (PHONE, DESKTOP))
    yield Screen("dashboard", mod.get("dashboard/"), (PHONE, DESKTOP))
    try_everything(bo)
    for person in party.living:
        refusal_of(person.vote, last.name)
    look_around(mod, last)
    refusal_of(mod.order, "death-scene", text=WORDS)
    party.finish_forms()
    clock.wait(minutes=10)
    mod.order("modkill", "Cy", reason=WORDS)
    clock.wait(minutes=1)
    refusal_of(cy.do, "graveyard/enter")
    refusal_of(cy.do, "graveyard/post", text=WORDS)
    refusal_of(mod.do, "graveyard/invite")
    for invitation in Invitation.objects.all():
        Client().get(invitation.get_absolute_url(), follow=True)
    yield Screen("notebook", ada.get("notebook/"))
    if variant == "superposition":
        yield Screen("graveyard", mod.get("graveyard/"))
        yield Screen("votes", ada.get("votes/"))
        yield Screen("thread", ada.get("thread/"))
    yield NO_MORE_SCREENS
    look_around(ada, cy, mod, party.stranger())
    clock.wait(days=3)  # for prods, open seats and deadlines
    look_around(ada, mod)
    mod.get("dashboard/")
    try_everything(mod)
    mod.order("invite-mod")
    heir = party.stranger(WORDS)
    heir.client.post(Invitation.objects.latest("pk").get_absolute_url(), {"name": WORDS})
    mod.order("hand-over", mod=party.game.moderators.latest("pk").pk)
    heir.order("abandon", reason=WORDS)
    look_around(ada)
    for page in ("replay/", "replay/log/", "replay/worlds/", "replay/thread.html"):
        ada.get(page)


def _use_the_controls(party):
    order = partial(party.mod.order, reason=WORDS, text=WORDS)
    post = party.game.posts.filter(topic="").latest("number").number
    order("override", "Dee", candidate=1)
    for control in ("prod", "warn", "message", "open-seat", "keep-player", "open-seat", "invite"):
        order(control, "Eli")
    party.stranger("Zed").do("join", wait="", name="Zed")
    refusal_of(order, "replace", "Eli", waiting=getattr(party.game.waiting.first(), "pk", ""))
    party.people = [person for person in party.people if person.name != "Eli"]
    for control in ("pin", "hide", "unhide"):
        order(control, post=post)
    order("answer", "Bo", message=Message.objects.earliest("pk").pk, privately="")
    order("pause")
    order("deadline", amount=5, unit=60)
    look_around(party["Ada"])
    for control in ("resume", "post", "invite-mod"):
        order(control)


def _in_the_language(party):
    """For a game that was made with no request."""
    Game.objects.update(language=CODE, title=WORDS)
    return party


def a_desk(variant):
    party = _in_the_language(with_links(8, variant=variant))
    mod, ada = party.mod, LinkHolder(party, "Ada")
    refusal_of(mod.do, "run/enter", phase=party.phase.index, text=f"Ada: {WORDS}\nЯ: Bo\nCy: Bo")
    yield Screen("desk", mod.get("run/"), (PHONE, DESKTOP))
    yield Screen("seat link", ada.get())
    for number in range(1, 6):
        if not party.game.in_play:
            break
        phase = party.phase
        if phase.is_day:
            refusal_of(mod.do, "run/votes", phase=phase.index, text="Ada (2): Bo, Cy\nDee -> Я")
            if number == 2:
                yield Screen("desk by day", mod.get("run/"))
            refusal_of(mod.do, "run/end-day", phase=phase.index, lynch=8 - number)
        if party.phase.index == phase.index:
            end_phase(party)
        mod.get("run/")
        for page in ("", "claim/", "board/"):
            ada.get(page)
    refusal_of(mod.order, "replace-name", "Ada", name="Zed")
    ada.get()
    mod.get("dashboard/")
    refusal_of(mod.order, "abandon", reason=WORDS)
    for number in range(9):
        for key in re.findall(r"\?letter=([\w-]+)", mod.get(f"run/outbox/{number}/").text):
            assert mod.get(f"run/outbox/texts/{key}/plain").status_code == 200


def one_device(variant):
    party = _in_the_language(RosterGame("one_device", NAMES[:8], variant))
    host = party.host
    yield Screen("gate", host.get())
    host.client.post(f"{party.url}turn/0/show")
    yield Screen("turn", host.get("turn/0/"))
    if variant == "gods":
        end_phase(party)
    else:
        lock_everyone_in(party)
    open_turn(host, "Ada")
    send(host, "Ada", "end")
    refusal_of(host.do, "skip-round", phase=party.phase.index)
    yield Screen("table", host.get())
    refusal_of(host.do, "end-day", phase=party.phase.index, lynch=7)
    open_turn(host, "Bo")
    refusal_of(host.do, "skip-round", phase=party.phase.index)
    refusal_of(host.do, "leave-the-table", phase=party.phase.index, seat=6)
    look_around(host)


TOURS = {
    "front pages": lambda clock: front_pages(),
    "records": lambda clock: records(),
    "a group": a_group,
}
for _variant in ("superposition", "gods"):
    TOURS |= {
        f"a party of {_variant}": partial(a_party, _variant),
        f"a forum game of {_variant}": partial(a_forum_game, _variant),
        f"a desk of {_variant}": lambda clock, variant=_variant: a_desk(variant),
        f"one device of {_variant}": lambda clock, variant=_variant: one_device(variant),
    }
