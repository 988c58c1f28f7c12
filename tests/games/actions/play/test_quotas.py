from datetime import timedelta

from django.utils import timezone

from games.models import Game, Notice
from tests.playing import Party, unindented


def first_day(post_cap=None, post_minimum=None, **settings):
    party = Party(**settings)
    Game.objects.update(post_cap=post_cap, post_minimum=post_minimum, prod_after=timedelta(weeks=9))
    return party.to_day()


def test_the_cap_stops_talk_but_no_vote_and_lifts_in_the_last_hour(clock):
    ada = first_day(post_cap=2)["Ada"]
    ada.vote("Bo")
    ada.post("One")
    assert "<strong>1 of 2</strong> posts left today" in ada.page()
    ada.do("post", text="Two", once="twice")
    ada.do("post", text="Two", once="twice")
    assert "No posts left today" in ada.page()
    assert "cap of 2 posts. It lifts 1 hour before" in ada.refused.post("Three")
    argued = "**unvote** **vote: Cy** because of what they said this morning"
    assert "use the vote button" in ada.refused.post(argued)
    assert "use the vote button" in ada.refused.post("[uv][/uv][v]Cy[/v] I'm cop")
    assert "cap of 2" in ada.refused.do("preview", text="Three")
    ada.post("[b]Unvote[/b]\n[b]Vote: Cy[/b]")
    assert ada.party.votes == {"Ada": "Cy"}
    assert "cap of 2" in ada.refused.post("**vote: Cy**")
    ada.vote("Bo")
    clock.wait(hours=47, seconds=-1)
    ada.refused.post("Three")
    clock.wait(seconds=1)
    assert "The cap has lifted" in ada.page()
    ada.post("Three")
    clock.wait(hours=25)
    assert "<strong>2 of 2</strong>" in ada.page()


def test_a_replacement_has_the_whole_cap_and_owes_nothing(clock):
    party = first_day(post_cap=2, post_minimum=2)
    party["Bo"].post("I must go")
    newcomer = party.stranger()
    newcomer.do("join", wait="", name="Yu")
    party["Bo"].do("replace-me")
    assert "<strong>2 of 2</strong>" in newcomer.page()
    clock.wait(hours=48)
    assert party["Ada"].seat.prodded and not newcomer.seat.prodded


def test_who_is_told_of_a_missed_minimum(clock):
    party = first_day(post_minimum=2, size=5, mod=True, hammer="false")
    today = timezone.now().date()
    party["Ada"].post("One")
    assert "1 more to reach today's minimum" in party["Ada"].page()
    party["Bo"].post("One")
    party["Bo"].post("Two")
    party["Cy"].do("away", first=today, last=today, zone="UTC")
    for person in party.people[3:] * 2:
        person.post("Here")
    clock.wait(hours=52)
    told = Notice.objects.filter(topic__in=["too_few_posts", "missed_minimum"]).order_by("pk")
    assert [notice.user.name for notice in told] == ["Ada", "Morgan"]
    page = unindented(party.mod.client.get("/notices/").text)
    assert "Ada made 1 of the 2 posts due in Day 1." in page


def test_a_quick_hammer_excuses_everyone(clock):
    party = first_day(post_minimum=2).wagon("Bo")
    clock.wait(hours=1)
    assert party.phase.title == "Night 1"
    assert not party.game.seats.filter(prodded=True).exists()
