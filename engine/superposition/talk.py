"""What a bot says. Whatever it tells of its nights or its odds is read from its posted claim."""

from random import Random

from engine.contract import BotVote, SeatView
from engine.superposition.bots import worded
from engine.superposition.claims.history import Cell, as_odds
from engine.superposition.claims.story import Answer, Claim
from engine.superposition.forms import KILL
from engine.superposition.role_keys import COP, MAFIA, TOWN
from engine.talk import LAST_NIGHT, Cue, Query, Remark

_NIGHTS_TOLD = 3  # the latest, unless it is asked for others

_REPLIES = {
    "mention": (
        "I'm listening, {name}. Ask me whom I checked, or whom I killed.",
        "I hear you, {name}.",
        "Noted, {name}.",
        "We'll see what the flips say, {name}.",
    ),
    "vote": (
        "Me, {name}? Look again.",
        "That's a bold vote, {name}.",
        "Look elsewhere, {name}. I'd like to stay undecided.",
        "What have you got on me, {name}?",
    ),
}
_RETORTS = {
    MAFIA: (
        "Funny you should pick on me, {name}. My check on you says mafia.",
        "You would say that, {name}. If I'm the cop, you're mafia.",
    ),
    TOWN: (
        "But I cleared you, {name}. We should be on the same side.",
        "Easy, {name}. If I'm the cop, you're town, so let's not fight.",
    ),
}
_RESULTS = {
    MAFIA: "On Night {night} I checked {name}, and got mafia.",
    TOWN: "On Night {night} I checked {name}, and got town.",
}
# By question: with a choice, and with none.
_CHOICES = {
    KILL: ("On Night {night} my kill was {name}.", ""),
    COP: ("", "On Night {night} I checked nobody."),
    "doctor": ("On Night {night} I protected {name}.", "On Night {night} I protected nobody."),
    "hunter": ("On Night {night} I marked {name}.", "On Night {night} I made no new mark."),
    "cupid": ("On Night {night} I paired {names}.", "On Night {night} I paired nobody."),
}
_OTHER_CHOICE = ("On Night {night} I also chose {names}.", "On Night {night} I left that blank.")
_ODDS = "This morning I'm {mafia} mafia and {dead} dead."
_ODDS_ARE_PUBLIC = "My odds are on the scoreboard, beside my name."
_NO_ODDS = "I'm keeping my odds to myself."
_NO_KILLS_YET = "Nobody has had a kill yet."
_NO_KILLS_THEN = "Nobody had a kill on Night {night}."
_NOT_ASKED_THEN = "Nobody had that choice on Night {night}."
_NOT_ASKED = "Nobody has had that choice."
_TO_COME = "We haven't had Night {night} yet."
_STANDS = "My claim is in today's thread, and I stand by it."
_NOT_SAYING = "I'm keeping my nights to myself for now."


def remarks(view: SeatView, cue: Cue) -> list[Remark]:
    """These say nothing of its nights. It opens its day with a claim, and not with a remark."""
    return [Remark(line, cue.speaker) for line in _REPLIES.get(cue.kind, ())]


def retorts(claim: Claim, voter: int) -> list[Remark]:
    """For a voter whom it says it has checked."""
    result = _claimed_result(claim, voter)
    return [Remark(line, voter) for line in _RETORTS[result]] if result else []


def in_keeping(vote: BotVote, claim: Claim, rng: Random) -> BotVote:
    """A vote cites a check only if the claim has that check."""
    if vote.reason == "wanted" and _claimed_result(claim, vote.candidate) != MAFIA:
        return worded(vote.candidate, "hunch", rng)
    return vote


def _claimed_result(claim: Claim, target: int) -> str | None:
    checks = [told for cell, told in sorted(claim.answers.items()) if cell.key == COP]
    return next((told.result for told in reversed(checks) if target in told.targets), None)


def concerns(claim: Claim, query: Query) -> bool:
    """Whether it has anything of its own to tell, when the whole table is asked."""
    has_odds = "odds" in query.topics and claim.odds is not None
    return has_odds or any(_cells(claim, query, topic) for topic in query.topics)


def answer(claim: Claim | None, query: Query, odds_are_public: bool = False) -> list[Remark]:
    """The sentences of one post."""
    if claim is None:
        return [Remark(_NOT_SAYING)]
    topics = [topic for topic in query.topics if topic != "claim"]
    if not topics:
        return [Remark(_STANDS)]
    if to_come := [night for night in query.nights if night >= claim.nights]:
        return [Remark(_TO_COME.format(night=to_come[0]))]
    sentences = [each for topic in topics if topic != "odds" for each in _on(claim, query, topic)]
    if "odds" in topics:
        sentences.append(Remark(_ODDS_ARE_PUBLIC if odds_are_public else _odds(claim)))
    return list(dict.fromkeys(sentences))


def _odds(claim: Claim) -> str:
    if claim.odds is None:
        return _NO_ODDS
    mafia, dead = (as_odds(share)["text"] for share in claim.odds)
    return _ODDS.format(mafia=mafia, dead=dead)


def _on(claim: Claim, query: Query, topic: str) -> list[Remark]:
    cells = _cells(claim, query, topic) or _cells(claim, Query(query.topics, query.nights), topic)
    if cells:
        return [_told(cell, claim.answers[cell]) for cell in cells]
    if nights := _nights(claim, query):
        line = _NO_KILLS_THEN if topic == KILL else _NOT_ASKED_THEN
        return [Remark(line.format(night=nights[0]))]
    return [Remark(_NO_KILLS_YET if topic == KILL else _NOT_ASKED)]


def _nights(claim: Claim, query: Query) -> list[int]:
    return [claim.nights - 1 if night == LAST_NIGHT else night for night in query.nights]


def _cells(claim: Claim, query: Query, topic: str) -> list[Cell]:
    nights = _nights(claim, query)
    cells = [
        cell
        for cell, told in sorted(claim.answers.items())
        if cell.key == topic
        and (not nights or cell.night in nights)
        and (query.target is None or query.target in told.targets)
    ]
    return cells[-_NIGHTS_TOLD:]


def _told(cell: Cell, told: Answer) -> Remark:
    chose, passed = _CHOICES.get(cell.key, _OTHER_CHOICE)
    line = _RESULTS[told.result] if told.result else chose if told.targets else passed
    filled = line.format(night=cell.night, name="{name}", names="{names}")
    return Remark(filled, next(iter(told.targets), None), told.targets)
