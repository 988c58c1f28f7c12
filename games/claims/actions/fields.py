"""A claim as it is sent, and as the API gives it back."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

_THOUSANDTHS = 'In thousandths, as on the scoreboard. 0.5 is "<0.1%", and 999.5 is ">99.9%".'


class ClaimedAnswer(BaseModel):
    targets: list[int] = Field(description="Seats: one, two lovers, or none for nobody.")
    result: Literal["town", "mafia"] | None = Field(None, description="Of an investigation.")


class ClaimedOdds(BaseModel):
    mafia: int | float = Field(description=_THOUSANDTHS)
    dead: int | float = Field(description=_THOUSANDTHS)


Nights = Annotated[
    list[dict[str, ClaimedAnswer]],
    Field(description="Each night that has ended, from Night 0: an answer for each question."),
]


class ClaimFields(BaseModel):
    nights: Nights
    odds: ClaimedOdds | None = Field(None, description="On the morning after the last of them.")
