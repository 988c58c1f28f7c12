"""Seeing what a post will do, before it is sent."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST
from pydantic import BaseModel

from games import limits
from games.actions.fields import Number
from games.actions.play import previews
from games.refusals import Refusal
from games.views.access import viewer_for, who_is_asking
from games.views.errors import as_json
from games.views.fields import read


class Draft(BaseModel):
    text: str
    phase: Number


@require_POST
def preview(request: HttpRequest, code: str) -> HttpResponse:
    viewer = viewer_for(request, code)
    try:
        limits.PREVIEWS.spend(who_is_asking(request))
        draft = read(Draft, request.POST)
    except Refusal as refusal:
        shown = previews.Preview(refusal=refusal)
    else:
        shown = previews.preview(viewer, draft.text, draft.phase)
    problem = as_json(shown.refusal) if shown.refusal else {}
    return JsonResponse({"html": shown.html, "effect": shown.effect} | problem)
