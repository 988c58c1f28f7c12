"""Playing again, from a game's ending."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from games.groups.actions import again
from games.reads.loaded import LoadedGame
from games.reads.succession import has_a_place
from games.reads.visibility import remember_invitation
from games.refusals import Code, Refusal
from games.views.access import asker, done, viewer_for


@require_POST
def play_again(request: HttpRequest, code: str) -> HttpResponse:
    user = asker(request, code)
    viewer = viewer_for(request, code)
    cursors = viewer.cursors  # which loads the seats, and so comes before the lock
    onward = again.play_again(viewer.loaded.game.pk, user)
    game = onward.game
    there = LoadedGame(game)
    # Not `mod_role`, which would load a full table's seats under the lock.
    is_its_mod = any(mod.user_id == user.pk for mod in there.mods)
    if not (game.in_lobby or is_its_mod or has_a_place(there, user.pk)):
        raise Refusal(Code.NOT_IN_LOBBY, gettext("The next game has started without you."))
    if onward.is_invited:
        remember_invitation(request.session, game)
    page = game.first_page if is_its_mod else game.get_absolute_url()
    return done(request, page, go=True, cursors=cursors)
