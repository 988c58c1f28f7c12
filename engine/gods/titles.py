"""What a person calls a job, a status and a side. Data holds their keys."""

from engine.gods.realm import GHOST, MAFIA, MEDIC, NECROMANCER, PRIEST, TOWN, TOWNSPERSON
from engine.words import pgettext


def job_title(job: str) -> str:
    return {
        MAFIA: pgettext("job", "mafia"),
        GHOST: pgettext("job", "ghost"),
        MEDIC: pgettext("job", "medic"),
        NECROMANCER: pgettext("job", "necromancer"),
        PRIEST: pgettext("job", "priest"),
        TOWNSPERSON: pgettext("job", "townsperson"),
    }[job]


def status_title(status: str) -> str:
    return {
        "alive": pgettext("status in a realm", "alive"),
        "dead": pgettext("status in a realm", "dead"),
        "undead": pgettext("status in a realm", "undead"),
    }[status]


def side_title(side: str) -> str:
    return {TOWN: pgettext("side", "town"), MAFIA: pgettext("side", "mafia")}[side]
