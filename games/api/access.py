"""Who is calling, and what their token lets them see. Cookies count for nothing here."""

from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.utils.translation import gettext
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer

from games.accounts.tokens import token_with
from games.api.calling import Caller, caller_with
from games.languages import ENGLISH, take_theme, worded
from games.models import ApiToken, Bridge, Game, User
from games.reads.visibility import INVITED, Viewer, viewer_of
from games.refusals import Code, Forbidden, Refusal


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Caller | None:
        working = token_with(token.strip())
        return caller_with(working, request) if working else None


def _spectator(request: HttpRequest) -> bool:
    """A token that doesn't work is an error, and never quietly a spectator."""
    return "Authorization" not in request.headers


WITH_OR_WITHOUT_A_TOKEN = [Bearer(), _spectator]


def caller_of(request: HttpRequest) -> Caller | None:
    caller = getattr(request, "auth", None)
    return caller if isinstance(caller, Caller) else None


def token_of(request: HttpRequest) -> ApiToken | None:
    caller = caller_of(request)
    return caller.token if caller else None


def caller_for(request: HttpRequest, purpose: str) -> Caller:
    """A bridge plays too, though only for its own players."""
    caller = caller_of(request)
    if caller is None:
        raise AuthenticationError
    is_playing = caller.token.is_for_a_bridge and purpose == ApiToken.Purpose.PLAY
    if caller.token.purpose != purpose and not is_playing:
        with worded(ENGLISH):
            wanted = ApiToken.Purpose(purpose).label.lower()
        raise Forbidden(Code.WRONG_TOKEN, f"This needs a token for {wanted}.")
    return caller


def user_for(request: HttpRequest, purpose: str) -> User:
    return acting_user(caller_for(request, purpose))


def acting_user(caller: Caller) -> User:
    if caller.user is None:
        raise Refusal(
            Code.NOT_SEATED,
            gettext("You haven't joined yet, so you can only watch.")
            if caller.outside_id
            else "A bridge acts only for a player. Name them in the header Outside-Id.",
        )
    return caller.user


def bridge_for(request: HttpRequest) -> Bridge:
    """On a route of a group or of a game."""
    bridge = caller_for(request, ApiToken.Purpose.BRIDGE).bridge
    assert bridge is not None
    return bridge


def viewer_for(request: HttpRequest, code: str, invite_key: str = "") -> Viewer:
    """A token for playing never has a mod's sight, nor one for modding a seat's."""
    caller = caller_of(request)
    session = SessionBase()  # never stored: each request brings its own invitation
    session[INVITED] = [invite_key_of(request, invite_key)]
    viewer = viewer_of(code, (caller and caller.user) or AnonymousUser(), session)
    take_theme(viewer.loaded.game.theme)
    game_id = viewer.loaded.game.pk
    check_token_suits(request, game_id, is_mod=bool(viewer.mod), is_seated=bool(viewer.seat))
    return viewer


def invite_key_of(request: HttpRequest, given: str = "") -> str:
    caller = caller_of(request)
    if caller and caller.invite_key:
        return caller.invite_key
    return given or request.headers.get("Invite-Key") or request.GET.get("invite_key", "")


def check_token_suits(request: HttpRequest, game_id: int, *, is_mod: bool, is_seated: bool) -> None:
    token = token_of(request)
    if token and token.game_id not in (None, game_id):
        raise Forbidden(Code.WRONG_TOKEN, "This token is for another game.")
    if is_mod:
        caller_for(request, ApiToken.Purpose.MOD)
    elif is_seated:
        caller_for(request, ApiToken.Purpose.PLAY)


def mod_for(request: HttpRequest, code: str) -> Viewer:
    """As with the dashboard, anyone but a mod of the game finds nothing."""
    viewer = viewer_for(request, code)
    if viewer.mod is None:
        raise Http404
    return viewer


def games_open_to(token: ApiToken) -> QuerySet[Game]:
    """For lists. It leaves out those in which `viewer_for` would refuse the token."""
    if token.is_for_a_bridge:
        return Game.objects.none()  # it finds its games by their groups
    games = Game.objects.filter(pk=token.game_id) if token.game_id else Game.objects.all()
    if token.purpose == ApiToken.Purpose.MOD:
        return games.exclude(pk__in=token.user.seats.values("game"))
    return games.exclude(pk__in=token.user.moderating.exclude(role="former").values("game"))
