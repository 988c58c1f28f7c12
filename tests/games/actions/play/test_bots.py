from django.utils import timezone

from games.models import Event, Vote
from tests.playing import Party


def test_bots_say_a_line_and_leave_the_hammer_until_a_person_has_had_time(clock):
    party = Party(size=9, people=1, pace="live").start().finish_forms()
    clock.wait(minutes=1)
    began = party.phase.started_at
    assert party.phase.title == "Day 1"
    clock.wait(seconds=280 - (timezone.now() - began).total_seconds())
    assert party.phase.is_open
    assert len(party.votes) >= 4
    assert all(vote.post.text.partition("\n")[2].startswith("[b]") for vote in Vote.objects.all())
    clock.wait(minutes=2)
    assert party.game.phases.get(kind="day", number=1).chosen is not None


def test_bots_vote_for_whoever_they_found_mafia(clock):
    party = Party(size=12, mafia=3, people=2, pace="live").start().finish_forms()
    clock.wait(minutes=2)
    found = 0
    for seat in party.game.seats.filter(is_bot=True):
        result = Event.objects.filter(seat=seat, kind="result").first().data
        if result["result"] == "mafia":
            found += 1
            assert Vote.objects.filter(voter=seat).earliest("pk").candidate == result["target"]
    assert found
