"""A game's fixed facts: who plays, with which roles and house rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from engine.draws import Draws
from engine.errors import RuleError, WordedError, quoted
from engine.fields import MAX_PLAYERS, Json, Roster, read_seed, required, whole_number
from engine.house_rules import AUTO_UNVOTE, FIRM_DEADLINES, HAMMER, HouseRule, read_house_rules
from engine.lists import in_words, with_commas
from engine.superposition.role_keys import COP
from engine.superposition.roles.role import Role
from engine.superposition.roles.table import ROLES
from engine.words import gettext, gettext_lazy, lazy, ngettext, pgettext_lazy

MIN_PLAYERS = 4
# By the number of placed roles, each of which multiplies the cohorts by the players.
_MOST_PLAYERS = (MAX_PLAYERS, MAX_PLAYERS, 60, 24, 12, 8)

# What a scoreboard's rows carry.
SHUFFLED = "shuffled"
NUMBERED = "numbered"
NAMED = "named"

MAFIA_COUNT = HouseRule(
    "mafia",
    3,
    pgettext_lazy("how many there are", "Mafia"),
    gettext_lazy("One in four is a good start."),
    maximum=49,
)

HOUSE_RULES = (
    HouseRule(
        "dead_cops_see",
        True,
        gettext_lazy("Dead cops see"),
        gettext_lazy("A result also binds in the worlds where that cop has been killed."),
    ),
    HouseRule(
        "lynch_proves_alive",
        False,
        gettext_lazy("Being voted out proves that a player was alive"),
        gettext_lazy(
            "The worlds in which they had been killed are removed before their role is drawn."
        ),
    ),
    HouseRule(
        "first_night_kills",
        False,
        gettext_lazy("Night 0 has kills"),
        gettext_lazy(
            "So on Day 1 some players are partly dead already, and there is more to talk about."
        ),
        format=2,
    ),
    HouseRule(
        "last_two_draw_lots",
        False,
        gettext_lazy("The last two draw lots"),
        gettext_lazy(
            "A day that dawns with two players left has no vote. They get last words, and then the"
            " lot puts one of them out."
        ),
        format=2,
    ),
    AUTO_UNVOTE,
    FIRM_DEADLINES,
    HAMMER,
    HouseRule(
        "fate_after",
        3,
        gettext_lazy("Quiet rounds before someone goes out by lot"),
        gettext_lazy(
            "After this many days and nights with nobody going out, a day that votes nobody out"
            " puts someone out by lot. 0 turns it off."
        ),
    ),
    HouseRule(
        "scoreboard",
        SHUFFLED,
        gettext_lazy("The scoreboard"),
        gettext_lazy(
            "Each morning's table of everyone's odds. With numbers, you are told only your own, and"
            " a row gets its name when its player goes out."
        ),
        choices=lazy(
            lambda: (
                (SHUFFLED, gettext("No names, shuffled each day")),
                (NUMBERED, gettext("A secret number for each player")),
                (NAMED, gettext("With names")),
            )
        ),
        format=2,
    ),
)


@dataclass(frozen=True)
class Setup:
    roster: Roster
    mafia: int
    roles: tuple[Role, ...]  # in the order of the table
    seed: bytes
    dead_cops_see: bool
    lynch_proves_alive: bool
    fate_after: int
    scoreboard: str = SHUFFLED
    format: int = 1
    first_night_kills: bool = False
    last_two_draw_lots: bool = False

    @property
    def cops(self) -> int:
        return sum(role.key == COP for role in self.roles)

    @property
    def role_keys(self) -> tuple[str, ...]:
        return tuple(role.key for role in self.roles)

    @property
    def placed(self) -> tuple[str, ...]:
        return tuple(role.key for role in self.roles if role.is_placed)

    @cached_property
    def row_numbers(self) -> list[int]:
        """By seat, from 1. The draw has a kind of its own, so it shifts no other."""
        return Draws(self.seed, 0).shuffled(range(1, len(self.roster) + 1), "row")


def suggested_mafia(players: int) -> int:
    return max(1, players // 4)


def all_options() -> list[HouseRule]:
    return [MAFIA_COUNT, *(role.option for role in ROLES.values())]


def roles_chosen(chosen: Json) -> list[Role]:
    return [role for role in ROLES.values() if chosen.get(role.option.key)]


def _further_roles() -> list[Role]:
    """Those that a record lists under "roles". The cop has had a key of its own since format 1."""
    return [role for role in ROLES.values() if role.key != COP]


def record_keys(options: Json) -> Json:
    switches = {role.option.key: role.key for role in _further_roles()}
    listed = [role for switch, role in switches.items() if options.get(switch)]
    rest = {key: value for key, value in options.items() if key not in switches}
    return rest | ({"roles": listed} if listed else {})


def check_sizes(players: int, mafia: int, roles: Sequence[Role]) -> None:
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        refusal = gettext("A game has {fewest} to {most} players, not {players}.")
        raise WordedError(refusal.format(fewest=MIN_PLAYERS, most=MAX_PLAYERS, players=players))
    if not 1 <= mafia < players / 2:
        refusal = gettext(
            "There must be at least 1 mafia and fewer than half of the players:"
            " at most {most} of {players}, not {count}."
        )
        raise WordedError(
            refusal.format(most=(players - 1) // 2, players=players, count=quoted(mafia))
        )
    if len(roles) > players - mafia:
        # Translators: {mafia} is such as "2 mafia".
        refusal = gettext(
            "There are more roles than town seats: {roles} need {needed},"
            " and {players} players with {mafia} leave {left}."
        )
        raise WordedError(
            refusal.format(
                roles=_listed(roles),
                needed=len(roles),
                players=players,
                mafia=counted_mafia(mafia),
                left=players - mafia,
            )
        )
    placed = [role for role in roles if role.is_placed]
    most = _MOST_PLAYERS[min(len(placed), len(_MOST_PLAYERS) - 1)]
    if players > most:
        refusal = gettext(
            "With {roles} a game holds at most {most} players, not {players}:"
            " more would take too long to count exactly."
        )
        raise WordedError(refusal.format(roles=_listed(placed), most=most, players=players))


def describe(options: Json) -> str:
    cops = gettext("1 cop") if options["cops"] else gettext("no cop")
    further = [role.title for role in roles_chosen(options) if role.key != COP]
    return with_commas([counted_mafia(options["mafia"]), cops, *further])


def counted_mafia(count: int) -> str:
    return ngettext("{count} mafia", "{count} mafia", count).format(count=count)


def _listed(roles: Sequence[Role]) -> str:
    return in_words([role.named for role in roles])


def _read_roles(record: Json, version: int) -> tuple[Role, ...]:
    cops = whole_number(record, "cops")
    if cops not in (0, 1):
        raise RuleError(f"a game has 0 or 1 cops, not {quoted(cops)}")
    known = [role.key for role in _further_roles()]
    listed = record.get("roles")
    if version < 2:
        # Format 1 passes over keys that it doesn't know, but these would change every count.
        if isinstance(listed, list) and any(key in known for key in listed):
            raise RuleError('a record with "roles" needs "format": 2')
        listed = None
    if listed is None:
        listed = []
    if not isinstance(listed, list):
        raise RuleError(f'"roles" must be a list, not {quoted(listed)}')
    for key in listed:
        if key not in known:
            raise RuleError(f'unknown role {quoted(key)} in "roles"; there are {in_words(known)}')
        if listed.count(key) > 1:
            raise RuleError(f'"roles" has {quoted(key)} twice; a game has at most one of each')
    return tuple(role for key, role in ROLES.items() if key in listed or (key == COP and cops))


def read_setup(record: Json) -> Setup:
    roster = Roster(required(record, "players"))
    mafia = whole_number(record, "mafia")
    version = whole_number(record, "format") if "format" in record else 2
    roles = _read_roles(record, version)
    check_sizes(len(roster), mafia, roles)
    rules = read_house_rules(record.get("house_rules"), HOUSE_RULES)
    return Setup(
        roster,
        mafia,
        roles,
        read_seed(record),
        dead_cops_see=bool(rules["dead_cops_see"]),
        lynch_proves_alive=bool(rules["lynch_proves_alive"]),
        fate_after=int(rules["fate_after"]),
        scoreboard=str(rules["scoreboard"]),
        format=version,
        first_night_kills=bool(rules["first_night_kills"]),
        last_two_draw_lots=bool(rules["last_two_draw_lots"]),
    )
