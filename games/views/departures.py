"""A request that was on its way when its account was deleted is refused, and is no fault."""

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext

from games.api.access import caller_of
from games.callers import is_for_the_api
from games.models import User
from games.refusals import Code, Refusal
from games.views.access import View, is_scripted
from games.views.errors import as_json


class AccountGone:
    """It stands outside the request's transaction, whose commit finds the rows with no owner."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        return _refusal(request) if response.status_code == 500 and _is_gone(request) else response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _refusal(request) if _is_gone(request) else None


def _is_gone(request: HttpRequest) -> bool:
    """Asks only about someone whom the request has already loaded, by token or by session."""
    caller = caller_of(request)
    user = (caller.user or caller.token.user) if caller else getattr(request, "_cached_user", None)
    user_id = getattr(user, "pk", None)
    try:
        return user_id is not None and not User.objects.filter(pk=user_id).exists()
    except DatabaseError:  # in a broken transaction, whose 500 comes here again
        return False


def _refusal(request: HttpRequest) -> HttpResponse:
    refusal = Refusal(
        Code.ACCOUNT_GONE, gettext("This account has just been deleted, so nothing was done.")
    )
    if is_scripted(request) or is_for_the_api(request):
        return JsonResponse(as_json(refusal), status=refusal.status)
    # Without the request, whose user a page would ask about.
    page = render_to_string("refused.html", {"refusal": refusal})
    return HttpResponse(page, status=refusal.status)
