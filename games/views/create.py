"""The page that creates a game, and the two things that it asks as it is filled in."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from engine.variants import VARIANTS
from games import limits
from games.callers import address_of
from games.jobs import estimates
from games.models import Game, User
from games.models.users import UNNAMED
from games.pages import even_set_ups
from games.pages.set_ups import SET_UPS, earlier_games
from games.refusals import Refusal
from games.views.access import as_user_or_new_guest, who_is_asking
from games.views.create_answers import answers_like
from games.views.create_forms import GameForm, SetUpForm
from games.views.home import take_theme_asked_for, variant_asked_for


def create(request: HttpRequest) -> HttpResponse:
    earlier = earlier_games(request.user) if isinstance(request.user, User) else Game.objects.none()
    like = earlier.filter(code=request.GET["like"]).first() if "like" in request.GET else None
    variant = variant_asked_for(request, like.variant_key if like else "")
    take_theme_asked_for(request, like.theme if like else "")
    set_up = SET_UPS.get(request.GET.get("set_up", ""))
    answers = set_up.answers_for(variant) if set_up else {}
    if like:
        answers = answers_like(like)
    sent = request.POST if request.method == "POST" else None
    has_name = bool(getattr(request.user, "chosen_name", ""))
    form = GameForm(variant, has_name, sent, initial=answers)
    if form.is_valid():
        name = form.cleaned_data.get("name") or UNNAMED
        try:
            return redirect(as_user_or_new_guest(request, name, form.host).first_page)
        except Refusal as refusal:
            form.refuse(refusal)
    context = form_context(form) | {
        "set_ups": SET_UPS,
        "set_up": None if like else set_up,
        "earlier": earlier[:10],
        "like": like,
    }
    return render(request, "create.html", context, status=400 if form.errors else 200)


def form_context(form: GameForm) -> dict[str, Any]:
    variant = form.variant
    return {
        "form": form,
        "variant": variant,
        "variants": VARIANTS.values(),
        "suggestions": {size: variant.suggested_options(size) for size in variant.sizes},
    }


@require_POST
def roster(request: HttpRequest) -> HttpResponse:
    limits.PREVIEWS.spend(who_is_asking(request))
    take_theme_asked_for(request)
    form = SetUpForm(variant_asked_for(request), request.POST)
    form.full_clean()
    return render(request, "create/roster_read.html", {"form": form})


@require_POST
def estimate(request: HttpRequest) -> HttpResponse:
    """Answers at once: with the estimate, or with word that bots are playing it out."""
    limits.PREVIEWS.spend(who_is_asking(request))
    take_theme_asked_for(request)
    form = SetUpForm(variant_asked_for(request), request.POST)
    context: dict[str, Any] = {}
    if form.is_valid():
        preset = form.set_up.preset
        try:
            context = estimates.look_up(form.variant, preset, address_of(request))
        except Refusal as refusal:
            context = {"problem": str(refusal)}
        context["even"] = even_set_ups.offer(form.variant, preset)
    return render(request, "parts/estimate.html", context)
