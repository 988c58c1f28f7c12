"""The table of roles, in the order of the night form and of a flip's draw."""

from engine.superposition.role_keys import rank_of
from engine.superposition.roles.cop import Cop
from engine.superposition.roles.cupid import Cupid
from engine.superposition.roles.doctor import Doctor
from engine.superposition.roles.hunter import Hunter
from engine.superposition.roles.role import Role

ROLES: dict[str, Role] = {role.key: role for role in (Cop(), Doctor(), Hunter(), Cupid())}

_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu"
    " nu xi omicron pi rho sigma tau upsilon phi chi psi omega"
).split()


def plain_role_title(role: str) -> str:
    return role_title(role) if rank_of(role) is None else "mafia"


def role_title(role: str) -> str:
    rank = rank_of(role)
    if rank is None:
        return ROLES[role].title if role in ROLES else role
    return f"{_GREEK[rank - 1]} mafia" if rank <= len(_GREEK) else f"mafia no. {rank}"
