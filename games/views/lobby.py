"""Getting into a game, and running its lobby."""

import io
from functools import partial

import segno
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from games.actions.lobby import seating
from games.actions.seats import replace
from games.actions.seats.invitations import accept_invitation
from games.languages import take_theme
from games.models import Game, Invitation, UsedInvitation
from games.pages.panels import Panels
from games.pages.previews import is_making_a_preview
from games.reads.visibility import Viewer, remember_invitation
from games.views.access import as_user_or_new_guest, done, game_page, perform, viewer_for
from games.views.fields import read
from games.views.keyed_links import keyed


@keyed
def join_link(request: HttpRequest, key: str) -> HttpResponse:
    game = Game.objects.filter(invite_key=key).first()
    if game is None:
        return render(request, "join_link_gone.html", status=404)
    take_theme(game.theme)
    if is_making_a_preview(request):
        return render(request, "base.html", {"game": game})
    remember_invitation(request.session, game)
    return redirect(game)


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    """Take a seat in the lobby, or a place on the waiting list."""
    game = viewer_for(request, code).loaded.game
    asked_for = replace.join_waiting_list if "wait" in request.POST else seating.join
    asked = read(asked_for.fields, request.POST)
    name = request.POST.get("name", "")
    as_user_or_new_guest(request, name, partial(asked_for.perform, game.pk, asked=asked))
    return done(request, game.get_absolute_url(), go=True)


@keyed
def invitation(request: HttpRequest, key: str) -> HttpResponse:
    invited = Invitation.objects.filter(key=key).first()
    if invited is None:
        used = UsedInvitation.objects.filter(key=key, user=request.user.pk or 0).first()
        if used is None:
            return render(request, "invitation_gone.html", status=404)
        return done(request, used.game.get_absolute_url(), go=True)
    take_theme(invited.game.theme)
    if request.method != "POST":
        return render(request, "invitation.html", {"invitation": invited, "game": invited.game})
    asked = read(accept_invitation.fields, request.POST, key=key)
    accept = partial(accept_invitation.perform, invited.game_id, asked=asked)
    as_user_or_new_guest(request, request.POST.get("name", ""), accept)
    page = "notebook" if invited.seat_id else "dashboard"
    if invited.role == Invitation.GUEST:
        page = "graveyard"
    return done(request, reverse(page, args=[invited.game.code]), go=True)


@game_page
def qr_code(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    panels = Panels(request, viewer)
    if not panels.game.in_lobby:
        raise Http404
    image = io.BytesIO()
    segno.make(panels.share_link).save(image, kind="svg", scale=5, border=3, light="white")
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")


@require_POST
def leave(request: HttpRequest, code: str) -> HttpResponse:
    viewer, _ = perform(request, code, seating.leave)
    return done(request, reverse("home"), go=True, cursors=viewer.cursors)
