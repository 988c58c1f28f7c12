"""Who is asking, and how a form is answered."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeVar

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY, login
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from games.accounts import guests
from games.actions.door import AnyAction
from games.callers import address_of
from games.languages import take_theme
from games.models import User
from games.reads.permissions import NOT_SEATED
from games.reads.visibility import INVITED, Viewer, game_seated_in, viewer_of
from games.refusals import Code, Refusal
from games.views.fields import read

View = Callable[..., HttpResponse]
R = TypeVar("R")
Answer = TypeVar("Answer", bound=HttpResponseBase)


def is_scripted(request: HttpRequest) -> bool:
    """Whether the page's script sent this. Every form works without it too."""
    return request.headers.get("Accept") == "application/json"


def is_banned(request: HttpRequest) -> bool:
    """Django treats a banned person's session as a stranger's."""
    if request.user.is_authenticated or SESSION_KEY not in request.session:
        return False
    banned = User.objects.filter(is_active=False, erased_up_to=None)
    return banned.filter(pk=request.session[SESSION_KEY]).exists()


def who_is_asking(request: HttpRequest) -> object:
    """For a limit."""
    return request.user.pk or address_of(request)


def done(request: HttpRequest, page: str, go: bool = False, **more: Any) -> HttpResponse:
    """The script stays on its page and catches up, unless it must `go`."""
    return JsonResponse({"go": go and page} | more) if is_scripted(request) else redirect(page)


def viewer_for(request: HttpRequest, code: str) -> Viewer:
    return themed(viewer_of(code, request.user, request.session))


def themed(viewer: Viewer) -> Viewer:
    """The rest of the answer is in their game's theme."""
    take_theme(viewer.loaded.game.theme)
    return viewer


def game_page(view: Callable[..., Answer]) -> Callable[..., Answer]:
    """Turns a game's code into its viewer, or a 404."""

    @require_safe
    @wraps(view)
    def wrapped(request: HttpRequest, code: str, **kwargs: Any) -> Answer:
        return view(request, viewer_for(request, code), **kwargs)

    return wrapped


def asker(request: HttpRequest, code: str) -> User:
    if isinstance(request.user, User):
        return request.user
    if is_banned(request):
        raise Refusal(Code.ACCOUNT_GONE, gettext(guests.BANNED))
    viewer_for(request, code)  # a game that they can't see is a 404
    raise Refusal(Code.NOT_SEATED, NOT_SEATED)


def perform(request: HttpRequest, code: str, asked_for: AnyAction) -> tuple[Viewer, Any]:
    """Returns the game as its asker now sees it, and the action's result."""
    user = asker(request, code)
    # The action loads the game under its lock, so a player's isn't loaded here as well.
    game_id = game_seated_in(code, user) or viewer_for(request, code).loaded.game.pk
    asked = read(asked_for.fields, request.POST)
    update, result = asked_for.perform(game_id, user, asked)
    return themed(Viewer(update, user)), result


def action_view(usual: AnyAction, **by_button: AnyAction) -> View:
    """The view of a form on the game's page. A button with a name may ask for another action."""

    @require_POST
    def view(request: HttpRequest, code: str) -> HttpResponse:
        pressed = (other for button, other in by_button.items() if button in request.POST)
        viewer, _ = perform(request, code, next(pressed, usual))
        return done(request, viewer.loaded.game.get_absolute_url(), cursors=viewer.cursors)

    return view


def next_path(request: HttpRequest) -> str:
    path = request.POST.get("next") or request.GET.get("next", "")
    return path if path.startswith("/") and url_has_allowed_host_and_scheme(path, None) else "/"


def as_user_or_new_guest(request: HttpRequest, name: str, act: Callable[[User], R]) -> R:
    """A visitor is signed in as a guest, if what they came to do succeeds."""
    if isinstance(request.user, User):
        with guests.naming(request.user, name):
            return act(request.user)
    guest, result = guests.as_new_guest(name, address_of(request), act)
    sign_in(request, guest)
    return result


def sign_in(request: HttpRequest, user: User) -> None:
    with keeping_invitations(request):
        login(request, user, backend="django.contrib.auth.backends.ModelBackend")


@contextmanager
def keeping_invitations(request: HttpRequest) -> Iterator[None]:
    """Signing in over a guest empties the session, but it is the same person who was invited."""
    invitations = request.session.get(INVITED)
    yield
    if invitations:
        request.session[INVITED] = invitations


def stay_signed_in(request: HttpRequest, user: User) -> None:
    """After a guest's password has changed. The cookie stays, as a new one might never arrive."""
    request.session[HASH_SESSION_KEY] = user.get_session_auth_hash()
    request.session.save()
    request.session.modified = False  # saved again after the commit, it could undo a later change
