"""One game's settings: the form that changes them, and the page that states them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from games.actions import rights
from games.actions.lobby.settings import ChangedMeanwhile, change_settings
from games.reads.visibility import Viewer
from games.refusals import Code, Refusal
from games.views.access import game_page, viewer_for
from games.views.create import form_context
from games.views.create_forms import SettingsForm
from games.views.create_party_form import PartyForm
from games.views.home import take_theme_asked_for, variant_asked_for


def settings(request: HttpRequest, code: str) -> HttpResponse:
    viewer = viewer_for(request, code)
    game = viewer.loaded.game
    if viewer.user is None:
        raise Refusal(Code.NOT_THE_HOST, gettext("Only the host can do that."))
    rights.host(viewer.loaded, viewer.user)
    sent = request.POST if request.method == "POST" else None
    if sent is None and not game.in_lobby:
        return redirect("game-rules", code)
    take_theme_asked_for(request)
    form_class = SettingsForm if game.kind.has_size else PartyForm
    form = form_class(variant_asked_for(request, game.variant_key), viewer.loaded, sent)
    if form.is_valid():
        asked = change_settings.fields(was=form.was, wanted=form.wanted)
        try:
            change_settings.perform(game.pk, viewer.user, asked)
            return redirect(game)
        except Refusal as refusal:
            form.refuse(refusal)
            if isinstance(refusal, ChangedMeanwhile):
                form.was = refusal.was
    context = form_context(form) | {
        "game": game,
        "loaded": viewer.loaded,
    }
    return render(request, "settings.html", context, status=400 if form.errors else 200)


@game_page
def game_rules(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    context = {"game": viewer.loaded.game, "loaded": viewer.loaded, "viewer": viewer}
    return render(request, "game_rules.html", context)
