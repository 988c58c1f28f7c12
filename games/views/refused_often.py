"""A refused write counts against a limit, though it never reached the action that has its own."""

from django.http import HttpRequest, HttpResponse, JsonResponse

from games import disk, limits
from games.accounts.tokens import token_with
from games.callers import address_of, is_for_the_api, outside_id_of
from games.models import OutsidePlayer
from games.refusals import OverLimit
from games.views.access import View, who_is_asking
from games.views.errors import as_json, refused

_BYTES_IN_A_USE = 20_000  # a large request costs more to refuse, and counts for more
_MOST_USES = 60  # but the first one is told its own fault


def limit_refusals(get_response: View) -> View:
    """Past the limit, a small request is still tried, as it may well be right."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            return get_response(request)
        uses = min(1 + _size(request) // _BYTES_IN_A_USE, _MOST_USES)
        try:
            if uses > 1:
                limits.REFUSALS.check(_asker(request))
            response = get_response(request)
            if 400 <= response.status_code < 429:
                with disk.if_there_is_room():
                    limits.REFUSALS.spend(_asker(request), uses)
        except OverLimit as refusal:
            if is_for_the_api(request):
                response = JsonResponse(as_json(refusal), status=refusal.status)
            else:
                response = refused(request, refusal, refusal.status)
            response["Retry-After"] = refusal.retry_after
        return response

    return middleware


def _size(request: HttpRequest) -> int:
    length = str(request.META.get("CONTENT_LENGTH", ""))
    return int(length) if length.isdecimal() else 0


def _asker(request: HttpRequest) -> object:
    if not is_for_the_api(request):
        return who_is_asking(request)
    token = token_with(request.headers.get("Authorization", "").partition(" ")[2].strip())
    if token is None:
        return address_of(request)
    outside_id = outside_id_of(request)
    if token.is_for_a_bridge and outside_id.isprintable():  # one player's faults are theirs alone
        players = OutsidePlayer.objects.filter(runner=token.user_id, outside_id=outside_id)
        return players.values_list("user", flat=True).first() or token.user_id
    return token.user_id
