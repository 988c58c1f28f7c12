"""When a bot speaks, besides its votes. No remark draws an answer, so the talk runs out."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Q

from engine.fields import Json
from engine.talk import Cue, Query, fresh
from games.actions.play.bot_clock import rng
from games.actions.play.bot_minds import Mind, Step
from games.actions.play.bot_remarks import Saying
from games.claims.actions import bots as claiming
from games.models import Post, Seat
from games.reads.permissions import check_may_talk
from games.refusals import Refusal

OPENINGS_A_DAY = 3  # at the whole table
REPLIES_A_PHASE = {"question": 6, "mention": 2, "vote": 2}  # by each bot
_POSTS_READ = 30


class _Prompt(NamedTuple):
    """A post that calls for a reply."""

    kind: str
    post: int
    author: Seat
    questions: list[Json]


def next_speech(mind: Mind) -> Step | None:
    if not _may_speak(mind):
        return None
    prompts = sorted(_prompts(mind), key=lambda prompt: prompt.author.is_bot)
    is_called_on = any(_is_pointed(prompt) for prompt in prompts)
    if claim := claiming.make_claim(mind, is_called_on):
        return claim
    replies = (_reply(mind, prompt) for prompt in prompts)
    return next(filter(None, replies), None) or claiming.call_out(mind) or _open(mind)


def _may_speak(mind: Mind) -> bool:
    try:
        check_may_talk(mind.loaded, mind.seat)
    except Refusal:
        return False
    return (mind.phase.is_open or mind.phase.in_twilight) and mind.has_posts_left


def _prompts(mind: Mind) -> Iterator[_Prompt]:
    """Those that it has yet to answer, oldest first."""
    me = mind.seat.number
    loaded = mind.loaded
    votes = loaded.count.votes if mind.phase.is_open else {}
    given = [post.data["cue"] for post in mind.own_remarks]
    answered = {post.data.get("answers") for post in mind.own_remarks}
    posts = loaded.game.posts.filter(phase=mind.phase, kind=Post.Kind.PLAYER, hidden_because="")
    posts = posts.filter(Q(data__has_key="heard") | Q(data__vote=me)).exclude(seat=mind.seat)
    latest = posts.reverse().values_list("number", "seat", "data")[:_POSTS_READ]
    for number, seat_id, data in reversed(list(latest)):
        author = loaded.seat_by_id(seat_id)
        if author is None or author.is_out or number in answered:
            continue
        heard = data.get("heard", {"named": [], "questions": []})
        questions = [each for each in heard["questions"] if me in each["to"] or not each["to"]]
        if questions:
            kind = "question"
        elif data.get("vote") == me == votes.get(author.number):
            kind = "vote"
        elif me in heard["named"] and not heard["questions"]:
            kind = "mention"
        else:
            continue
        if given.count(kind) < (1 if author.is_bot else REPLIES_A_PHASE[kind]):
            yield _Prompt(kind, number, author, questions)


def _is_pointed(prompt: _Prompt) -> bool:
    """Whether it is meant for this bot, and not for the whole table."""
    return prompt.kind != "question" or any(each["to"] for each in prompt.questions)


def _reply(mind: Mind, prompt: _Prompt) -> Saying | None:
    if prompt.kind == "question":
        queries = [Query(it["topics"], it["nights"], it["target"]) for it in prompt.questions]
        return claiming.answer(mind, prompt.post, queries, _is_pointed(prompt))
    speaker = prompt.author.number
    cue = Cue("vote" if prompt.kind == "vote" else "mention", speaker)
    heard = _lines_used(mind)
    choices = mind.loaded.variant.bot_remarks(mind.sight, cue)
    retorts = claiming.retorts(mind, speaker) if cue.kind == "vote" else []
    remark = fresh(retorts, heard, rng) or fresh(choices, heard, rng)
    # A person gets an answer even when every line has been used.
    if remark is None and not prompt.author.is_bot:
        remark = fresh(choices, (), rng)
    return Saying(cue.kind, [remark], prompt.post) if remark else None


def _lines_used(mind: Mind) -> set[str]:
    return {key for post in mind.remarks for key in post.data.get("lines", ())}


def _open(mind: Mind) -> Saying | None:
    loaded = mind.loaded
    if not loaded.is_day or not mind.phase.is_open or mind.seat.number in loaded.count.votes:
        return None
    openings = sum(post.data["cue"] == "opening" for post in mind.remarks)
    if mind.own_remarks or openings >= OPENINGS_A_DAY:
        return None
    choices = loaded.variant.bot_remarks(mind.sight, Cue("opening"))
    remark = fresh(choices, _lines_used(mind), rng)
    return Saying("opening", [remark]) if remark else None
