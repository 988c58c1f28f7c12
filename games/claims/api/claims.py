"""Reading, making and listing claims."""

from games.api.routes import Router

router = Router(tags=["Claims"])
