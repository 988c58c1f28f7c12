"""Who is calling, and what their token lets them see. Cookies count for nothing here."""

from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer

from games.accounts.tokens import token_with
from games.models import ApiToken, Game
from games.reads.visibility import INVITED, Viewer, viewer_of
from games.refusals import Code, Forbidden


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> ApiToken | None:
        return token_with(token.strip())


def _spectator(request: HttpRequest) -> bool:
    """A token that doesn't work is an error, and never quietly a spectator."""
    return "Authorization" not in request.headers


WITH_OR_WITHOUT_A_TOKEN = [Bearer(), _spectator]


def token_of(request: HttpRequest) -> ApiToken | None:
    token = getattr(request, "auth", None)
    return token if isinstance(token, ApiToken) else None


def token_for(request: HttpRequest, purpose: str) -> ApiToken:
    token = token_of(request)
    if token is None:
        raise AuthenticationError
    if token.purpose != purpose:
        wanted = ApiToken.Purpose(purpose).label.lower()
        raise Forbidden(Code.WRONG_TOKEN, f"This needs a token for {wanted}.")
    return token


def viewer_for(request: HttpRequest, code: str, invite_key: str = "") -> Viewer:
    """A token for playing never has a mod's sight, nor one for modding a seat's."""
    token = token_of(request)
    session = SessionBase()  # never stored: each request brings its own invitation
    session[INVITED] = [invite_key or invite_key_of(request)]
    viewer = viewer_of(code, token.user if token else AnonymousUser(), session)
    game_id = viewer.loaded.game.pk
    check_token_suits(request, game_id, is_mod=bool(viewer.mod), is_seated=bool(viewer.seat))
    return viewer


def invite_key_of(request: HttpRequest) -> str:
    return request.headers.get("Invite-Key") or request.GET.get("invite_key", "")


def check_token_suits(request: HttpRequest, game_id: int, *, is_mod: bool, is_seated: bool) -> None:
    token = token_of(request)
    if token and token.game_id not in (None, game_id):
        raise Forbidden(Code.WRONG_TOKEN, "This token is for another game.")
    if is_mod:
        token_for(request, ApiToken.Purpose.MOD)
    elif is_seated:
        token_for(request, ApiToken.Purpose.PLAY)


def mod_for(request: HttpRequest, code: str) -> Viewer:
    """As with the dashboard, anyone but a mod of the game finds nothing."""
    viewer = viewer_for(request, code)
    if viewer.mod is None:
        raise Http404
    return viewer


def games_open_to(token: ApiToken) -> QuerySet[Game]:
    """For lists. It leaves out those in which `viewer_for` would refuse the token."""
    games = Game.objects.filter(pk=token.game_id) if token.game_id else Game.objects.all()
    if token.purpose == ApiToken.Purpose.MOD:
        return games.exclude(pk__in=token.user.seats.values("game"))
    return games.exclude(pk__in=token.user.moderating.exclude(role="former").values("game"))
