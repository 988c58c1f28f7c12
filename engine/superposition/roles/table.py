"""The table of roles, in the order of the night form and of a flip's draw."""

from engine.superposition.role_keys import TOWNIE, rank_of
from engine.superposition.roles.cop import Cop
from engine.superposition.roles.cupid import Cupid
from engine.superposition.roles.doctor import Doctor
from engine.superposition.roles.hunter import Hunter
from engine.superposition.roles.role import Role
from engine.words import gettext, gettext_noop, pgettext

ROLES: dict[str, Role] = {role.key: role for role in (Cop(), Doctor(), Hunter(), Cupid())}

_GREEK = (
    gettext_noop("alpha"),
    gettext_noop("beta"),
    gettext_noop("gamma"),
    gettext_noop("delta"),
    gettext_noop("epsilon"),
    gettext_noop("zeta"),
    gettext_noop("eta"),
    gettext_noop("theta"),
    gettext_noop("iota"),
    gettext_noop("kappa"),
    gettext_noop("lambda"),
    gettext_noop("mu"),
    gettext_noop("nu"),
    gettext_noop("xi"),
    gettext_noop("omicron"),
    gettext_noop("pi"),
    gettext_noop("rho"),
    gettext_noop("sigma"),
    gettext_noop("tau"),
    gettext_noop("upsilon"),
    gettext_noop("phi"),
    gettext_noop("chi"),
    gettext_noop("psi"),
    gettext_noop("omega"),
)


def plain_role_title(role: str) -> str:
    return role_title(role) if rank_of(role) is None else pgettext("role", "mafia")


def role_title(role: str) -> str:
    if role in ROLES:
        return ROLES[role].title
    if role == TOWNIE:
        return pgettext("role", "townie")
    rank = rank_of(role)
    if rank is None:
        return role
    if rank > len(_GREEK):
        return gettext("mafia no. {number}").format(number=rank)
    # Translators: a role. The rank is a Greek letter, as in "alpha mafia".
    return gettext("{rank} mafia").format(rank=gettext(_GREEK[rank - 1]))
