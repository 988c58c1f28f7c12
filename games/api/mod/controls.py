"""The dashboard's controls, under the same names and with the same fields."""

from typing import Annotated, Any

from django.http import HttpRequest
from pydantic import Field, create_model

from games.actions.door import AnyAction
from games.actions.mod import opening
from games.api.offering import Done, offer
from games.api.routes import Router
from games.api.writers import mod_writer
from games.controls import CONTROLS
from games.reads.visibility import Viewer

router = Router(tags=["Modding"])

Stamp = Annotated[str, Field(description="The `seen` of the dashboard that you are acting on.")]


def _control(name: str, action: AnyAction, summary: str) -> None:
    def use(request: HttpRequest, code: str, asked: Any) -> Done:
        mod = mod_writer(request, code)
        # Not validated again, as the body has been through the action's own fields.
        fields = action.fields.model_construct(**asked.model_dump(exclude={"seen"}))
        update, _ = action.perform(mod.game.pk, mod.user, fields, asked.seen)
        return Done(cursors=Viewer(update, mod.user).cursors)

    use.__annotations__["asked"] = create_model(
        f"{action.fields.__name__}Control", __base__=action.fields, seen=(Stamp, ...)
    )
    router.post(
        f"/games/{{slug:code}}/dashboard/{name}",
        summary=summary,
        description=action.carry_out.__doc__,
        operation_id=f"mod-{name}",
        url_name=f"mod-{name}",
    )(use)


for name, (action, summary) in CONTROLS.items():
    _control(name, action, summary)

# The dashboard leads to this on a page of its own, where it carries no stamp.
offer(router, "dashboard/edit-opening", opening.edit_opening, "Edit the opening post", mod_writer)
