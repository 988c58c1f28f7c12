"""The kinds of game. Ask `game.kind` what it does, and never which it is: `make lint` checks."""

from dataclasses import dataclass

from games.paces import DAILY, LIVE, Pace


@dataclass(frozen=True)
class Kind:
    """The defaults are those of a game on everyone's own device."""

    # How it is stored: the columns of `Game`.
    mode: str
    is_practice: bool = False

    # Who plays
    has_lobby: bool = True  # or else it starts at once, from a roster of names
    has_size: bool = True  # or else the lobby takes whoever comes, and the roles follow
    has_company: bool = True  # there are other people to invite, wait for or play again with
    is_passed_round: bool = False  # the host's device holds every seat
    asks_to_confirm: bool = True
    notices_silence: bool = True
    has_forum_tools: bool = True  # caps, aliases, a graveyard, a start time and a sign-up post

    # What moves it on
    needs_clocks: bool = True
    offers_clocks: bool = True
    untimed_pace: Pace = DAILY  # nothing runs out, but it makes the page a chat or a forum
    waits_for_its_player: bool = False
    mod_ends_phases: bool = False
    waits_in_twilight: bool = True
    host_adds_time: bool = False

    # Where it is played
    takes_votes: bool = True  # or else only the day's result is entered
    is_played_elsewhere: bool = False
    has_desk: bool = False  # with seat links
    mod_names_players: bool = False
    needs_a_mod: bool = False

    # What it says
    teaches: bool = False
    opens_with_a_lesson: bool = False
    coaches_newcomers: bool = False
    is_plain: bool = False  # plain words, fewer numbers, and none of the forum's tabs
    has_bah: bool = True

    is_kept: bool = True


OWN_DEVICES = Kind("own_devices")
PRACTICE = Kind(
    "own_devices",
    is_practice=True,
    has_company=False,
    notices_silence=False,
    waits_for_its_player=True,
    teaches=True,
    is_kept=False,
)
PARTY = Kind(
    "party",
    has_size=False,
    asks_to_confirm=False,
    has_forum_tools=False,
    waits_in_twilight=False,
    host_adds_time=True,
    opens_with_a_lesson=True,
    coaches_newcomers=True,
    is_plain=True,
    has_bah=False,
)
# The house rules that a party starts from, where its variant has them.
PARTY_RULES: dict[str, bool | str] = {
    "scoreboard": "named",
    "first_night_kills": True,
    "lynch_proves_alive": True,
    "last_two_draw_lots": True,
    "auto_unvote": True,
}
ONE_DEVICE = Kind(
    "one_device",
    has_lobby=False,
    is_passed_round=True,
    asks_to_confirm=False,
    notices_silence=False,
    has_forum_tools=False,
    needs_clocks=False,
    offers_clocks=False,
    untimed_pace=LIVE,
)
MOD_RUN = Kind(
    "mod_run",
    has_lobby=False,
    asks_to_confirm=False,
    notices_silence=False,
    has_forum_tools=False,
    needs_clocks=False,
    mod_ends_phases=True,
    takes_votes=False,
    is_played_elsewhere=True,
    has_desk=True,
    mod_names_players=True,
    needs_a_mod=True,
)
KINDS = (OWN_DEVICES, PRACTICE, PARTY, ONE_DEVICE, MOD_RUN)
_STORED_AS = {(kind.mode, kind.is_practice): kind for kind in KINDS}


def stored_as(mode: str, is_practice: bool = False) -> Kind:
    return _STORED_AS[mode, is_practice]
