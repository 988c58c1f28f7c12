"""The one door for what a person asks of a game, from a page, a program or the admin site.

An action's parameters, after the update and the user, are the fields of its request.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from django.utils.translation import gettext
from pydantic import BaseModel, create_model

from games import limits
from games.actions import rights
from games.actions.fields import SeatNumber
from games.actions.mod.staleness import check_fresh
from games.actions.update import GameUpdate, updating
from games.languages import in_theme
from games.locks import transactions
from games.models import Seat, User
from games.models.audit import Act
from games.refusals import Code, Refusal

P = ParamSpec("P")
R = TypeVar("R")


@dataclass
class Action(Generic[P, R]):
    carry_out: Callable[Concatenate[GameUpdate, User, P], R]
    right: rights.Right
    limit: limits.Limit
    logged_as: Act | None = None
    # For what must be kept in spite of a refusal, which undoes the transaction.
    after_refusal: Callable[[int, User, Any, Refusal], None] | None = None

    def __call__(self, update: GameUpdate, user: User, *args: P.args, **kwargs: P.kwargs) -> R:
        """As a step of another action, which has passed the door itself."""
        return self.carry_out(update, user, *args, **kwargs)

    @cached_property
    def fields(self) -> type[BaseModel]:
        fields: dict[str, Any] = {
            name: (
                SeatNumber if parameter.annotation is Seat else parameter.annotation,
                ... if parameter.default is parameter.empty else parameter.default,
            )
            for name, parameter in self._parameters.items()
        }
        return create_model(self.carry_out.__name__.title().replace("_", ""), **fields)

    def perform(
        self,
        game_id: int,
        user: User,
        asked: BaseModel,
        seen: str | None = None,
        then: Callable[[GameUpdate], None] | None = None,
    ) -> tuple[GameUpdate, R]:
        """`seen` is the version of the dashboard that the request came from, if any.

        `then` is a last step of the same update.
        """

        def attempt() -> tuple[GameUpdate, R]:
            # `write` has a savepoint.
            with updating(game_id, savepoint=False) as update, in_theme(update.game.theme):
                self.right(update, user)
                values = self._with_seats(update, dict(asked))
                if seen is not None and self.logged_as:
                    check_fresh(update, user, seen, self.logged_as, values.get("seat"))
                carry_out: Callable[..., R] = self.carry_out
                result = carry_out(update, user, **values)
                if then:
                    then(update)
                return update, result

        self.limit.spend(user.pk)  # first, as the rollback would forget a refused try
        try:
            return transactions.write(attempt)
        except Refusal as refusal:
            if self.after_refusal:
                with transactions.apart():
                    self.after_refusal(game_id, user, asked, refusal)
            raise

    @cached_property
    def _parameters(self) -> dict[str, inspect.Parameter]:
        return dict(list(inspect.signature(self.carry_out).parameters.items())[2:])

    def _with_seats(self, update: GameUpdate, values: dict[str, Any]) -> dict[str, Any]:
        """A request gives a seat's number, and the action gets the seat."""
        for name, parameter in self._parameters.items():
            if parameter.annotation is Seat:
                if values[name] not in update.seats:
                    raise Refusal(Code.NOT_FOUND, gettext("There is no such seat."))
                values[name] = update.seats[values[name]]
        return values


AnyAction = Action[..., Any]


@dataclass(frozen=True)
class action:
    """Marks a function as an action."""

    right: rights.Right
    limit: limits.Limit = limits.CHANGES
    logged_as: Act | None = None
    after_refusal: Callable[[int, User, Any, Refusal], None] | None = None

    def __call__(self, carry_out: Callable[Concatenate[GameUpdate, User, P], R]) -> Action[P, R]:
        return Action(carry_out, self.right, self.limit, self.logged_as, self.after_refusal)


def mod_action(logged_as: Act) -> action:
    return action(rights.mod, limits.CONTROLS, logged_as)
