"""The front of the site: the home page, the rules, and practice games."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from engine.variants import VARIANTS, AnyVariant
from games import kinds
from games.actions.lobby.create import host_game, practise
from games.callers import address_of
from games.languages import Theme, take_theme, wording
from games.models import User
from games.models.users import UNNAMED
from games.pages import lessons
from games.reads import game_lists
from games.reads.parties import party_settings
from games.views.access import as_user_or_new_guest


def home(request: HttpRequest) -> HttpResponse:
    mine = game_lists.games_of(request.user) if isinstance(request.user, User) else []
    shown = {entry.game.pk for entry in mine}
    context = {
        "mine": mine,
        "showcase": lessons.showcase(),
        "open": [game for game in game_lists.open_games() if game.pk not in shown],
        "playing": [game for game in game_lists.games_to_watch() if game.pk not in shown],
    }
    return render(request, "home.html", context)


def rules(request: HttpRequest) -> HttpResponse:
    take_theme_asked_for(request)
    return render(request, "rules.html")


@require_POST
def practice(request: HttpRequest) -> HttpResponse:
    variant = variant_asked_for(request)
    take_theme_asked_for(request)
    start = partial(practise, variant=variant, address=address_of(request), wording=wording())
    return redirect(as_user_or_new_guest(request, UNNAMED, start))


@require_POST
def party(request: HttpRequest) -> HttpResponse:
    settings = party_settings(variant_asked_for(request)).worded_in(wording())
    name = request.POST.get("name", "")
    host = partial(host_game, settings=settings, kind=kinds.PARTY, name=name)
    return redirect(as_user_or_new_guest(request, name, host))


def variant_asked_for(request: HttpRequest, usual: str = "") -> AnyVariant:
    key = request.POST.get("variant") or request.GET.get("variant") or usual
    key = key or next(iter(VARIANTS))
    if key not in VARIANTS:
        raise Http404
    return VARIANTS[key]


def take_theme_asked_for(request: HttpRequest, usual: str = "") -> None:
    """The rest of the answer is in it. A form for a game's settings chooses the theme it is in."""
    theme = request.POST.get("theme") or request.GET.get("theme") or usual or wording().theme
    if theme not in Theme.values:
        raise Http404
    take_theme(theme)
