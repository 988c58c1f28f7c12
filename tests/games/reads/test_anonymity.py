"""Two anonymous games that differ only in who sits where must look the same until the end."""

import re
from itertools import count

import pytest
from django.utils import timezone

from games.accounts.leaving import delete_account
from games.actions.lobby.aliases import draw_aliases
from games.delivery.frames import table_group, user_group
from games.markup.targets import Candidates
from games.models import Game, Mail, User
from games.names import clean_name, look_alike
from tests.games.reads.test_secrets import QUERIES, assert_real_pages, open_everything
from tests.playing import Party

WATCHER = "Wendeline"
OTHERS = ["Adalbert", "Bozena", "Cyprian", "Deirdre", "Eliasz"]
WAITING = ["Ragnhild", "Sigurd"]


def anonymous(names, **settings):
    usual = {"size": len(names), "names": names, "mafia": 1, "is_anonymous": "on"}
    return Party(**usual | settings)


def by_seat(party):
    """From here on, the party knows its people by their aliases."""
    for person in party.people:
        person.name = person.seat.name
    party.people.sort(key=lambda person: person.seat.number)
    return party.people


def wait_for_a_seat(party, name):
    person = party.stranger()
    person.do("join", name=name, wait="")
    return person


def all_that_is_sent(party, watcher, frames):
    """To a player and to a passer-by."""
    user = watcher.user
    groups = [table_group(party.game.pk, "en"), user_group(party.game.pk, user.pk)]
    texts = [text for group, text in frames if group in groups]
    texts += Mail.objects.filter(user=user).values_list("subject", flat=True)
    for person in (watcher, party.stranger()):
        responses = open_everything(person, **QUERIES)
        assert_real_pages(responses)
        responses["screen"] = person.get("catch-up", page="screen", **QUERIES)
        responses["whole thread"] = person.get("thread/")
        for path in ("/", "/notices/", "/account/export"):
            responses[path] = person.client.get(path)
        texts += [f"{path} {r.status_code} {r.content.decode()}" for path, r in responses.items()]
    random = [party.code, party.game.invite_key, user.code, r'(middlewaretoken|once)\\?" value=\S+']
    return [re.sub("|".join(random), "", text) for text in texts]


@pytest.fixture
def compare(clock, seed, monkeypatch):
    frames = []
    began = timezone.now()
    monkeypatch.setattr("games.delivery.bursts.publish", lambda drawn, _: frames.extend(drawn))

    def run(story):
        seen, seating = [], []
        for step in (1, -1):
            seed(1)
            # The same in both games, as a frame's checksums cover it.
            codes = (f"game{number:06}" for number in count())
            monkeypatch.setattr(Game._meta.get_field("code"), "_get_default", codes.__next__)
            party, watcher = story(OTHERS[::step], WAITING[::step], frames)
            seen.append(all_that_is_sent(party, watcher, frames))
            seating.append([seat.real_name for seat in party.loaded.seats.values()])
            Game.objects.all().delete()
            User.objects.all().delete()
            clock.move(seconds=(began - timezone.now()).total_seconds())
        assert seating[0] != seating[1]
        for one, other in zip(*seen, strict=True):
            assert one == other
            assert not re.search("|".join(OTHERS + WAITING), one)

    return run


def as_watcher(party, name):
    """The same person in both games, who gets mail."""
    person = party[name]
    User.objects.filter(pk=person.user.pk).update(face_key="crab-moss", email="w@example.com")
    return person


@pytest.mark.parametrize("variant", ["superposition", pytest.param("gods", marks=pytest.mark.slow)])
def test_nothing_tells_who_is_who(compare, variant):
    def story(others, waiting, frames):
        party = anonymous([*others, WATCHER, "Fay", "Gus"], variant=variant)
        watcher = as_watcher(party, WATCHER)
        party.host.do("face", look="wolf", colour="berry")
        frames.clear()
        party.host.do("start")
        people = by_seat(party)
        for person in people:
            person.do("confirm")
        party.finish_forms()
        people[0].post(f"Hello, @{watcher.name}. **vote: {people[1].name.lower()}**")
        assert party.votes == {people[0].name: people[1].name}
        party.host.do("host", pause="")
        party.host.do("host", resume="")
        for name in waiting:
            wait_for_a_seat(party, name)
        leaver = next(person for person in people if person.seat.real_name == others[0])
        assert leaver is party.host
        leaver.do("replace-me")
        assert "replacement" in party.topics()
        return party, watcher

    compare(story)


