"""The account page's tokens for the API."""

from typing import Annotated, Any, cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST
from pydantic import BaseModel, StringConstraints, ValidationError

from games import limits
from games.accounts import tokens
from games.models import ApiToken, Game, User
from games.reads.game_lists import games_of
from games.refusals import Code, Refusal
from games.views.fields import read

# A new secret rides to its one showing in a cookie, as a session would put it in the database.
_COOKIE = "qm_new_token"
_COOKIE_SECONDS = 600


class _Wanted(BaseModel):
    label: Annotated[
        str, StringConstraints(strip_whitespace=True, max_length=60, pattern=r"^\P{Cc}+$")
    ]
    purpose: ApiToken.Purpose
    game: str = ""


@require_POST
@login_required
def make(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    try:
        wanted = read(_Wanted, request.POST)
    except ValidationError:
        problem = gettext("A token needs a name of 1 to 60 characters, and says what it is for.")
        raise Refusal(Code.INVALID, problem) from None
    game = None
    if wanted.game:
        game = next((game for game in _games(user) if game.code == wanted.game), None)
        if game is None:
            raise Refusal(Code.NOT_FOUND, gettext("That game is over, or you are no longer in it."))
        tokens.check_purpose(user, wanted.purpose, game)
    return shown_once(tokens.issue_token(user, wanted.label, wanted.purpose, game))


def shown_once(secret: str) -> HttpResponse:
    response = redirect(reverse("account") + "#tokens")
    response.set_cookie(
        _COOKIE,
        secret,
        max_age=_COOKIE_SECONDS,
        path=reverse("account"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@require_POST
@login_required
def revoke(request: HttpRequest, handle: str) -> HttpResponse:
    user = cast(User, request.user)
    limits.CHANGES.spend(user.pk)
    named = [token.pk for token in user.api_tokens.all() if token.handle == handle]
    tokens.revoke(user.api_tokens.filter(pk__in=named))
    messages.success(request, gettext("That token no longer works."))
    return redirect("account")


def revoke_all(request: HttpRequest, user: User) -> None:
    """With a password or a private link: whoever knew the old one could have made a token."""
    if tokens.revoke(user.api_tokens.all()):
        messages.success(
            request, gettext("Your API tokens are revoked too. Make new ones if you need any.")
        )


def panel(request: HttpRequest, user: User) -> dict[str, Any]:
    secret = request.COOKIES.get(_COOKIE, "")
    made = tokens.token_with(secret) if secret else None
    return {
        "all": list(
            user.api_tokens.select_related("game", "bridge__group").order_by("-created_at", "-pk")
        ),
        "games": _games(user),
        "made": made if made and made.user == user else None,
        "secret": secret,
    }


def forget_the_secret(request: HttpRequest, page: HttpResponse) -> HttpResponse:
    if _COOKIE in request.COOKIES:
        page.delete_cookie(_COOKIE, path=reverse("account"))
    return page


def _games(user: User) -> list[Game]:
    return [listed.game for listed in games_of(user) if not listed.game.is_over]
