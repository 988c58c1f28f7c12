"""What a chat app shows beside a shared link. It is the same for whoever asks."""

import re
from dataclasses import dataclass

from django.http import HttpRequest
from django.utils.translation import gettext

from games.models import Game

_CHAT_APPS = re.compile(r"(Discord|Slack|Telegram|Twitter)bot|facebookexternalhit|^WhatsApp/", re.I)


@dataclass(frozen=True)
class LinkPreview:
    title: str
    description: str


def preview_of(game: object) -> LinkPreview:
    """A private game's title may hold a name, so its preview has only the kind of game."""
    if not isinstance(game, Game):
        return LinkPreview(
            gettext("Quantum Mafia"),
            gettext("Everyone is the mafia, and nobody is. Play on any phone, with no app."),
        )
    if not game.is_public:
        return LinkPreview(
            gettext("Quantum Mafia: you are invited"),
            gettext("A game of {game}, among friends.").format(game=game.variant.title),
        )
    return LinkPreview(
        game.title,
        gettext("A game of {game} for {set_up}. {status}.").format(
            game=game.variant.title, set_up=game.set_up, status=game.get_status_display()
        ),
    )


def is_making_a_preview(request: HttpRequest) -> bool:
    """A chat app keeps no cookies, so an invitation's redirect would lead it to a 404."""
    return bool(_CHAT_APPS.search(request.headers.get("User-Agent", "")))
