"""A realm's story, in words."""

from collections.abc import Sequence

from engine.gods.realm import Happening
from engine.lists import in_words
from engine.voting import majority

_SENTENCES = {
    "no_vote": "The table voted nobody out.",
    "target_is_god": "The vote on {name} passed at the table, but a god has no place here.",
    "target_not_alive": "The vote on {name} passed at the table, but they were dead here already.",
    "lynched": "{name} ({job}) was voted out, by {votes} of the {voters} voters here.",
    "vote_failed": (
        "The vote on {name} passed at the table but failed here, with {votes} of {voters} voters"
    ),
    "vote_short": "The vote on {name} would fail here, with {votes} of {voters} voters.",
    "killed": "The mafia killed {name} ({job}).",
    "saved": "The mafia attacked {name} ({job}), and the medic saved them.",
    "raised": "The necromancer raised {name} ({job}) as undead.",
    "laid_to_rest": "The priest laid {name} ({job}) to rest.",
    "quiet": "Nobody died or rose.",
    "undead_fell": "With the necromancer dead, the undead fell: {names}.",
    "modkilled": "{name} was modkilled, and is dead for good.",
}


def sentence(entry: Happening, names: Sequence[str]) -> str:
    name = names[entry["seat"]] if "seat" in entry else ""
    several = in_words(names[seat] for seat in entry.get("seats", ()))
    text = _SENTENCES[entry["what"]].format(**entry, name=name, names=several)
    if entry["what"] == "vote_failed":
        # With no other cause, only the god's vote can have carried it at the table.
        causes = _lost_votes(entry) or ["the vote of its god does not count"]
        return f"{text}: {', and '.join(causes)}."
    if entry["what"] == "vote_short":
        return f"{text} {_shortfall(entry)}"
    return text


def _shortfall(entry: Happening) -> str:
    """For a forecast. The vote may be short at the table too, and then it needs no cause."""
    short = majority(entry["voters"]) - entry["votes"]
    causes = ["your own vote does not count"] if entry["god_for"] else []
    causes += _lost_votes(entry)
    needs = f"Your realm needs {short} more vote{'' if short == 1 else 's'}"
    return f"{needs}. Here, {', and '.join(causes)}." if causes else f"{needs}."


def _lost_votes(entry: Happening) -> list[str]:
    causes = []
    if dead := entry["dead_voters"]:
        causes.append(f"{dead} of its voters {'is' if dead == 1 else 'are'} dead")
    if entry["undead_voters"] and not entry["undead_for"]:
        causes.append("the undead followed the necromancer, who didn't vote for it")
    return causes
