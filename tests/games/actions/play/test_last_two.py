"""Kills on Night 0, and the lot between the last two, through the site."""

from games.models import Move
from tests.playing import Party
from tests.records import NAMES
from tests.rosters import RosterGame
from tests.seat_links import end_phase

RULES = {"first_night_kills": "on", "last_two_draw_lots": "on"}


def test_the_first_night_asks_for_a_kill_and_no_screen_denies_it(clock):
    party = Party(size=4, mafia=1, **RULES).start()
    ada = party["Ada"]
    assert "Every night you name a" in ada.page("notebook/")
    ada.choose(kill="Bo")
    party.finish_forms()
    assert Move.objects.get().event["kills"]["0"] == "1"
    assert "Night 0 has no kills" not in ada.page()


def down_to_two(clock, seed):
    """Each night the first two name each other, and each day the last goes out."""
    for number in range(1, 30):
        seed(number)
        party = Party(size=4, mafia=1, cops="", mod=True, **RULES).start()
        while party.game.in_play and party.phase.has_vote:
            if party.phase.is_day:
                party.wagon(party.living[-1].name)
                clock.wait(seconds=party.game.twilight_length.total_seconds())
            else:
                party["Ada"].choose(kill="Bo")
                for person in party.living[1:]:
                    person.choose(kill="Ada")
        if party.game.in_play:
            return party
    raise AssertionError("no game came down to two")


def test_the_last_two_get_last_words_and_no_vote(clock, seed):
    party = down_to_two(clock, seed)
    ada = party["Ada"]
    assert "there is no vote" in ada.page()
    assert "Nobody voted" not in ada.page()
    assert "No votes stood" not in ada.page()
    ada.post("It was Bo all along")
    assert "no vote today" in ada.refused.vote("Bo")
    assert "no vote today" in party.mod.refused.order("override", "Ada", candidate=1, reason="No")
    clock.wait(seconds=party.game.twilight_length.total_seconds())
    assert party.game.status == "ended"
    assert Move.objects.filter(game=party.game).latest("number").event["by_lot"]
    page = ada.page()
    assert page.index("moment-lot") < page.rindex("moment-flip")


def test_a_mod_who_runs_the_game_draws_the_lot_by_hand(clock, seed):
    rules = dict.fromkeys(RULES, True)
    for number in range(1, 30):
        seed(number)
        party = RosterGame("mod_run", NAMES[:4], mafia=1, cops=0, house_rules=rules)
        while party.game.in_play and party.phase.has_vote:
            phase = party.phase.index
            if party.phase.is_day:
                party.mod.do("run/end-day", phase=phase, lynch=party.loaded.living[-1].number)
            else:
                kills = {
                    f"choice-{seat.number}-kill": int(not seat.number)
                    for seat in party.loaded.living
                }
                party.mod.do("run/enter", phase=phase, **kills)
                end_phase(party)
        if party.game.in_play:
            break
    assert "Draw the lot" in party.mod.page("run/")
    assert "no vote" in party.mod.refused.do("run/end-day", phase=party.phase.index, lynch=0)
    party.mod.do("run/end-day", phase=party.phase.index)
    assert Move.objects.filter(game=party.game).latest("number").event["by_lot"]
