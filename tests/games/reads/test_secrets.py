"""Two games with the same public events and different secrets must look the same from outside."""

import re

import pytest
from django.contrib.auth.models import AnonymousUser
from django.utils import timezone

from games.delivery.frames import table_group, user_group
from games.models import Game, Secret
from games.reads.visibility import viewer_of
from tests.callers import Caller
from tests.claims import claim, ticked
from tests.form_tokens import without_form_tokens
from tests.openings import first_day
from tests.playing import Party
from tests.routes import game_paths
from tests.seat_links import LinkHolder, end_phase, with_links

QUERIES = {"everyone": 0, "seat": 0, "mods": 0, "q": "cop"}


def open_everything(person, **query):
    """Every route's answer. Redirects are followed, so that what they lead to is seen too."""
    last = person.party.game.last_post
    paths = dict.fromkeys([*game_paths(post=1), *game_paths(post=last)])
    return {path: person.client.get(person.party.url + path, query, follow=True) for path in paths}


def assert_real_pages(responses, *more):
    for path in ("", "screen/", "catch-up", "thread/", "votes/", "notebook/", "posts/1/", *more):
        assert responses[path].status_code == 200, path


def assert_real_answers(answers, is_seated):
    for path in (
        "",
        "/posts",
        "/posts/{number}",
        "/events",
        *["/card", "/news", "/messages"] * is_seated,
    ):
        assert answers["/games/{code}" + path].status_code == 200, path


class Outsiders:
    """All that Ada, a guest without a seat, and a passer-by are ever sent, by page or by API."""

    def __init__(self, party, frames):
        self.party = party
        self.frames = frames
        self.seen = []
        self.pages = 0
        self.people = [party["Ada"], party.stranger("Zed"), party.stranger()]
        self.callers = [*(Caller(party, person) for person in self.people[:2]), Caller(party)]

    def look(self):
        game = self.party.game
        users = [person.user for person in self.people[:2]]
        groups = [table_group(game.pk, "en"), *(user_group(game.pk, user.pk) for user in users)]
        texts = [f"{groups.index(group)} {text}" for group, text in self.frames if group in groups]
        for person in self.people:
            responses = open_everything(person, **QUERIES)
            assert_real_pages(responses)
            responses["screen's catch-up"] = person.get("catch-up", page="screen", **QUERIES)
            responses["whole thread"] = person.get("thread/")
            for path in ("/", "/notices/"):
                responses[path] = person.client.get(path)
            self.pages += sum(response.status_code == 200 for response in responses.values())
            for path, response in responses.items():
                texts.append(f"{path} {response.status_code} {response.getvalue().decode()}")
        for caller in self.callers:
            answers = caller.read_everything()
            assert_real_answers(answers, is_seated=caller is self.callers[0])
            texts += [f"{path} {a.status_code} {a.text}" for path, a in answers.items()]
        codes = list(Game.objects.values_list("code", flat=True))
        for text in texts:
            for random in (*codes, game.invite_key, *(user.code for user in users)):
                text = text.replace(random, "")
            text = re.sub(r'"checksum":\d+', "", text)  # of a public panel, with the game's code
            self.seen.append(without_form_tokens(text))
        self.frames.clear()


@pytest.fixture
def watch(clock, monkeypatch):
    frames = []
    began = timezone.now()
    monkeypatch.setattr("games.delivery.bursts.publish", lambda drawn, _: frames.extend(drawn))

    def run(play, **settings):
        party = Party(size=8, mod=True, **settings)
        outsiders = Outsiders(party, frames)
        play(party.start(), outsiders.look)
        state = Secret.objects.get(game=party.game).state
        Game.objects.all().delete()
        clock.move(seconds=(began - timezone.now()).total_seconds())
        assert outsiders.pages > 120
        return outsiders.seen, state

    return run


def assert_same_outside(first, second):
    assert first[1] != second[1], "the secrets must differ"
    assert len(first[0]) > 400
    for one, other in zip(first[0], second[0], strict=True):
        assert one == other


