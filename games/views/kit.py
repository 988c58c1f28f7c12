"""The page that shows every component, for developers."""

from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from engine.odds import odds
from games.faces import nth_face
from games.languages import Theme, in_theme
from games.models import Seat
from games.pages.odds import FaceOdds

_SEATS = 36  # enough for a picker to offer its filter
_MAFIA_AND_DEAD = [(0, 0), (253, 0), (1000, 0), (253, 341), (700, 996)]


def kit(request: HttpRequest) -> HttpResponse:
    sections = _files(settings.ASSETS / "templates/kit/sections")
    context = {
        "sections": [f"kit/sections/{path.name}" for path in sections],
        "cards": {theme.label: _cards_in(theme) for theme in Theme},
        "seats": [Seat(number=n, name=str(nth_face(n)).capitalize()) for n in range(_SEATS)],
        "face_odds": [
            FaceOdds.of({"mafia": odds(mafia, 1000), "dead": odds(dead, 1000)}, is_plain=True)
            for mafia, dead in _MAFIA_AND_DEAD
        ],
    }
    return render(request, "kit/page.html", context)


def _cards_in(theme: Theme) -> str:
    roles = [path.stem for path in _files(settings.ASSETS / "static/art/roles")]
    with in_theme(theme.value):
        return render_to_string("kit/cards.html", {"roles": roles})


def _files(folder: Path) -> list[Path]:
    return sorted(folder.iterdir())
