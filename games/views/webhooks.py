"""The page where a host connects a Discord channel. It never shows the address."""

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from games.actions.lobby.webhooks import remove_webhook, set_webhook
from games.links import works_only_here
from games.models import Webhook
from games.reads.visibility import Viewer
from games.reads.webhooks import unsent_posts
from games.refusals import Code, Refusal
from games.views.access import done, game_page, is_scripted, perform, viewer_for


@game_page
def page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _page(request, viewer)


@require_POST
def connect(request: HttpRequest, code: str) -> HttpResponse:
    try:
        perform(request, code, set_webhook)
    except Refusal as refusal:
        if is_scripted(request) or refusal.code not in (Code.INVALID, Code.NOT_ALLOWED):
            raise
        return _page(request, viewer_for(request, code), refusal)
    return done(request, reverse("discord", args=[code]), go=True)


@require_POST
def remove(request: HttpRequest, code: str) -> HttpResponse:
    perform(request, code, remove_webhook)
    messages.success(request, gettext("The webhook is removed. Nothing more goes to Discord."))
    return done(request, reverse("discord", args=[code]), go=True)


def _page(request: HttpRequest, viewer: Viewer, refusal: Refusal | None = None) -> HttpResponse:
    if not (viewer.is_host or viewer.mod):
        raise Http404
    game = viewer.loaded.game
    webhook = Webhook.objects.defer("address").filter(game=game).first()
    context = {
        "game": game,
        "webhook": webhook,
        "unsent": unsent_posts(webhook).count() if webhook else 0,
        "is_offered": bool(settings.DISCORD_HOSTS),
        "only_this_computer": works_only_here(settings.SITE_URL),
        "problem": refusal,
    }
    return render(request, "discord.html", context, status=refusal.status if refusal else 200)
