"""A realm's story, in words."""

from collections.abc import Iterator, Sequence

from engine.gods.realm import Happening
from engine.gods.titles import job_title
from engine.lists import in_a_row, in_words
from engine.voting import majority
from engine.words import gettext, gettext_noop, ngettext

_SENTENCES = {
    "no_vote": gettext_noop("The table voted nobody out."),
    "target_is_god": gettext_noop(
        "The vote on {player} passed at the table, but a god has no place here."
    ),
    "target_not_alive": gettext_noop(
        "The vote on {player} passed at the table, but they were dead here already."
    ),
    "lynched": gettext_noop(
        "{player} ({job}) was voted out, by {votes} of the {voters} voters here."
    ),
    "killed": gettext_noop("The mafia killed {player} ({job})."),
    "saved": gettext_noop("The mafia attacked {player} ({job}), and the medic saved them."),
    "raised": gettext_noop("The necromancer raised {player} ({job}) as undead."),
    "laid_to_rest": gettext_noop("The priest laid {player} ({job}) to rest."),
    "quiet": gettext_noop("Nobody died or rose."),
    "undead_fell": gettext_noop("With the necromancer dead, the undead fell: {players}."),
    "modkilled": gettext_noop("{player} was modkilled, and is dead for good."),
}


def sentence(entry: Happening, names: Sequence[str]) -> str:
    if entry["what"] == "vote_short":
        return in_a_row(_forecast(entry, names[entry["seat"]]))
    failed = entry["what"] == "vote_failed"
    pattern = _failed_vote(entry) if failed else gettext(_SENTENCES[entry["what"]])
    return pattern.format(
        player=names[entry["seat"]] if "seat" in entry else "",
        players=in_words(names[seat] for seat in entry.get("seats", ())),
        job=job_title(entry["job"]) if "job" in entry else "",
        votes=entry.get("votes"),
        voters=entry.get("voters"),
        count=entry.get("dead_voters"),
    )


def _failed_vote(entry: Happening) -> str:
    dead = entry["dead_voters"]
    if dead and _lost_the_undead(entry):
        return ngettext(
            "The vote on {player} passed at the table but failed here, with {votes} of {voters}"
            " voters: {count} of its voters is dead, and the undead followed the necromancer,"
            " who didn't vote for it.",
            "The vote on {player} passed at the table but failed here, with {votes} of {voters}"
            " voters: {count} of its voters are dead, and the undead followed the necromancer,"
            " who didn't vote for it.",
            dead,
        )
    if dead:
        return ngettext(
            "The vote on {player} passed at the table but failed here, with {votes} of {voters}"
            " voters: {count} of its voters is dead.",
            "The vote on {player} passed at the table but failed here, with {votes} of {voters}"
            " voters: {count} of its voters are dead.",
            dead,
        )
    if _lost_the_undead(entry):
        return gettext(
            "The vote on {player} passed at the table but failed here, with {votes} of {voters}"
            " voters: the undead followed the necromancer, who didn't vote for it."
        )
    # With no other cause, only the god's vote can have carried it at the table.
    return gettext(
        "The vote on {player} passed at the table but failed here, with {votes} of {voters}"
        " voters: the vote of its god does not count."
    )


def _forecast(entry: Happening, name: str) -> Iterator[str]:
    """The vote may be short at the table too, and then it needs no cause."""
    yield gettext("The vote on {player} would fail here, with {votes} of {voters} voters.").format(
        player=name, votes=entry["votes"], voters=entry["voters"]
    )
    short = majority(entry["voters"]) - entry["votes"]
    yield ngettext(
        "Your realm needs {count} more vote.", "Your realm needs {count} more votes.", short
    ).format(count=short)
    if entry["god_for"]:
        yield gettext("Here, your own vote does not count.")
    if dead := entry["dead_voters"]:
        yield ngettext(
            "Of the vote's supporters, {count} is dead here.",
            "Of the vote's supporters, {count} are dead here.",
            dead,
        ).format(count=dead)
    if _lost_the_undead(entry):
        yield gettext("The undead followed the necromancer, who didn't vote for it.")


def _lost_the_undead(entry: Happening) -> bool:
    return bool(entry["undead_voters"]) and not entry["undead_for"]
