"""The messages that a mod who runs the game has to send."""

import re
from pathlib import Path

import pytest

from engine.odds import odds
from games.actions.play.resolve import Resolution
from games.actions.seats.replace import give_seat
from games.actions.update import updating
from games.desk.pages.outbox import Outbox
from games.desk.reads.steps import letter_named, letters_named, steps_of
from games.markup.pasted_choices import read_choices
from games.models import Event, SeatLink, Secret
from games.reads.counts import count_now
from games.reads.records import load_state
from tests.records import NAMES
from tests.rosters import RosterGame

pytestmark = pytest.mark.usefixtures("clock")

SITE = "https://mafia.example"
BOTH_GAMES = pytest.mark.parametrize("variant", ["superposition", "gods"])


def new_game(variant="superposition", names=NAMES[:9]):
    return RosterGame("mod_run", names, variant)


def outbox(party):
    return Outbox(party.loaded, SITE)


def latest(party):
    box = outbox(party)
    return box.step(box.steps[0]["number"])


def texts(step):
    return {message["to"]: message["texts"]["plain"][0] for message in step["messages"]}


def end_phase(party):
    """By night everyone names their first option, and by day all vote for the last player."""
    with updating(party.game.pk) as update:
        phase = update.phase
        if phase.is_day:
            living = [seat.number for seat in update.living]
            phase.chosen = living[-1 - (phase.number - 1) % len(living)]
            Resolution(update).end_phase(dict.fromkeys(living, phase.chosen))
            return
        if phase.kind == "night":
            for form in phase.submissions.all():
                form.choices = {each["key"]: each["options"][0] for each in form.questions}
                form.save()
        Resolution(update).end_phase()


def play_out(party):
    for _ in range(60):
        if party.game.in_play:
            end_phase(party)
    assert party.game.is_over
    return party


def modkill(party, name):
    with updating(party.game.pk) as update:
        seat = update.seats_by_name[name]
        seat.modkill_ordered = True
        Resolution(update).modkill(seat)


def tick(party, key, by=None, **more):
    client = (by or party.mod).client
    return client.post(party.url + "run/outbox/tick", {"key": key, **more})


@BOTH_GAMES
def test_the_welcome_has_the_commitment_the_rules_and_what_to_send(variant):
    party = new_game(variant)
    said = texts(latest(party))
    assert list(said) == ["Public post", *NAMES[:9]]
    assert party.game.commitment in said["Public post"]
    assert "By day" in said["Ada"]
    assert f"Choose from: {', '.join(NAMES[1:9])}." in said["Ada"]

    reply = said["Ada"].splitlines()[-1]
    for name in NAMES[1:9]:
        reply = reply.replace("NAME", name, 1)
    keys = [each["key"] for each in party.phase.submissions.get(seat__number=0).questions]
    verbs = {key: words.verbs for key, words in party.game.variant.question_words.items()}
    read = read_choices(reply, dict.fromkeys(NAMES[:9], keys), verbs, night=0)
    assert [(wish.key, wish.target) for wish in read.wishes] == list(
        zip(keys, NAMES[1:], strict=False)
    )


def test_the_figures_are_the_engines():
    party = new_game()
    for _ in range(3):
        end_phase(party)
    table = load_state(party.game, Secret.objects.get(game=party.game)).worlds.table
    rows = [
        tuple(odds(n, table.worlds)["text"] for n in (table.worlds - mafia, mafia, dead))
        for mafia, dead in zip(table.mafia, table.dead, strict=True)
    ]
    said = texts(latest(party))
    board = re.findall(r"(?m)^ *(\S+%) +(\S+%) +(\S+%)$", said["Public post"])
    assert sorted(board) == sorted(rows)
    for seat in party.loaded.living:
        assert (
            "Your odds: {} town, {} mafia, {} dead.".format(*rows[seat.number]) in said[seat.name]
        )


@BOTH_GAMES
def test_a_message_changes_with_no_other_seats_secrets(variant):
    party = new_game(variant)
    for _ in range(3):
        end_phase(party)

    def all_said():
        box = outbox(party)
        return [texts(box.step(step["number"])) for step in box.steps]

    before = all_said()
    ada = party.loaded.seats[0]
    Event.objects.filter(is_news=True).exclude(seat=ada).delete()
    for phase in party.game.phases.all():
        phase.submissions.exclude(seat=ada).delete()
    after = all_said()
    assert after != before
    for to in ("Ada", "Public post"):
        assert [step.get(to) for step in after] == [step.get(to) for step in before]


@BOTH_GAMES
def test_everything_that_a_game_told_is_in_one_message(variant):
    party = new_game(variant)
    end_phase(party)
    end_phase(party)
    modkill(party, "Ada")
    play_out(party)
    letters = [letter for step in steps_of(party.loaded) for letter in step.letters]
    told = Event.objects.filter(is_news=True, seat__isnull=False).values_list("pk", flat=True)
    assert sorted(event.pk for letter in letters for event in letter.news) == sorted(told)
    announced = list(party.game.posts.exclude(topic=""))
    assert [letter.post for letter in letters if not letter.seat] == announced
    box = outbox(party)
    for step in box.steps:
        for message in box.step(step["number"])["messages"]:
            assert all(parts and all(parts) for parts in message["texts"].values())

    closing = texts(latest(party))["Closing post"]
    assert Secret.objects.get(game=party.game).seed in closing
    assert SITE not in texts(latest(party))["Public post"]
    visitor = party.stranger("Visitor").client
    assert "See what happened" in visitor.get(closing.split(f"{SITE}/link/#")[1], follow=True).text
    assert visitor.get(party.url + "replay/", follow=True).status_code == 200


