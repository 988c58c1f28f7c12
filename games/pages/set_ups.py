"""What the create page starts from: a named set-up, or one of the host's earlier games."""

from dataclasses import dataclass, field
from datetime import time
from typing import Any

from django.db.models import QuerySet
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy

from engine.variants import AnyVariant
from games.models import Game, User
from games.models.games import of_a_kind
from games.paces import CLASSIC, DAILY


@dataclass(frozen=True)
class NamedSetUp:
    title: Promise
    about: Promise
    sign: str
    answers: dict[str, Any] = field(default_factory=dict)

    def answers_for(self, variant: AnyVariant) -> dict[str, Any]:
        return self.answers if variant.has_sides else self.answers | {"has_graveyard": False}


SET_UPS = {
    "forum": NamedSetUp(
        gettext_lazy("A forum game"),
        gettext_lazy("Public. Days of 48 hours that end at 8 pm."),
        "messages-square",
        {
            "pace": DAILY.key,
            "deadline_hour": time(20),
            "access": "public",
            "auto_unvote": True,
            "has_graveyard": True,
        },
    ),
    "classic": NamedSetUp(
        gettext_lazy("The classic game"),
        gettext_lazy("Twelve players, days of 3 weeks."),
        "hourglass",
        {"pace": CLASSIC.key},
    ),
}


def earlier_games(user: User) -> QuerySet[Game]:
    kept = Game.objects.filter(of_a_kind(lambda kind: kind.is_kept and kind.has_size))
    return kept.filter(host=user).order_by("-created_at")