@pytest.mark.slow
def test_superposition(watch, clock):
    """Cy and Dee change places in every private choice, which no scoreboard can show."""

    def story(x, y, fidgety):
        def play(party, look):
            party["Bo"].choose(investigate=x)
            party["Ada"].choose(investigate="Hal")
            if fidgety:
                party["Eli"].choose(lock=False, investigate="Fay")
                party["Eli"].choose()
                party["Eli"].do("message", text="A private question")
                party.mod.order("message", about="Eli", text="A private answer")
                party["Fay"].do("away", first="2100-01-01", last="2100-01-02", private="")
            else:
                party["Gus"].choose()  # how many have locked in is public, and who is not
            look()
            party.finish_forms()
            look()
            party.wagon("Hal")
            clock.wait(hours=3)
            kills = {"Ada": "Gus", "Bo": x, x: y, y: "Eli", "Eli": x, "Fay": "Bo", "Gus": "Bo"}
            order = sorted(set(kills) - {"Ada"}, reverse=fidgety)
            for place, name in enumerate(order):
                party[name].choose(kill=kills[name])
                if place == 2:
                    look()
            party["Ada"].choose(kill="Gus")
            assert party.phase.title == "Day 2"
            # Her dawn, with what it says of her own choices, is among what is compared.
            dawn = party["Ada"].get("catch-up").json()["panels"]["moments"]
            assert "you went after" in dawn and 'class="moot' in dawn
            look()

        return play

    assert_same_outside(watch(story("Cy", "Dee", False)), watch(story("Dee", "Cy", True)))


@pytest.mark.slow
def test_a_claim_that_is_true_in_one_game_and_false_in_the_other(watch):
    def story(investigated):
        def play(party, look):
            party["Bo"].choose(investigate=investigated)
            party.finish_forms()
            look()
            form = ticked(party["Bo"].page("claim/"))
            party["Bo"].do("claim/", **form | {"night-0-investigate": party.number("Cy")})
            claim(party["Ada"])
            look()
            party.wagon("Hal", short=1)
            look()

        return play

    assert_same_outside(watch(story("Cy")), watch(story("Dee")))


@pytest.mark.slow
def test_superposition_with_every_role(watch, clock):
    """Cy and Dee change places in every pair, mark and protection."""

    def story(x, y):
        def play(party, look):
            party["Bo"].choose(mark=x, **{"lover-1": x, "lover-2": "Eli"})
            party[y].choose(lock=False, mark="Bo", **{"lover-1": y, "lover-2": "Fay"})
            party["Ada"].choose(mark="Gus", **{"lover-1": "Ada", "lover-2": "Hal"})
            look()
            party[y].choose(mark="Bo", **{"lover-1": y, "lover-2": "Fay"})
            party.finish_forms().wagon("No lynch")
            clock.wait(hours=3)
            party["Eli"].choose(kill=x, protect="Fay", mark=y)
            party["Fay"].choose(kill="Eli", protect=x)
            look()
            kills = {"Ada": "Gus", "Bo": "Fay", x: y, y: "Eli", "Gus": "Bo", "Hal": "Bo"}
            for name, target in sorted(kills.items()):
                party[name].choose(kill=target)
            assert party.phase.title == "Day 2"
            look()

        return play

    roles = {"doctor": "on", "hunter": "on", "cupid": "on"}
    assert_same_outside(watch(story("Cy", "Dee"), **roles), watch(story("Dee", "Cy"), **roles))


@pytest.mark.slow
def test_gods(watch):
    """Every realm but Ada's is cast differently, and so has different deaths."""

    def story(step):
        def play(party, look):
            for god in party.people:
                others = [person.name for person in party.people if person is not god]
                others = others if god.name == "Ada" else others[::step]
                posts = "mafia-1 mafia-2 mafia-3 ghost medic necromancer priest".split()
                god.choose(**dict(zip(posts, others, strict=True)))
            look()
            party.wagon("Bo", short=1)
            look()
            party["Hal"].vote("Bo")
            for person in party.people[:6]:
                person.choose(point="Gus")
            look()
            party.finish_forms()
            assert party.phase.title == "Day 2"
            look()

        return play

    assert_same_outside(watch(story(1), variant="gods"), watch(story(-1), variant="gods"))


