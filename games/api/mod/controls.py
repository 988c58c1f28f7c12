"""The dashboard's controls, under the same names and with the same fields."""

from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Router
from pydantic import Field, create_model

from games.actions.door import AnyAction
from games.actions.mod import clock, opening, override, players, team, thread
from games.api.access import mod_for
from games.api.errors import ERRORS
from games.api.offering import Done, offer
from games.desk.actions import seat_links
from games.reads.visibility import Viewer

router = Router(tags=["Modding"])

Stamp = Annotated[str, Field(description="The `seen` of the dashboard that you are acting on.")]


def _control(name: str, action: AnyAction, summary: str) -> None:
    def use(request: HttpRequest, code: str, asked: Any) -> Done:
        viewer = mod_for(request, code)
        assert viewer.user is not None
        # Not validated again, as the body has been through the action's own fields.
        fields = action.fields.model_construct(**asked.model_dump(exclude={"seen"}))
        update, _ = action.perform(viewer.loaded.game.pk, viewer.user, fields, asked.seen)
        return Done(cursors=Viewer(update, viewer.user).cursors)

    use.__annotations__["asked"] = create_model(
        f"{action.fields.__name__}Control", __base__=action.fields, seen=(Stamp, ...)
    )
    router.post(
        f"/games/{{slug:code}}/dashboard/{name}",
        response={200: Done, **ERRORS},
        summary=summary,
        description=action.carry_out.__doc__,
        operation_id=f"mod-{name}",
        url_name=f"mod-{name}",
    )(use)


_control("override", override.override_vote, "Set, move or clear a player's vote")
_control("open-seat", players.open_seat, "Open a seat for a replacement")
_control("keep-player", players.keep_player, "Close an open seat, and keep its player")
_control("invite", players.invite_to_seat, "Make a link to an open seat")
_control("replace", players.fill_seat, "Fill an open seat")
_control("replace-name", players.replace_name, "Replace a player in a game that you run")
_control("rename", players.rename, "Correct a player's name in a game that you run")
_control("links-on", seat_links.turn_links_on, "Give each seat a private link")
_control("links-off", seat_links.turn_links_off, "End every seat link")
_control("replace-link", seat_links.replace_link, "Replace one seat's link")
_control("modkill", players.order_modkill, "Modkill a player")
_control("prod", players.prod, "Prod a player")
_control("warn", players.warn, "Warn a player. A second warning costs them their seat.")
_control("pause", clock.pause_game, "Pause the game")
_control("resume", clock.resume_game, "Resume the game")
_control("deadline", clock.move_deadline, "Move the deadline")
_control("death-scene", clock.post_death_scene, "Write the death scene, which ends twilight")
_control("abandon", clock.abandon, "End the game with no winner")
_control("post", thread.post_in_blue, "Write in blue")
_control("pin", thread.pin, "Pin a post, or with none, unpin")
_control("hide", thread.hide, "Hide a post")
_control("unhide", thread.unhide, "Show a hidden post again")
_control("message", thread.write_to_seat, "Write privately to a seat")
_control("answer", thread.answer, "Answer or close a question in the inbox")
_control("invite-mod", team.invite_mod, "Make a link for a co-mod or a backup mod")
_control("revoke-links", team.revoke_links, "End every invitation and seat link")
_control("hand-over", team.hand_game_over, "Make another mod the lead")
_control("take-over", team.take_over, "As the backup, take over from a quiet lead")
_control("dismiss", team.dismiss, "Dismiss a mod")
_control("step-down", team.step_down, "Stop being a mod of this game")

# The dashboard leads to this on a page of its own, where it carries no stamp.
offer(router, "dashboard/edit-opening", opening.edit_opening, "Edit the opening post", mod_for)
