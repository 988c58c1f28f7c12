"""How stored data names the roles and the sides."""

TOWNIE = "townie"
COP = "cop"
TOWN = "town"
MAFIA = "mafia"


def mafia_role(rank: int) -> str:
    return f"{MAFIA}-{rank}"


def rank_of(role: str) -> int | None:
    side, _, rank = role.partition("-")
    return int(rank) if side == MAFIA else None


def side_of(role: str) -> str:
    return TOWN if rank_of(role) is None else MAFIA