def test_a_seat_link_shows_only_its_own_seats_secrets(clock):
    """Every realm but Ada's is cast differently."""

    def seen_by_ada(step):
        party = with_links(variant="gods", size=8)
        gods = [LinkHolder(party, seat.name) for seat in party.loaded.living]
        ada = gods[0]
        posts = "mafia-1 mafia-2 mafia-3 ghost medic necromancer priest".split()
        for god in gods:
            others = [other.name for other in gods if other is not god]
            god.choose(**dict(zip(posts, others if god is ada else others[::step], strict=True)))
        pages = [ada.page(), ada.page("catch-up", **QUERIES)]
        end_phase(party)
        pages += [ada.page(), ada.page("catch-up", **QUERIES)]
        assert party.phase.is_day
        outside = open_everything(party.stranger().arrive(), **QUERIES).values()
        public = "".join(response.getvalue().decode() for response in outside)
        assert not any(god.url in public for god in gods)
        text = "".join(pages).replace(ada.url, "").replace(party.code, "")
        text = text.replace(party.game.commitment, "")
        state = Secret.objects.get(game=party.game).state
        return without_form_tokens(text), state

    first = seen_by_ada(1)
    second = seen_by_ada(-1)
    assert first[1] != second[1], "the secrets must differ"
    assert first[0] == second[0]


@pytest.mark.slow
def test_nobody_sees_the_seed_or_the_count_of_worlds_before_the_end(clock, seed):
    seed(0xC0FFEE * 2**200)
    party = Party(size=12, mafia=3, mod=True).to_day()
    secret = Secret.objects.get().seed
    for person in (party.mod, party["Ada"], party.stranger()):
        responses = open_everything(person, **QUERIES)
        assert_real_pages(responses, *["dashboard/"] * (person is party.mod))
        pages = "".join(response.getvalue().decode() for response in responses.values())
        answers = Caller(party, person if person.name else None).read_everything().values()
        data = "".join(answer.text for answer in answers)
        assert party.game.commitment in pages and party.game.commitment in data
        assert secret not in data
        assert person is party.mod or not re.search(r"\b11,?880\b", data)
        assert secret not in pages
        assert ("11,880" in pages or "11880" in pages) == (person is party.mod)
    party.play_to_the_end(clock)
    assert secret in party.stranger().page()


def test_an_audience_that_is_not_yours_has_no_events(clock):
    party = first_day(mod=True)
    ada, nobody = (viewer_of(party.game.code, u, {}) for u in (party["Ada"].user, AnonymousUser()))
    assert {event.seat.name for event in ada.events("seat")} == {"Ada"}
    assert not any((ada.events("mods"), nobody.events("mods"), nobody.events("seat")))


def test_the_shared_screen_shows_nothing_of_whoever_is_signed_in(clock):
    party = first_day()

    def shown_to(person):
        arena = person.page("screen/").partition('id="live"')[2]
        return arena, person.page("catch-up", page="screen")

    assert shown_to(party["Ada"]) == shown_to(party.stranger())
    assert all("scoreboard" in page for page in shown_to(party["Ada"]))


@pytest.mark.slow
def test_names_titles_and_posts_are_text_on_every_page(clock):
    names = ["<script>a", '"><img src=x>', "{{7}}[/b]", "=1+<i>", "'<b>'"]
    party = Party(size=5, mafia=1, names=names, mod=True, title="<script>t").to_day()
    party.people[0].post("<script>p</script> [b]@Mod <img src=y>[/b]")
    party.people[1].do("note", seat=0, text="</textarea><script>n")
    party.mod.order("override", about=names[0], candidate=2, reason="<script>r")
    for finished in (False, True):
        if finished:
            party.play_to_the_end(clock)
        for person in (party.mod, party.people[1]):
            responses = open_everything(person, step=2)
            assert_real_pages(responses, *["replay/", "replay/log/", "replay/worlds/"] * finished)
            for words in ("&lt;script&gt;p", "&lt;script&gt;r", "&lt;script&gt;a"):
                assert words in responses["thread/"].content.decode()
            lists = [person.client.get(path) for path in ("/", "/notices/")]
            for response in (*responses.values(), *lists):
                if "html" in response["Content-Type"]:
                    assert not re.search(
                        r"<script>|<img src=\w|<i>=|'<b>", response.getvalue().decode()
                    )
    assert "&lt;/textarea&gt;&lt;script&gt;n" in party.people[1].page("notebook/")
    assert "'=1+<i>" in party.mod.page("replay/odds.csv")
