"""The night form. It never looks at the worlds' odds, only at what its owner has been told."""

from collections.abc import Mapping

from engine.contract import Choice
from engine.superposition.moves import Night
from engine.superposition.roles import COP
from engine.superposition.state import State

KILL = "kill"
INVESTIGATE = "investigate"


def night_form(state: State, seat: int) -> list[Choice]:
    others = [other for other in state.worlds.living if other != seat]
    form: list[Choice] = []
    if state.number > 0 and seat not in state.told_not_mafia:
        repeats = {
            str(target): f"your kill on Night {night}"
            for target in others
            if (night := state.kill_nights.get((seat, target)))
        }
        form.append(
            Choice(
                key=KILL,
                label="Kill",
                help="They die in the worlds where you lead the mafia.",
                blank="Someone at random",
                options=others,
                warnings=repeats,
            )
        )
    cop_at_large = state.setup.cops and COP not in state.worlds.flipped.values()
    if cop_at_large and seat not in state.told_not_cop:
        form.append(
            Choice(
                key=INVESTIGATE,
                label="Investigate",
                help="You learn their side in the worlds where you are the cop.",
                blank="Nobody",
                options=others,
                warnings={},
            )
        )
    return form


def night_move(choices: Mapping[int, Mapping[str, int]]) -> Night:
    def targets(key: str) -> dict[int, int]:
        return {seat: made[key] for seat, made in sorted(choices.items()) if key in made}

    return Night(targets(KILL), targets(INVESTIGATE))
