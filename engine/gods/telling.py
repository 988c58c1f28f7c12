"""A realm's account, in words."""

from collections.abc import Sequence

from engine.fields import Json

_SENTENCES = {
    "no_vote": "No vote to lynch passed at the table.",
    "target_is_god": "The vote on {name} passed at the table, but a god has no place here.",
    "target_not_alive": "The vote on {name} passed at the table, but they were dead here already.",
    "lynched": "{name} ({job}) was lynched, by {votes} of the {voters} voters here.",
    "vote_failed": (
        "The vote on {name} passed at the table but failed here, with {votes} of {voters} voters"
    ),
    "killed": "The mafia killed {name} ({job}).",
    "saved": "The mafia attacked {name} ({job}), and the medic saved them.",
    "raised": "The necromancer raised {name} ({job}) as undead.",
    "laid_to_rest": "The priest laid {name} ({job}) to rest.",
    "quiet": "Nobody died or rose.",
    "undead_fell": "With the necromancer dead, the undead fell: {names}.",
    "modkilled": "{name} was modkilled, and is dead for good.",
}


def sentence(entry: Json, names: Sequence[str]) -> str:
    name = names[entry["seat"]] if "seat" in entry else ""
    several = ", ".join(names[seat] for seat in entry.get("seats", ()))
    text = _SENTENCES[entry["what"]].format(**entry, name=name, names=several)
    if entry["what"] != "vote_failed":
        return text
    causes = []
    if dead := entry["dead_voters"]:
        causes.append(f"{dead} of its voters {'is' if dead == 1 else 'are'} dead")
    if entry["undead_voters"] and not entry["undead_for"]:
        causes.append("the undead followed the necromancer, who didn't vote for it")
    return f"{text}: {', and '.join(causes) or 'the vote of its god does not count'}."
