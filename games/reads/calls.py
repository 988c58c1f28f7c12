"""Whether there is anyone to hear a call."""

import re

from django.utils.translation import gettext

from games import markup
from games.reads.loaded import LoadedGame
from games.refusals import Code, Refusal


def check_has_a_mod_to_call(loaded: LoadedGame, text: str) -> None:
    if "@" in text and markup.calls_mod(text) and not loaded.mods:
        uncalled = re.sub(r"@\s?(?=mod(?:s|erator)?\b)", "", text, flags=re.IGNORECASE)
        fixes = [markup.Fix(gettext("Take out the call"), uncalled)]
        raise Refusal(
            Code.NOT_FOUND, gettext("This game has no mod, so nobody would get your call."), fixes
        )
