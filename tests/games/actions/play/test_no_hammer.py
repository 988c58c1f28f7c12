from games.models import Notice
from games.pages.clipboard import count_as_text
from games.reads.counts import count_now
from games.reads.records import seat_header
from tests.playing import Party


def first_day():
    return Party(hammer="false").to_day()


def test_no_vote_ends_the_day_and_no_page_says_that_one_would(clock):
    party = first_day()
    for person in party.people:
        person.post("**vote: Bo**")
    assert party.phase.is_open
    page = party["Cy"].page()
    assert "leads with 6" in page and "whoever leads at the deadline is voted out." in page
    for untrue in (
        "ammered",
        "more to vote out",
        "put someone out",
        "data-needed",
        "</b> to vote out",
    ):
        assert untrue not in page
    copied = count_as_text(party.loaded, count_now(party.loaded))["BBCode"]
    assert copied.endswith("no hammer, the leader at the deadline goes out.")
    warnings = Notice.objects.filter(topic__in=["danger", "leading"])
    assert list(warnings.values_list("topic", "user__name")) == [("leading", "Bo")]


def test_one_vote_is_enough_at_the_deadline_and_the_older_wins_a_tie(clock):
    party = first_day()
    party["Ada"].vote("Cy")
    party["Cy"].vote("Bo")
    assert "leads a tie with 1" in party["Bo"].page()
    clock.wait(hours=48)
    assert party.phase.in_twilight and party.phase.chosen == party.number("Cy")
    page = party["Bo"].page()
    assert "Chosen at the deadline" in page and "In the lead" not in page


def test_only_a_game_that_needs_format_2_is_written_in_it(clock):
    game = Party().game
    assert seat_header(game, "00" * 32)["format"] == 1
    game.house_rules["hammer"] = False
    assert seat_header(game, "00" * 32)["format"] == 2
