"""The count, and a seat's form."""

from typing import Self

from pydantic import BaseModel, Field

from games.models import Submission


class WagonVote(BaseModel):
    voter: int
    post: int


class WagonView(BaseModel):
    candidate: int = Field(description="A seat, or -1 for nobody out.")
    needed: int | None = Field(description="Further votes to the hammer, if there is one.")
    votes: list[WagonVote]


class CountView(BaseModel):
    is_final: bool
    chosen: int | None
    living: int
    majority: int
    at_deadline: int = Field(description="The votes that are enough at the deadline.")
    not_voting: list[int]
    wagons: list[WagonView] = Field(description="The leader first.")


class Progress(BaseModel):
    done: int = Field(description="How many have confirmed, voted or locked in.")
    of: int
    awaited: list[int] | None = Field(description="Null where that is a secret.")
    points: list[tuple[int, int | None]] = Field(description="From and to. Null is a pass.")


class QuestionView(BaseModel):
    key: str
    label: str
    help: str
    blank: str = Field(description="What leaving it out means.")
    options: list[int] = Field(description="The seats that may be named.")
    warnings: dict[str, str] = Field(description="By seat.")
    is_exclusive: bool = Field(description="No two such questions may have the same answer.")
    standing: int | None = Field(description="An earlier answer, which holds if none is given.")


class FormView(BaseModel):
    phase: int
    questions: list[QuestionView]
    choice: dict[str, int] = Field(description="The answers so far.")
    locked: bool

    @classmethod
    def of(cls, submission: Submission) -> Self:
        standing = submission.standing
        questions = [
            QuestionView(
                **asked,
                is_exclusive=asked["key"] in submission.exclusive_keys,
                standing=standing.get(asked["key"]),
            )
            for asked in submission.form
        ]
        return cls(
            phase=submission.phase.index,
            questions=questions,
            choice=submission.choices,
            locked=submission.locked,
        )
