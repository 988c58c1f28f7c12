"""What a person calls a job, a status and a side. Data holds their keys."""

from engine.gods.realm import GHOST, MAFIA, MEDIC, NECROMANCER, PRIEST, TOWN, TOWNSPERSON
from engine.words import pgettext

_JOBS = {
    MAFIA: lambda: pgettext("job", "mafia"),
    GHOST: lambda: pgettext("job", "ghost"),
    MEDIC: lambda: pgettext("job", "medic"),
    NECROMANCER: lambda: pgettext("job", "necromancer"),
    PRIEST: lambda: pgettext("job", "priest"),
    TOWNSPERSON: lambda: pgettext("job", "townsperson"),
}


def job_title(job: str) -> str:
    return _JOBS[job]()


def status_title(status: str) -> str:
    return {
        "alive": pgettext("status in a realm", "alive"),
        "dead": pgettext("status in a realm", "dead"),
        "undead": pgettext("status in a realm", "undead"),
    }[status]


def side_title(side: str) -> str:
    return {TOWN: pgettext("side", "town"), MAFIA: pgettext("side", "mafia")}[side]
