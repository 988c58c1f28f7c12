"""A player's board: what fills it, what it answers, and whose it is."""

import re
from html import unescape
from random import Random

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from benchmarks.true_games import play
from engine.contract import Preset
from engine.superposition.claims import playback
from engine.superposition.claims.answers import Completion
from games import limits
from games.accounts.leaving import delete_account
from games.accounts.personal_data import personal_data
from games.claims.reads import findings
from games.claims.reads.board import Board, Filled, Source
from games.models import BoardEntry, Game, Usage
from tests.callers import Caller
from tests.form_tokens import without_form_tokens
from tests.games.actions.play.test_turns import lock_everyone_in, open_turn
from tests.games.actions.seats.test_handing_over import seat_from_the_list
from tests.playing import Party
from tests.rosters import RosterGame
from tests.seat_links import LinkHolder, end_phase, with_links

pytestmark = pytest.mark.usefixtures("clock")

# With one mafia and no cop, each kill makes its target a fifth dead.
KILLS = {"Ada": "Bo", "Bo": "Cy", "Cy": "Ada", "Dee": "Ada", "Eli": "Dee"}
SMALL = {"size": 5, "mafia": 1, "cops": "", "first_night_kills": "on"}


def after_a_night(kills=KILLS, **settings):
    party = Party(**SMALL | {"scoreboard": "named"} | settings).start()
    for name, target in kills.items():
        party[name].choose(kill=target)
    return party


def claim(person, kill):
    answer = {"kill": {"targets": [person.party.number(kill)]}}
    assert Caller(person.party, person).post("claims", nights=[answer]).status_code == 200


def all_claim(party, **lies):
    for name, target in (KILLS | lies).items():
        claim(party[name], target)


def entry(party, name, target, source="said"):
    return f"{party.number(name)}-0-kill:{party.number(target)}::{source}"


def words(page):
    return " ".join(unescape(strip_tags(page)).split())


def sources(person):
    squares = Caller(person.party, person).get("board").json()["squares"]
    return [square["source"] for square in squares]


def test_each_square_says_where_it_came_from():
    party = after_a_night()
    ada = party["Ada"]
    claim(ada, "Eli")  # her own board goes by the truth
    claim(party["Bo"], "Cy")
    ada.do("board/entries", entry=[entry(party, "Cy", "Ada"), entry(party, "Dee", "Bo", "guess")])
    assert sources(ada) == ["own", "claim", "said", "guess", None]
    assert sources(party["Eli"]) == ["claim", "claim", None, None, "own"]
    page = words(ada.page("notebook/"))
    for told in ("You really chose: Bo", "Claimed: Cy", "Said aloud: Ada", "Your guess: Bo"):
        assert told in page

    ada.do("board/entries", entry=f"{party.number('Cy')}-0-kill")
    assert sources(ada) == ["own", "claim", None, "guess", None]
    ada.do("board/entries", clear="")
    assert sources(ada) == ["own", "claim", None, None, None]


def test_a_lie_is_found_and_its_mending_is_a_tap_away():
    party = after_a_night()
    ada = party["Ada"]
    all_claim(party, Bo="Eli")
    page = ada.page("board")
    assert "It doesn't add up" in page and "scoreboard of Day 1" in page
    assert re.findall(r'name="entry" value="([^"]*)"', page) == [entry(party, "Bo", "Cy", "guess")]
    assert page.count("is-missing") == 2
    assert page.count("data-suspect") == 1
    checked = Caller(party, ada).get("board/check").json()
    assert (checked["status"], checked["suspects"]) == ("does_not_fit", [party.number("Bo")])

    ada.do("board/entries", entry=entry(party, "Bo", "Cy", "guess"))
    page = ada.page("board")
    assert "It adds up, with your changes" in page and "Undo" in page


