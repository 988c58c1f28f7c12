"""What every variant offers, so that callers never ask which game is being played.

A variant subclasses each of the four parts, and overrides only what differs.
"""

from typing import Any, Protocol

from engine.contract.bots import Bots
from engine.contract.data import (
    OUT,
    Audience,
    BotVote,
    Choice,
    Choices,
    Ending,
    FormWords,
    M,
    News,
    NewsKind,
    Out,
    Outcome,
    Preset,
    Question,
    QuestionWords,
    S,
    SeatView,
    Turn,
)
from engine.contract.records import Records
from engine.contract.review import Review, Reviewed, ReviewStep, SeatOdds
from engine.contract.rules import CastRole, Rules


class Variant(Rules[S, M], Bots[M], Records[S, M], Review[S, M, Any], Protocol[S, M]):
    """The four parts in one object."""
