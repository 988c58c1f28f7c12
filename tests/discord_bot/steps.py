"""Bringing a channel's game to the moment that a test is about."""

from tests.servers import wait_until

NAMES = ["Ada", "Bo", "Cy", "Di", "Eve", "Fay", "Gus", "Hal"]


def lobby(room, names=NAMES[:5], **options):
    host, *others = people = room.people(*names)
    host.command("mafia new", **options)
    path = room.path
    for person in others:
        person.call(f"{path}/join", name=person.name)
    return people


def start(room, people):
    people[0].press(room.count("Start"), "Start")
    path = room.path
    for person in people:
        person.call(f"{path}/confirm")
    return phase_after(room, 0)


def phase_after(room, index):
    """The game, once a later phase is open or it is over."""
    path = room.path

    def later():
        game = room.read(path)
        is_later = game["phase"]["index"] > index and game["phase"]["stage"] == "open"
        return game if is_later or game["status"] == "ended" else None

    return wait_until(later)


def lock_all(room, people, index=1):
    path = room.path
    for person in people:
        person.call(f"{path}/form", phase=index, choice={}, lock=True)
    return phase_after(room, index)


def first_day(room, names=NAMES[:5], **options):
    people = lobby(room, names, **options)
    start(room, people)
    lock_all(room, people)
    return people