@pytest.mark.slow
def test_nothing_tells_the_host_or_a_bot_at_the_welcome(compare):
    def story(others, waiting, frames):
        party = anonymous([others[0], WATCHER], size=6, people=2)
        party.host.do("add-bots")
        bot = party.loaded.seats[2 + OTHERS.index(others[0]) % 3]
        party.host.do("remove", name=bot.name, seat=bot.number)
        party.stranger().do("join", name=others[1])
        frames.clear()
        party.host.do("start")
        return party, as_watcher(party, WATCHER)

    compare(story)


def test_the_host_is_not_tagged_and_an_own_name_is_no_vote_or_mention(clock):
    party = anonymous(OTHERS).start()
    first, second, *_ = by_seat(party)
    assert [person.seat.real_name for person in party.people] != OTHERS
    party.finish_forms()
    assert ">host<" not in first.page()
    name = second.seat.real_name
    first.post(f"@{name}")
    assert not second.user.notices.filter(topic="mention").exists()
    assert first.refused.post(f"**vote: {name}**")
    assert party.votes == {}


def test_a_name_on_the_waiting_list_never_clashes(clock):
    party = anonymous(OTHERS).start()
    for name in ("Sigurd", "Sigurd", OTHERS[0]):
        wait_for_a_seat(party, name)
    assert party.game.waiting.count() == 3


def test_mods_see_who_is_who(clock):
    party = anonymous(OTHERS, mod=True).start()
    for page in (party.mod.page(), party.mod.page("dashboard/")):
        assert all(name in page for name in OTHERS)


def test_the_end_shows_everyone_and_the_next_game_has_their_own_names(clock):
    party = anonymous(OTHERS).start()
    leaver = by_seat(party)[0]
    left = leaver.seat.real_name
    newcomer = wait_for_a_seat(party, "Sigurd")
    leaver.do("replace-me")
    newcomer.name = leaver.name
    party.people[0] = newcomer
    party.play_to_the_end(clock)
    shown = party.stranger().page().partition("Who was who")[2].partition("</ul>")[0]
    assert re.search(rf"{leaver.name}.*? was.*?Sigurd.*?after.*?{left}", shown)
    assert all(name in shown for name in OTHERS)
    newcomer.do("play-again")
    assert [seat.name for seat in party.next_game.seats.all()] == ["Sigurd"]


def test_a_deleted_account_leaves_its_alias_and_loses_its_name(clock):
    party = anonymous(OTHERS).start()
    aliases = party.loaded.names
    delete_account(party.host.user)
    loaded = party.loaded
    assert loaded.names == aliases
    assert "Deleted" not in party.stranger().page()
    assert [player.real_name for player in loaded.former_players] == ["Deleted player 1"]
    assert OTHERS[0] not in [seat.real_name for seat in loaded.seats.values()]


@pytest.mark.parametrize("size", [4, 21, 22, 100])
def test_aliases_match_their_faces_and_are_read_as_meant(size):
    aliases = draw_aliases(bytes(32), ["Mr Fox", *(f"Player {n}" for n in range(size - 1))])
    names = [alias.name for alias in aliases]
    assert len({alias.face for alias in aliases}) == size
    candidates = Candidates(names)
    for alias in aliases:
        assert alias.face.look != "fox"
        assert str(alias.face).endswith(alias.name.lower())
        assert look_alike(clean_name(alias.name), set(names) - {alias.name}) is None
        assert candidates.match(f"{alias.name.lower()} for lurking").names == (alias.name,)
