"""How a route is declared."""

from collections.abc import Callable
from typing import Any, get_type_hints

import ninja
from ninja.constants import NOT_SET
from ninja.types import TCallable

from games.api.access import WITH_OR_WITHOUT_A_TOKEN
from games.api.errors import ERRORS


class Router(ninja.Router):
    def add_api_operation(
        self, path: str, methods: list[str], view_func: Callable[..., Any], **options: Any
    ) -> None:
        """A route answers with what its function is declared to return, or with an error."""
        if options.get("response", NOT_SET) is NOT_SET:
            options["response"] = {200: get_type_hints(view_func)["return"], **ERRORS}
        super().add_api_operation(path, methods, view_func, **options)

    def get_for_anyone(self, path: str, **options: Any) -> Callable[[TCallable], TCallable]:
        return self.get(path, auth=WITH_OR_WITHOUT_A_TOKEN, **options)
