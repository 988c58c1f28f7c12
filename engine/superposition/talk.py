"""What a bot claims. One that is probably mafia turns its odds and its results round."""

from engine.contract import SeatView
from engine.superposition.bots import is_lying
from engine.superposition.role_keys import MAFIA, TOWN
from engine.superposition.setup import NAMED
from engine.superposition.shapes import ODDS, RESULT
from engine.talk import Cue, Remark

_ASKS_EVERYONE = "My row says {mafia} mafia. Anyone else care to share?"
_ASKS_BACK = "I hear you, {name}. My card says {town} town. What does yours say?"
_ASKS_FOR_ODDS = (_ASKS_EVERYONE, _ASKS_BACK)
_RESULTS = {
    MAFIA: (
        "If I'm the cop, bad news: {name} came back mafia.",
        "My check on {name} says mafia.",
        "Wherever I'm the cop, {name} is mafia. Make of that what you will.",
    ),
    TOWN: (
        "For what my badge is worth, {name} came back town.",
        "I checked {name}: town, if I'm the cop.",
        "In my cop worlds, {name} is town.",
    ),
}
_ODDS = (
    "Cards on the table: I'm {town} town.",
    "I woke up {town} town today.",
    _ASKS_EVERYONE,
)
_PARTLY_DEAD = (
    "I'm {dead} dead this morning. Who did that?",
    "Somebody has been busy: I'm {dead} dead.",
)
_ANSWERS = {
    "mention": (
        "Since you ask, {name}: I'm {town} town.",
        "Nothing to hide, {name}. {mafia} mafia, {dead} dead.",
        _ASKS_BACK,
        "You rang, {name}? {town} town, and sticking to it.",
    ),
    "vote": (
        "Me, {name}? I'm {town} town.",
        "Careful, {name}. I am town in {town} of the worlds.",
        "That's a bold vote, {name}. My card says {mafia} mafia.",
        "Look elsewhere, {name}. I'm {town} town, and I'd like to stay undecided.",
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
_OTHER_SIDE = {MAFIA: TOWN, TOWN: MAFIA}


def remarks(view: SeatView, cue: Cue) -> list[Remark]:
    told = ODDS.latest(view)
    if told is None:
        return []
    odds = {TOWN: told["town"]["text"], MAFIA: told["mafia"]["text"]}
    results = {r["target"]: r["result"] for r in RESULT.heard(view) if r["target"] in view.living}
    odds_are_public = view.house_rules.get("scoreboard") == NAMED
    if is_lying(view):
        if not odds_are_public:
            odds = {_OTHER_SIDE[side]: text for side, text in odds.items()}
        results = {target: _OTHER_SIDE[side] for target, side in results.items()}
    odds["dead"] = told["dead"]["text"]

    def worded(lines: tuple[str, ...], about: int | None = None) -> list[Remark]:
        apt = [line for line in lines if not (odds_are_public and line in _ASKS_FOR_ODDS)]
        return [Remark(line.format(name="{name}", **odds), about) for line in apt]

    if cue.speaker is not None:
        retorts = _RETORTS[results[cue.speaker]] if cue.speaker in results else ()
        return worded(_ANSWERS[cue.kind] + retorts, cue.speaker)
    claims = worded(_ODDS + (_PARTLY_DEAD if told["dead"]["permille"] else ()))
    if results:
        latest = next(reversed(results))
        claims += worded(_RESULTS[results[latest]], latest)
    return claims
