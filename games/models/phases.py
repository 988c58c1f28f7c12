"""Phases, and what players do in them."""

from functools import cached_property
from itertools import combinations

from django.db import models
from django.db.models import F, Q

from engine import RuleError
from engine.contract import Choice, Choices
from engine.phases import PhaseKey, phase_title
from engine.voting import Wagon


class Phase(models.Model):
    class Kind(models.TextChoices):
        WELCOME = "welcome"
        SETUP = "setup"
        DAY = "day"
        NIGHT = "night"

    class Stage(models.TextChoices):
        OPEN = "open"
        TWILIGHT = "twilight"
        RESOLVING = "resolving"
        CLOSED = "closed"

    game = models.ForeignKey("Game", models.CASCADE, related_name="phases")
    index = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
    number = models.PositiveIntegerField()
    thread_open = models.BooleanField(default=False)
    has_twilight = models.BooleanField(default=False)
    choices_public = models.BooleanField(default=False)
    lot_due = models.BooleanField(default=False)
    has_vote = models.BooleanField(default=True, db_default=True)  # or only last words, and the lot
    first_post = models.PositiveIntegerField()  # the first of the announcements that led to it

    stage = models.CharField(max_length=10, choices=Stage, default=Stage.OPEN)
    started_at = models.DateTimeField()
    deadline = models.DateTimeField()
    due_at = models.DateTimeField(null=True)  # when the present stage ends by itself
    remind_at = models.DateTimeField(null=True)
    chosen = models.SmallIntegerField(null=True)  # the day's candidate, once voting has ended
    scene = models.TextField(blank=True)  # the mod's words for the death scene
    # At the desk: each voter's candidate, until the mod ends the day.
    entered_votes = models.JSONField(default=dict, db_default={})

    class Meta:
        ordering = ["index"]
        constraints = [
            models.UniqueConstraint(fields=["game", "index"], name="phases_in_one_order"),
            models.UniqueConstraint(
                fields=["game"], condition=~Q(stage="closed"), name="one_phase_at_a_time"
            ),
            models.CheckConstraint(
                condition=~Q(stage="twilight") | Q(kind="day", chosen__isnull=False),
                name="twilight_has_a_candidate",
            ),
            models.CheckConstraint(
                condition=Q(deadline__gt=F("started_at")), name="deadline_after_start"
            ),
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def key(self) -> PhaseKey:
        """How stored data refers to it."""
        return {"kind": self.kind, "number": self.number}

    @property
    def title(self) -> str:
        return phase_title(self.key)

    @property
    def is_day(self) -> bool:
        return self.kind == self.Kind.DAY

    @property
    def is_welcome(self) -> bool:
        return self.kind == self.Kind.WELCOME

    @property
    def is_open(self) -> bool:
        return self.stage == self.Stage.OPEN

    @property
    def clock_waits(self) -> bool:
        """In a practice game, until the newcomer has acted. The deadline is set anew then."""
        return self.is_open and self.due_at is None

    @property
    def in_twilight(self) -> bool:
        return self.stage == self.Stage.TWILIGHT


class Submission(models.Model):
    """A seat's form for one phase, and its answers so far."""

    phase = models.ForeignKey(Phase, models.CASCADE, related_name="submissions")
    seat = models.ForeignKey("Seat", models.CASCADE, related_name="submissions")
    questions = models.JSONField()  # a list of the contract's Question
    choices = models.JSONField(default=dict)
    # What “Fill the rest at random” gave, even if it has been changed since.
    drawn = models.JSONField(default=dict, db_default={})
    # The questions that its player answered with nobody, as against not yet.
    declined = models.JSONField(default=list, db_default=[])
    locked = models.BooleanField(default=False)
    # Null unless a mod entered the answers. Then, the questions that were left blank on purpose.
    passed = models.JSONField(null=True)
    # When the answers were given, in milliseconds. It orders saves that overtake each other.
    revision = models.PositiveBigIntegerField(default=0, db_default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["phase", "seat"], name="one_form_each")]

    def note_drawn(self, given: Choices, filled: Choices) -> None:
        self.drawn |= {key: seat for key, seat in filled.items() if key not in given}

    @property
    def form(self) -> list[Choice]:
        """The questions with their words."""
        variant = self.phase.game.variant
        return [variant.worded(question) for question in self.questions]

    @property
    def standing(self) -> dict[str, int]:
        """The earlier answers that hold, unless others are given."""
        return {each["key"]: each["standing"] for each in self.questions if "standing" in each}

    @property
    def lone_keys(self) -> set[str]:
        """The answers that count for nothing, as one that goes with them is missing."""
        words = self.phase.game.variant.question_words
        unanswered = {each["key"] for each in self.questions} - self.choices.keys()
        unfinished = {words[key].group for key in unanswered if words[key].group}
        return {key for key in self.choices if words[key].group in unfinished}

    @cached_property
    def exclusive_keys(self) -> set[str]:
        """The questions that the rules don't allow to share an answer."""
        keys: set[str] = set()
        form = self.form
        for one, other in combinations(form, 2):
            pair = (one["key"], other["key"])
            shared = set(one["options"]) & set(other["options"])
            try:
                choices = dict.fromkeys(pair, min(shared)) if shared else {}
                self.phase.game.variant.check_choices(form, choices, final=False)
            except RuleError:
                keys.update(pair)
        return keys


class Vote(models.Model):
    """A change of vote, with the count that it left, so that no count needs the ones before."""

    phase = models.ForeignKey(Phase, models.CASCADE, related_name="votes")
    post = models.OneToOneField("Post", models.CASCADE, related_name="vote")
    voter = models.ForeignKey("Seat", models.CASCADE, related_name="+")
    candidate = models.SmallIntegerField(null=True)  # a seat's number or NO_LYNCH; null unvotes
    tally = models.JSONField()  # [[candidate, [[voter, post], …]], …], the leader first

    class Meta:
        indexes = [models.Index(fields=["phase", "post"])]

    @property
    def wagons(self) -> list[Wagon]:
        return [Wagon(candidate, tuple(v for v, _ in votes)) for candidate, votes in self.tally]

    @property
    def posts(self) -> dict[int, int]:
        """For each voter, the number of the post that holds their vote."""
        return {voter: post for _, votes in self.tally for voter, post in votes}