def test_trying_a_change_keeps_what_was_said_aloud():
    party = after_a_night()
    ada = party["Ada"]
    said = entry(party, "Bo", "Eli")
    for sent in (said, entry(party, "Bo", "Dee", "guess"), entry(party, "Bo", "Cy", "guess")):
        ada.do("board/entries", entry=sent)
    page = ada.page("board")
    assert "Your guess: Cy. Said aloud: Eli." in words(page)
    assert re.findall(r'name="entry" value="([^"]*)"', page) == [said]  # Undo
    for _ in range(2):
        ada.do("board/entries", entry=said)
    assert list(BoardEntry.objects.values_list("source", "targets")) == [("said", [4])]


def test_with_blanks_it_says_which_of_three_it_was(monkeypatch):
    party = after_a_night()
    ada = party["Ada"]
    assert "It can be completed" in ada.page("board")
    claim(party["Bo"], "Eli")  # whom the scoreboard shows alive
    page = ada.page("board")
    assert "It can't be completed" in page and "data-suspect" not in page
    monkeypatch.setattr(findings, "complete", lambda *_: Completion("unknown"))
    page = ada.page("board")
    assert "No answer was found" in page and "is-bad" not in page


def test_names_get_their_rows_exactly_only_on_a_full_board():
    party = after_a_night(scoreboard="shuffled")
    ada = party["Ada"]
    assert "an estimate" in ada.page("board")
    all_claim(party)
    assert "an estimate" not in ada.page("board")
    found = Caller(party, ada).get("board/rows").json()
    assert found["is_exact"]
    assert [row["dead"] for row in found["rows"]] == [400, 200, 200, 200, 0]


def test_what_if_and_what_the_odds_mean():
    party = after_a_night()
    ada = party["Ada"]
    all_claim(party)
    page = words(ada.page("board", **{"if": party.number("Bo"), "only": "what-if"}))
    assert "If Bo is mafia Chance: 20% Cy goes too." in page and "add up" not in page
    assert "Now you are 20% mafia and 40% dead" in words(ada.page("board", **{"if": "kill"}))
    caller = Caller(party, ada)
    fate = caller.get("board/if-voted-out", candidate=party.number("Bo")).json()["sides"]["mafia"]
    assert fate == {"chance": 200, "others": {str(party.number("Cy")): 1000}, "winner": "town"}
    assert caller.get("board/if-killing").json()["before"]["dead"] == 400

    sentence = "Being 40% dead means that somebody named you as their kill last night."
    assert sentence in ada.page() and sentence in ada.page("notebook/")
    assert "at least 2 players have named you" in ada.page("notebook/")


def test_games_that_differ_only_in_secrets_give_the_same_board():
    def seen_by_ada(**secretly):
        party = after_a_night(KILLS | secretly, scoreboard="shuffled")
        ada = party["Ada"]
        claim(party["Cy"], "Ada")
        if secretly:
            party["Bo"].do("board/entries", entry=entry(party, "Eli", "Bo"))
        pages = [ada.page("board", **{"if": asked}) for asked in ("kill", "1")]
        caller = Caller(party, ada)
        paths = ("board", "board/check", "board/rows", "board/if-voted-out", "board/if-killing")
        answers = [caller.get(path, candidate=1) for path in paths]
        assert {answer.status_code for answer in answers} == {200}
        pages = [without_form_tokens(page).replace(party.code, "") for page in pages]
        return pages, [answer.json() for answer in answers]

    assert seen_by_ada() == seen_by_ada(Bo="Eli", Eli="Cy")


def test_no_page_of_the_game_reasons_and_the_board_takes_no_lock(monkeypatch):
    party = after_a_night()
    ada = party["Ada"]
    with CaptureQueriesContext(connection) as queries:
        ada.do("board/entries", entry=entry(party, "Bo", "Cy"))
        ada.page("board")
    writes = [query["sql"] for query in queries if re.search("INSERT|UPDATE|DELETE", query["sql"])]
    assert writes and all(re.search("games_(usage|boardentry)", sql) for sql in writes)

    monkeypatch.setattr(playback.Playback, "__init__", None)
    for page in ("", "catch-up", "notebook/"):
        ada.page(page)


