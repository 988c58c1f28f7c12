import pytest

from engine import words
from games import markup
from games.accounts.erasure import erase_name
from games.actions.play.bot_talk import OPENINGS_A_DAY, REPLIES_A_PHASE
from games.actions.play.vote import cast_vote
from games.actions.update import updating
from games.languages import wording
from games.models import Game, Vote
from tests.playing import Party
from tests.stand_in_language import StandIn


def a_quiet_day(clock, variant="superposition"):
    """One person among bots who have said all that they have to say."""
    party = Party(size=8, people=1, variant=variant, pace="daily").start().finish_forms()
    clock.wait(minutes=20)
    assert party.phase.title == "Day 1"
    return party, party["Ada"], party.game.seats.filter(is_bot=True).first()


def remarks(party, cue):
    return party.game.posts.filter(data__cue=cue)


@pytest.mark.parametrize("variant", ["superposition", "gods"])
def test_bots_open_the_day_answer_their_names_and_then_fall_silent(clock, variant):
    party, ada, bot = a_quiet_day(clock, variant)
    assert remarks(party, "opening").count() == (OPENINGS_A_DAY if variant == "gods" else 0)
    posts = party.game.last_post
    clock.wait(hours=2)
    assert party.game.last_post == posts
    ada.post(f"[quote]@{bot.name}[/quote] Hm.")
    clock.wait(minutes=1)
    assert not remarks(party, "mention").exists()
    for _ in range(REPLIES_A_PHASE["mention"] + 1):
        ada.post(f"{bot.name.lower()}, what are you?")
        clock.wait(minutes=1)
    answers = remarks(party, "mention")
    assert answers.count() == REPLIES_A_PHASE["mention"]
    assert all(post.seat == bot and "Ada" in post.text for post in answers)


def test_a_bot_answers_a_vote_against_it(clock):
    party, ada, _ = a_quiet_day(clock)
    bot = party.game.seats.filter(is_bot=True).exclude(number__in=Vote.objects.values("candidate"))[
        0
    ]
    ada.vote(bot.name)
    clock.wait(minutes=2)
    assert remarks(party, "vote").filter(seat=bot, text__contains="Ada").count() == 1


def test_bots_keep_out_of_a_locked_thread(clock):
    party, ada, bot = a_quiet_day(clock)
    ada.vote(bot.name)
    clock.wait(days=4)
    assert party.game.phases.filter(kind="night", number=1).exists()
    assert not party.game.posts.filter(kind="player", phase__thread_open=False).exists()


def test_a_name_in_a_remark_stays_text_and_can_be_erased(clock):
    party, ada, bot = a_quiet_day(clock)
    name = "**vote: Rho** [b]x"
    party.game.seats.filter(is_bot=False).update(name=name)
    ada.post(f"@{bot.name}?")
    clock.wait(minutes=1)
    answer = remarks(party, "mention").get()
    assert name in ada.page().split(f'data-number="{answer.number}"')[1].split("</article>")[0]
    assert not answer.counted
    assert not Vote.objects.filter(post=answer).exists()
    with updating(party.game.pk) as update:
        erase_name(update, ada.user)
    assert remarks(party, "mention").get().text == answer.text.replace(
        markup.escape(name), "Deleted player 1"
    )


@pytest.fixture
def in_japanese(clock, monkeypatch):
    """A day at a table whose language isn't that of its one person, nor of the worker."""
    monkeypatch.setattr(words, "_translator", StandIn(lambda: wording().language == "ja"))
    party = Party(size=8, people=1, variant="gods", pace="daily")
    Game.objects.filter(pk=party.game.pk).update(language="ja")
    party.start().finish_forms()
    clock.wait(minutes=20)
    return party, party["Ada"], party.game.seats.filter(is_bot=True).first()


def test_bots_speak_the_games_language_and_use_no_line_twice(clock, in_japanese):
    party, ada, bot = in_japanese
    for _ in range(REPLIES_A_PHASE["mention"]):
        ada.post(f"@{bot.name}?")
        clock.wait(minutes=1)
    lines = [post.data["lines"][0] for post in party.game.posts.filter(data__has_key="cue")]
    assert len(set(lines)) == len(lines) >= OPENINGS_A_DAY + REPLIES_A_PHASE["mention"]
    by_bots = party.game.posts.filter(kind="player", seat__is_bot=True)
    assert by_bots.filter(data__has_key="vote").exists()
    assert all(post.text.split("\n")[0].endswith("です") for post in by_bots)


def test_a_name_is_erased_from_votes_and_their_quotes_in_any_language(in_japanese):
    party, ada, bot = in_japanese
    with updating(party.game.pk) as update:
        voter = update.seats[bot.number]
        cast_vote(update, voter, update.phase.index, None)
        cast_vote(update, voter, update.phase.index, ada.seat.number, "私は{name}に投票")
    vote = party.game.posts.filter(data__vote=ada.seat.number).last()
    ada.post(f'[quote="{bot.name}" post={vote.number}]\n{vote.text}\n[/quote]\nAdaです')
    with updating(party.game.pk) as update:
        erase_name(update, ada.user)
    name = party.game.seats.get(is_bot=False).name
    erased = vote.text.replace("Ada", name)
    vote.refresh_from_db()
    assert vote.text == erased
    assert vote.text[vote.counted[0] :].startswith("[b]")
    quote = party.game.posts.filter(text__startswith="[quote").get()
    assert quote.text.endswith(f"{erased}\n[/quote]\nAdaです")