@BOTH_GAMES
def test_a_letter_that_is_read_alone_is_the_one_in_the_whole_history(variant):
    party = new_game(variant)
    end_phase(party)
    end_phase(party)
    modkill(party, "Ada")
    with updating(party.game.pk) as update:
        give_seat(update, update.living[0], party.stranger("Zed").user, "Zed")
    SeatLink.objects.bulk_create(SeatLink(seat=seat) for seat in party.loaded.living)
    loaded = play_out(party).loaded
    for step in steps_of(loaded):
        ticked = letters_named(loaded, str(step.number))
        assert [each.marks for each in ticked] == [each.marks for each in step.letters]
        assert [letter_named(loaded, each.key) for each in step.letters] == step.letters


def test_a_modkill_asks_again_for_the_choices_that_it_cleared():
    party = new_game()
    party.phase.submissions.filter(seat__number=1).update(choices={"investigate": 0})
    modkill(party, "Ada")
    said = texts(latest(party))
    assert "Ada is modkilled" in said["Public post"]
    assert "You went out" in said["Ada"]
    assert "that choice was cleared" in said[NAMES[1]]
    assert "what to send" in said[NAMES[1]]
    assert NAMES[2] not in said


@BOTH_GAMES
def test_a_newcomer_gets_the_seats_history_in_place_of_its_old_messages(variant):
    party = new_game(variant)
    end_phase(party)
    newcomer = party.stranger("Zed").user
    with updating(party.game.pk) as update:
        give_seat(update, update.seats[0], newcomer, "Zed")
    said = texts(latest(party))
    assert "Zed replaces Ada" in said["Public post"]
    assert "You take over from Ada" in said["Zed"]
    assert "How it is played" in said["Zed"]
    assert ("Your realm now" if variant == "gods" else "If you are the cop") in said["Zed"]
    assert "Zed" not in texts(outbox(party).step(1))


def test_a_hundred_long_names_fit_discord():
    names = [f"{'𠀀' * 22}_*[@ {number}" for number in range(100)]
    party = new_game(names=names)
    for message in latest(party)["messages"][:2]:
        parts = message["texts"]["discord"]
        assert max(len(part.encode("utf-16-le")) // 2 for part in parts) <= 2000
        assert "".join(parts).count("𠀀" * 22) >= 100


def test_ticks_are_kept_and_can_be_undone():
    party = new_game()
    assert outbox(party).unsent == 10
    tick(party, "1-0")
    tick(party, "1-0")
    assert [each["to"] for each in latest(party)["messages"] if each["is_sent"]] == ["Ada"]
    tick(party, "1-0", undo="on")
    assert outbox(party).unsent == 10
    tick(party, "1")
    assert "all sent" in party.mod.page("run/")


def test_only_a_mod_reads_or_ticks_and_only_what_is_there():
    party = new_game()
    stranger = party.stranger("Sam")
    assert tick(party, "1-0", by=stranger).status_code == 404
    assert stranger.get("run/outbox/1/").status_code == 404
    for path in ("1/catch-up", "texts/1-0/plain"):
        assert stranger.get(f"run/outbox/{path}").status_code == 404
    assert "For Ada only" in party.mod.page("run/outbox/1/?letter=1-0")
    assert "For Ada only" in party.mod.get("run/outbox/texts/1-0/plain").json()["parts"][0]
    for path in ("1/plain", "1-99/plain", "1-0/morse", "x/plain"):
        assert party.mod.get(f"run/outbox/texts/{path}").status_code == 404
    assert party.mod.get("run/outbox/99/").status_code == 404
    tick(party, "99-0")
    assert not party.game.sent_marks.exists()


def test_earlier_steps_stay_in_sight_until_they_are_sent():
    party = new_game()
    for _ in range(3):
        end_phase(party)
    box = outbox(party)
    titles = [step["title"] for step in [*box.in_full, *box.overdue]]
    assert titles == ["Day 2 begins", "Night 1 begins", "Day 1 begins", "Welcome"]
    tick(party, "1")
    assert outbox(party).overdue == []
    assert [step["title"] for step in outbox(party).done] == ["Welcome"]


def test_a_new_seat_link_makes_its_welcome_unsent_and_is_in_no_other_message():
    party = new_game()
    tick(party, "1")
    end_phase(party)
    link = SeatLink.objects.create(seat=party.loaded.seats[0])
    welcome = outbox(party).step(1)
    assert [each["to"] for each in welcome["messages"] if not each["is_sent"]] == ["Ada"]
    assert [to for to, text in texts(welcome).items() if link.key in text] == ["Ada"]
    assert "what to send" not in texts(welcome)["Ada"]
    tick(party, "1-0")
    assert outbox(party).step(1)["unsent"] == 0
    link.delete()
    assert outbox(party).step(1)["unsent"] == 0


def test_every_announcement_outside_the_moves_has_a_message():
    party = new_game()
    end_phase(party)
    folder = Path(__file__).parents[3] / "templates" / "announcements"
    topics = [path.stem for path in folder.glob("*.html") if path.stem != "opening"]
    data = {"seat": 0, "tenure": 0, "seconds": 60, "reason": "Rain", "old": 1, "new": 2}
    data |= {"first": "2030-01-01", "last": "2030-01-02", "claim": {"nights": []}}
    with updating(party.game.pk) as update:
        data |= {"chosen": 1, "count": count_now(update)}
        posts = [update.announce(topic, data) for topic in topics]
    box = outbox(party)
    messages = [each for step in box.steps for each in box.step(step["number"])["messages"]]
    worded = {each["key"] for each in messages if each["texts"]["plain"]}
    assert len(posts) > 10
    assert {f"{post.number}-all" for post in posts} <= worded