def test_answers_have_a_limit_and_the_grid_outlasts_it():
    party = after_a_night()
    ada = party["Ada"]
    ada.page("board")
    Usage.objects.filter(key__startswith=limits.BOARD_ANSWERS.what).update(count=10_000)
    page = ada.page("board")
    assert "Too many at once" in page and "data-square" in page and "completed" not in page
    assert Caller(party, ada).get("board/check").status_code == 429


def test_a_large_full_board_counts_as_several_answers():
    game = play(Preset(24, {"mafia": 6, "cops": 1}, {"fate_after": 0}), Random(1), 9, idle=1)
    entries = {cell: Filled(answer, Source.SAID) for cell, answer in game.story.answers.items()}
    assert len(entries) == 216
    assert findings.uses_of(Board([], game.history, entries=entries)) == 2
    assert findings.uses_of(Board([], game.history)) == 1


def test_past_its_size_it_says_so(monkeypatch):
    party = after_a_night()
    monkeypatch.setattr(playback, "MOST_PLAYERS", (4, 4, 4, 4))
    for page in ("notebook/", "board"):
        assert "up to 4 players" in party["Ada"].page(page)
    assert "up to 4 players" in Caller(party, party["Ada"]).get("board/check").json()["problem"]


@pytest.mark.parametrize(
    ("sent", "why"),
    [
        ("1-0-kill:1::said", "one other player"),
        ("1-0-kill:2,3::said", "one other player"),
        ("1-0-kill:::said", "names a kill"),
        ("1-0-kill:2:town:said", "needs its result"),
        ("1-1-kill:2::said", "wasn't asked"),
        ("1-0-kill:2::own", "no entry"),
        ("\N{ARABIC-INDIC DIGIT ONE}-0-kill", "no entry"),
    ],
)
def test_an_entry_that_cannot_be_is_refused(sent, why):
    assert why in after_a_night()["Ada"].refused.do("board/entries", entry=sent)
    assert not BoardEntry.objects.exists()


def test_it_works_with_no_script_and_with_every_role():
    party = Party(size=7, doctor="on", hunter="on", cupid="on", first_night_kills="on").to_day()
    ada = party["Ada"]
    for fields in (
        {"cell": "1-0-cupid", "target": [4, 2]},
        {"cell": "1-0-cop", "target": [2], "result": "mafia"},
        {"cell": "1-0-hunter", "target": [2], "nobody": ""},
    ):
        sent = ada.client.post(party.url + "board/entries", fields | {"source": "said"})
    stored = BoardEntry.objects.values_list("question", "targets", "result")
    assert list(stored) == [("cop", [2], "mafia"), ("cupid", [2, 4], ""), ("hunter", [], "")]
    assert "Does it add up?</h3>" in ada.client.get(sent.url).text


def test_a_doctors_repeat_is_named_and_nothing_is_built_on_it(clock):
    party = Party(size=7, mafia=1, doctor="on", first_night_kills="on").to_day()
    party.wagon("No lynch")
    clock.wait(hours=3)
    ada = party.finish_forms()["Ada"]
    ada.do("board/entries", entry=["1-0-doctor:2::said", "1-1-doctor:2::guess"])
    page = words(ada.page("board", **{"if": "kill"}))
    assert "Bo can't have named the same player for “Protect”" in page
    assert "Who is which row" not in page and "can't be told from the board" in page
    caller = Caller(party, ada)
    assert caller.get("board/check").json()["clash"] == {"seat": 1, "night": 0, "key": "doctor"}
    assert caller.get("board/rows").json()["code"] == "invalid"


def test_a_lobby_and_a_party_keep_the_setting():
    party = Party(party=True, variant="superposition")
    assert re.search(r'name="has_board".*?"True" selected', party.host.page("settings/"))
    assert Caller(party, party.host).post("settings", has_board=False).status_code == 200
    assert re.search(r'name="has_board".*?"False" selected', party.host.page("settings/"))


