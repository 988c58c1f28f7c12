"""Whether there is anyone to hear a call."""

from django.utils.translation import gettext

from games import markup
from games.markup.mentions import without_calls_to_the_mod
from games.reads.loaded import LoadedGame
from games.refusals import Code, Refusal


def check_has_a_mod_to_call(loaded: LoadedGame, text: str) -> None:
    uncalled = without_calls_to_the_mod(text)
    if uncalled != text and markup.calls_mod(text) and not loaded.mods:
        fixes = [markup.Fix(gettext("Take out the call"), uncalled)]
        raise Refusal(
            Code.NOT_FOUND, gettext("This game has no mod, so nobody would get your call."), fixes
        )
