"""What a bot says of its realm. Near the end it bluffs, as nobody helps a god about to win."""

from engine.contract import SeatView
from engine.gods.realm import MAFIA, TOWNSPERSON, Realm
from engine.gods.shapes import REALM
from engine.gods.titles import job_title
from engine.talk import Cue, Remark, alternatives, filled
from engine.words import gettext, ngettext

_NEAR_THE_END = 2  # deaths
_BLUFF = 2  # deaths that it adds


def remarks(view: SeatView, cue: Cue) -> list[Remark]:
    told = REALM.latest(view)
    if told is None:
        # Translators: the bot is handing out the jobs of its realm.
        busy = gettext("Not now, {name}. I'm casting.")
        return [] if cue.speaker is None else alternatives("busy", [busy], cue.speaker)
    realm = Realm.from_json(told["realm"])
    deaths = min(realm.deaths_to_end(told["by_majority"]).values())
    is_lying = deaths <= _NEAR_THE_END
    claimed = deaths + _BLUFF * is_lying

    def about(seat: int, group: str, lines: list[str]) -> list[Remark]:
        job = realm.jobs[seat]
        title = job_title(TOWNSPERSON if is_lying and job == MAFIA else job)
        return alternatives(group, (filled(line, job=title, count=claimed) for line in lines), seat)

    if cue.speaker is not None:
        lines = (
            _to_a_vote()
            if cue.kind == "vote"
            else _to_a_mention(realm.status(cue.speaker), claimed)
        )
        return about(cue.speaker, cue.kind, lines)
    said = alternatives("progress", (filled(line, count=claimed) for line in _progress(claimed)))
    for seat in view.living:
        if seat != view.seat:
            said += about(seat, "gossip", _gossip(realm.status(seat)))
    return said


def _progress(deaths: int) -> list[str]:
    return [
        ngettext(
            "Don't mind me. My realm is {count} death from any ending.",
            "Don't mind me. My realm is {count} deaths from any ending.",
            deaths,
        ),
        ngettext(
            "I need {count} more death, so I'm no threat to anyone.",
            "I need {count} more deaths, so I'm no threat to anyone.",
            deaths,
        ),
        ngettext(
            "Slow going in my realm: {count} death to go.",
            "Slow going in my realm: {count} deaths to go.",
            deaths,
        ),
    ]


def _gossip(status: str) -> list[str]:
    by_status = {
        "alive": gettext("Between us, {name} is alive in my realm."),
        "dead": gettext("Between us, {name} is dead in my realm."),
        "undead": gettext("Between us, {name} is undead in my realm."),
    }
    return [
        by_status[status],
        gettext("A free secret: I cast {name} as {job}."),
        gettext("In my realm, {name} is cast as {job}. Or so I say."),
    ]


def _to_a_mention(status: str, deaths: int) -> list[str]:
    by_status = {
        "alive": gettext("You called, {name}? You're alive in my realm."),
        "dead": gettext("You called, {name}? You're dead in my realm."),
        "undead": gettext("You called, {name}? You're undead in my realm."),
    }
    return [
        gettext("Since you ask, {name}: I cast you as {job}."),
        by_status[status],
        ngettext(
            "I hear you, {name}. I'm {count} death from the end, no nearer.",
            "I hear you, {name}. I'm {count} deaths from the end, no nearer.",
            deaths,
        ),
        gettext("Gods don't explain themselves, {name}."),
    ]


def _to_a_vote() -> list[str]:
    return [
        gettext("Vote away, {name}. I'm not in my own realm."),
        gettext("So what am I in your realm, {name}? Mafia?"),
        gettext("And after I cast you as {job}, {name}."),
        gettext("Watch {name}, everyone. That vote is for something."),
    ]