def test_a_program_enters_and_clears():
    party = after_a_night()
    caller = Caller(party, party["Ada"])
    cell = {"seat": 1, "night": 0, "key": "kill"}
    for target in (3, 2):
        board = caller.post("board", entries=[cell | {"targets": [target]}]).json()
    assert (board["squares"][1]["targets"], board["blanks"]) == ([2], 3)
    assert caller.post("board", entries=[cell | {"targets": [1]}]).json()["code"] == "invalid"
    assert caller.post("board", remove=[cell]).json()["blanks"] == 4
    caller.post("board", entries=[cell | {"targets": [2]}])
    assert caller.post("board/clear").json()["blanks"] == 4


def test_entries_belong_to_their_person():
    party = after_a_night(mod=True)
    ada = party["Ada"]
    user = ada.user
    ada.do("board/entries", entry=entry(party, "Bo", "Cy"))
    party.mod.order("open-seat", "Ada", reason="Gone")
    zed = seat_from_the_list(party, "Ada", party.stranger(), "Zed")
    assert sources(zed) == ["own", None, None, None, None]
    assert ada.get("board").status_code == 409
    (exported,) = personal_data(user)["games"][0]["board_entries"]
    assert (exported["player"], exported["targets"]) == (1, [2])
    delete_account(user)
    assert not BoardEntry.objects.exists()


def test_a_host_can_turn_it_off():
    party = after_a_night(has_board="False")
    ada = party["Ada"]
    assert "The board is off" in ada.page("rules/")
    assert "data-claims-board" not in ada.page("notebook/") and "Board</a>" not in ada.page()
    assert "turned the board off" in ada.refused.do("board/entries", clear="")
    assert ada.get("board").status_code == 409
    caller = Caller(party, ada)
    assert caller.get("board/check").json()["code"] == "not_allowed"
    assert caller.get().json()["settings"]["has_board"] is False
    Game.objects.update(has_board=True)
    assert "Board</a>" in ada.page()


def test_on_one_device_a_board_opens_only_with_its_turns_pass():
    table = RosterGame("one_device")
    host = table.host
    lock_everyone_in(table)
    passes = {
        name: re.search(r'name="turn" value="([^"]+)"', open_turn(host, name))[1]
        for name in ("Ada", "Bo")
    }
    assert "data-claims-board" not in host.page() + host.page("notebook/") + host.page("turn/0/")
    assert host.get("board").status_code == host.get("board", turn="made-up").status_code == 409
    host.do("board/entries", turn=passes["Ada"], entry="2-0-cop:::said")
    assert "from-said" in host.page("board", turn=passes["Ada"]).partition("</table>")[0]
    assert "from-said" not in host.page("board", turn=passes["Bo"]).partition("</table>")[0]
    assert not any(game["board_entries"] for game in personal_data(host.user)["games"])
    other = table.stranger("Zed").arrive()
    assert other.get("board", turn=passes["Ada"]).status_code == 409


def test_the_owner_of_a_shared_phone_needs_their_turn_too(clock):
    party = Party(size=6, people=2, pace="live")
    owner = party.people[1]
    owner.do("add-friend", name="Zed")
    party.start()
    assert "private turn" in owner.refused.do("board/entries", clear="")
    assert "data-claims-board" not in owner.page("notebook/")
    assert owner.get("board").status_code == 409


def test_a_seat_link_has_its_own_board():
    party = with_links()
    end_phase(party)
    ada, bo = (LinkHolder(party, name) for name in ("Ada", "Bo"))
    assert "Board</a>" in ada.page()
    ada.do("board/entries", entry="2-0-cop:::said")
    assert "Said aloud: nobody." in words(ada.page("board/"))
    assert "Said aloud:" not in words(bo.page("board/"))
    assert "It can be completed" in ada.page("board/", answers=1)


def test_with_no_stored_game_the_entries_are_in_the_address():
    kills = [f"{seat}-0-kill:{(seat + 1) % 5}::guess" for seat in (3, 4)]
    checks = [f"{seat}-0-cop:::guess" for seat in (1, 3, 4)]
    page = Client().get("/kit/", {"entry": kills + checks}).text
    assert "It adds up" in page and f'value="{kills[0]}"' in page
