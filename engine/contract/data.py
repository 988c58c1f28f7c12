"""What passes between a variant and its callers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NotRequired, TypedDict, TypeVar, cast

from engine.fields import Json
from engine.phases import phase_title
from engine.words import Worded, gettext_lazy

S = TypeVar("S")
M = TypeVar("M")
D = TypeVar("D", bound=Mapping[str, object])

Audience = Literal["everyone", "mods"] | int
"""A number is the one seat that is told."""

Choices = Mapping[str, int]
"""One seat's answers to its form: a seat for each key that it filled in."""


@dataclass(frozen=True)
class Preset:
    """A set-up. `options` are the variant's own, and `record_keys` puts them in a record."""

    size: int
    options: Json = field(default_factory=dict)
    house_rules: Json = field(default_factory=dict)


@dataclass(frozen=True)
class News:
    """Something that an audience is told. `data` is JSON, with keys and numbers and no words.

    Build and read it through a `NewsKind`, which gives the data a type.
    """

    audience: Audience
    kind: str
    data: Json


@dataclass(frozen=True)
class Turn:
    """The phase that a state is waiting for. A day has votes, and the others have forms."""

    kind: Literal["setup", "day", "night"]
    number: int
    thread_open: bool
    has_twilight: bool = False
    lot_due: bool = False
    has_vote: bool = True  # a day without one is only last words, and then the lot
    choices_public: bool = False  # and final as soon as they are made

    @property
    def title(self) -> str:
        return phase_title({"kind": self.kind, "number": self.number})


class Question(TypedDict):
    """One question on a seat's form, as it is stored. The answer is a seat, or nothing."""

    key: str
    options: list[int]
    # The night on which an option was last chosen, where that matters. Keyed as warnings are.
    repeats: dict[str, int]
    standing: NotRequired[int]  # an earlier answer, which holds unless another is given
    barred: NotRequired[list[int]]  # left out of the options because of an earlier answer


@dataclass(frozen=True, eq=False)
class QuestionWords(Worded):
    label: str
    help: str
    blank: str
    repeat: str = ""  # "{night}" stands for the night
    # What people type before a name to answer it. Questions that share one take a list of names.
    verbs: tuple[str, ...] = ()
    left_to_chance: bool = False  # a draw answers it, if nobody does
    is_optional: bool = False  # nobody is waited for over it
    has_effect: bool = True  # or else it is only for show
    group: str = ""  # a heading shared by questions that are answered together

    def put_to(self, question: Question) -> "Choice":
        repeats = question["repeats"]
        return Choice(
            key=question["key"],
            label=self.label,
            help=self.help,
            blank=self.blank,
            options=question["options"],
            warnings={seat: self.repeat.format(night=night) for seat, night in repeats.items()},
        )


@dataclass(frozen=True, eq=False)
class FormWords(Worded):
    """What a page says around a phase's questions."""

    heading: str = gettext_lazy("Your night")
    button: str = gettext_lazy("Lock in")
    on_repeat: str = ""
    offers_to_fill: bool = False


class Choice(TypedDict):
    """A question with its words."""

    key: str
    label: str
    help: str
    blank: str
    options: list[int]
    warnings: dict[str, str]  # keyed by seat number, as text, to survive JSON


@dataclass(frozen=True)
class Outcome(Generic[S, M]):
    state: S
    move: M  # with everything that was drawn filled in


@dataclass(frozen=True)
class Ending:
    result: str  # the side that won, or "draw" for a tie
    winners: frozenset[int]
    summary: Mapping[str, Any]  # public from now on
    facts: Mapping[str, Any] = field(default_factory=dict)  # the summary as keys and numbers


@dataclass(frozen=True)
class SeatView:
    """All that a seat knows: what it has been told, and what is public."""

    seat: int
    living: Sequence[int]
    news: Sequence[News]
    people: Sequence[int] = ()  # the seats that aren't bots
    flipped: Mapping[int, str] = field(default_factory=dict)  # the roles of those who are out
    house_rules: Json = field(default_factory=dict)

    def latest(self, kind: str) -> Json | None:
        return next((item.data for item in reversed(self.news) if item.kind == kind), None)


@dataclass(frozen=True)
class BotVote:
    candidate: int
    line: str  # "{name}" stands for the candidate
    reason: str = "follow"  # a key for why, such as "cannot_fit"


@dataclass(frozen=True)
class NewsKind(Generic[D]):
    """A kind of news and the type of its data, so that its writers and readers must agree."""

    key: str

    def to(self, audience: Audience, data: D) -> News:
        return News(audience, self.key, dict(data))

    def read(self, news: News) -> D | None:
        return cast(D, news.data) if news.kind == self.key else None

    def heard(self, view: SeatView) -> list[D]:
        return [cast(D, news.data) for news in view.news if news.kind == self.key]

    def latest(self, view: SeatView) -> D | None:
        return cast("D | None", view.latest(self.key))


class Out(TypedDict):
    role_key: str
    lynched: bool


OUT = NewsKind[Out]("out")
"""It means the same in every variant: the seat that is told has flipped."""
