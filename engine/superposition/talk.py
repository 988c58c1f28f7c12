"""What a bot says. Whatever it tells of its nights or its odds is read from its posted claim."""

from random import Random

from engine.contract import BotVote, SeatView
from engine.superposition.bots import worded
from engine.superposition.claims.history import Cell, as_odds
from engine.superposition.claims.story import Answer, Claim
from engine.superposition.forms import KILL
from engine.superposition.role_keys import COP, MAFIA, TOWN
from engine.talk import LAST_NIGHT, Cue, Query, Remark, alternatives, filled
from engine.words import gettext, gettext_noop

_NIGHTS_TOLD = 3  # the latest, unless it is asked for others

_REPLIES = {
    "mention": (
        gettext_noop("I'm listening, {name}. Ask me whom I checked, or whom I killed."),
        gettext_noop("I hear you, {name}."),
        gettext_noop("Noted, {name}."),
        gettext_noop("We'll see when the roles come out, {name}."),
    ),
    "vote": (
        gettext_noop("Me, {name}? Look again."),
        gettext_noop("That's a bold vote, {name}."),
        gettext_noop("Look elsewhere, {name}. I'd like to stay undecided."),
        gettext_noop("What have you got on me, {name}?"),
    ),
}
_RETORTS = {
    MAFIA: (
        gettext_noop("Funny you should pick on me, {name}. My check on you says mafia."),
        gettext_noop("You would say that, {name}. If I'm the cop, you're mafia."),
    ),
    TOWN: (
        gettext_noop("But I cleared you, {name}. We should be on the same side."),
        gettext_noop("Easy, {name}. If I'm the cop, you're town, so let's not fight."),
    ),
}
_RESULTS = {
    MAFIA: gettext_noop("On Night {night} I checked {name}, and got mafia."),
    TOWN: gettext_noop("On Night {night} I checked {name}, and got town."),
}
# By question: with a choice, and with none.
_CHOICES = {
    KILL: (gettext_noop("On Night {night} my kill was {name}."), ""),
    COP: ("", gettext_noop("On Night {night} I checked nobody.")),
    "doctor": (
        gettext_noop("On Night {night} I protected {name}."),
        gettext_noop("On Night {night} I protected nobody."),
    ),
    "hunter": (
        gettext_noop("On Night {night} I marked {name}."),
        gettext_noop("On Night {night} I made no new mark."),
    ),
    "cupid": (
        gettext_noop("On Night {night} I paired {names}."),
        gettext_noop("On Night {night} I paired nobody."),
    ),
}
_OTHER_CHOICE = (
    gettext_noop("On Night {night} I also chose {names}."),
    gettext_noop("On Night {night} I left that blank."),
)


def remarks(view: SeatView, cue: Cue) -> list[Remark]:
    """These say nothing of its nights. It opens its day with a claim, and not with a remark."""
    return alternatives(cue.kind, map(gettext, _REPLIES.get(cue.kind, ())), cue.speaker)


def retorts(claim: Claim, voter: int) -> list[Remark]:
    """For a voter whom it says it has checked."""
    result = _claimed_result(claim, voter)
    return alternatives(result, map(gettext, _RETORTS[result]), voter) if result else []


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
        return [Remark(gettext("I'm keeping my nights to myself for now."))]
    topics = [topic for topic in query.topics if topic != "claim"]
    if not topics:
        return [Remark(gettext("My claim is in today's thread, and I stand by it."))]
    if to_come := [night for night in query.nights if night >= claim.nights]:
        return [Remark(gettext("We haven't had Night {night} yet.").format(night=to_come[0]))]
    sentences = [each for topic in topics if topic != "odds" for each in _on(claim, query, topic)]
    if "odds" in topics:
        sentences.append(Remark(_odds(claim, odds_are_public)))
    return list(dict.fromkeys(sentences))


def _odds(claim: Claim, are_public: bool) -> str:
    if are_public:
        return gettext("My odds are on the scoreboard, beside my name.")
    if claim.odds is None:
        return gettext("I'm keeping my odds to myself.")
    mafia, dead = (as_odds(share)["text"] for share in claim.odds)
    # Translators: both are percentages.
    return gettext("This morning I'm {mafia} mafia and {dead} dead.").format(mafia=mafia, dead=dead)


def _on(claim: Claim, query: Query, topic: str) -> list[Remark]:
    cells = _cells(claim, query, topic) or _cells(claim, Query(query.topics, query.nights), topic)
    if cells:
        return [_told(cell, claim.answers[cell]) for cell in cells]
    if nights := _nights(claim, query):
        if topic == KILL:
            line = gettext("Nobody had a kill on Night {night}.")
        else:
            line = gettext("Nobody had that choice on Night {night}.")
        return [Remark(line.format(night=nights[0]))]
    if topic == KILL:
        return [Remark(gettext("Nobody has had a kill yet."))]
    return [Remark(gettext("Nobody has had that choice."))]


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
    said = filled(gettext(line), night=cell.night) if line else ""
    return Remark(said, next(iter(told.targets), None), told.targets)
