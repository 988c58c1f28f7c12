from ninja import NinjaAPI

from games.api import (
    creating,
    events,
    game,
    guesses,
    invitations,
    lobby,
    notes,
    playing,
    thread,
    webhooks,
)
from games.api.access import Bearer
from games.api.errors import BoundedParser, answer_errors
from games.api.mod import controls, dashboard, inbox_and_log
from games.api.reference import Reference
from games.claims.api import board, claims
from games.desk.api import entries, outbox
from games.graveyard import api as graveyard
from games.groups.api import groups, members, texts
from games.notices import api as notices

_ABOUT = (
    "Play or mod from a program. Make a token on [your account page](/account/#tokens), and send"
    " it as `Authorization: Bearer TOKEN`. To try a route here, paste it under **Authorize**."
)

api = NinjaAPI(
    title="Quantum Mafia",
    version="1",
    description=_ABOUT,
    docs=Reference(),
    auth=Bearer(),
    parser=BoundedParser(),
    urls_namespace="api",
)
answer_errors(api)
api.add_router("", notices.router)
api.add_router("", game.router)
api.add_router("", creating.router)
api.add_router("", lobby.router)
api.add_router("", invitations.router)
api.add_router("", thread.router)
api.add_router("", playing.router)
api.add_router("", guesses.router)
api.add_router("", claims.router)
api.add_router("", board.router)
api.add_router("", notes.router)
api.add_router("", events.router)
api.add_router("", graveyard.router)
api.add_router("", webhooks.router)
api.add_router("", groups.router)
api.add_router("", members.router)
api.add_router("", texts.router)
api.add_router("", dashboard.router)
api.add_router("", inbox_and_log.router)
api.add_router("", controls.router)
api.add_router("", graveyard.mod_router)
api.add_router("", entries.router)
api.add_router("", outbox.router)
