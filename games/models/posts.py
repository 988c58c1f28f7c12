"""The thread, and the numbered events that pages follow."""

from django.db import models
from django.db.models import Q

from engine.fields import Json
from engine.variants import AnyVariant
from games.models.rendered import RenderedText


class Post(RenderedText):
    class Kind(models.TextChoices):
        PLAYER = "player"
        BAH = "bah"
        SPECTATOR = "spectator"  # only once the game is over
        MOD = "mod"
        HOST = "host"  # the opening post of a host who is no mod
        ANNOUNCEMENT = "announcement"

    CLAIM = "claim"  # the one topic that a player's post may have

    game = models.ForeignKey("Game", models.CASCADE, related_name="posts")
    number = models.PositiveIntegerField()
    phase = models.ForeignKey("Phase", models.CASCADE, related_name="+")
    kind = models.CharField(max_length=12, choices=Kind)
    created_at = models.DateTimeField()

    seat = models.ForeignKey("Seat", models.CASCADE, null=True, related_name="posts")
    tenure = models.PositiveSmallIntegerField(default=0)
    user = models.ForeignKey("User", models.SET_NULL, null=True, related_name="posts")
    text = models.TextField(blank=True)
    counted = models.JSONField(default=list)  # where in the text the votes that counted start

    topic = models.CharField(max_length=40, blank=True)  # names an announcement's template
    data = models.JSONField(default=dict)

    words = models.TextField(blank=True)  # what search looks through
    hidden_because = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["number"]
        indexes = [
            models.Index(fields=["seat", "number"]),
            models.Index(fields=["game", "topic", "number"]),
        ]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="posts_in_one_order"),
            models.CheckConstraint(
                condition=Q(kind__in=["player", "bah"], seat__isnull=False)
                | (~Q(kind__in=["player", "bah"]) & Q(seat__isnull=True)),
                name="players_post_from_a_seat",
            ),
            models.UniqueConstraint(fields=["seat"], condition=Q(kind="bah"), name="one_bah_each"),
        ]

    @property
    def marked_votes(self) -> list[int]:
        return list(self.counted)

    @property
    def is_opening(self) -> bool:
        """Whether it is the opening post, which is the one that can be edited."""
        return "edits" in self.data

    @property
    def is_claim(self) -> bool:
        return self.topic == self.CLAIM

    @property
    def is_quotable(self) -> bool:
        return self.kind != self.Kind.ANNOUNCEMENT and not self.hidden_because

    @property
    def is_official(self) -> bool:
        return self.kind in (self.Kind.MOD, self.Kind.ANNOUNCEMENT)


class PostEdit(models.Model):
    """What a post said until an edit. Whoever can read the post can read this."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="edits")
    old_text = models.TextField()
    created_at = models.DateTimeField()

    class Meta:
        ordering = ["id"]


class Spelling(models.Model):
    """Whom one writer means by a name that isn't clear. Nobody else sees it."""

    class State(models.TextChoices):
        OFFERED = "offered"
        TAKEN = "taken"  # in a draft
        KEPT = "kept"  # the vote was posted

    game = models.ForeignKey("Game", models.CASCADE, related_name="+")
    user = models.ForeignKey("User", models.CASCADE, related_name="spellings")
    letters = models.TextField()
    candidate = models.SmallIntegerField()  # a seat's number, or no lynch
    tenure = models.PositiveSmallIntegerField(default=0)  # whose name it was short for
    state = models.CharField(max_length=8, choices=State, default=State.OFFERED)

    # These are enough to know the mended draft again, so that no unsent text is stored.
    fix_length = models.PositiveIntegerField()
    fix_digest = models.CharField(max_length=64)

    class Meta:
        ordering = ["id"]


class Event(models.Model):
    """Numbered within its audience, so that a gap in the numbers gives nothing away."""

    class Audience(models.TextChoices):
        EVERYONE = "everyone"
        SEAT = "seat"
        MODS = "mods"

    game = models.ForeignKey("Game", models.CASCADE, related_name="+")
    audience = models.CharField(max_length=8, choices=Audience)
    seat = models.ForeignKey("Seat", models.CASCADE, null=True, related_name="+")
    number = models.PositiveIntegerField()
    phase = models.ForeignKey("Phase", models.CASCADE, null=True, related_name="+")
    kind = models.CharField(max_length=40)
    is_news = models.BooleanField(default=False)  # it belongs in a notebook
    data = models.JSONField(default=dict)

    class Meta:
        ordering = ["number"]
        indexes = [
            models.Index(fields=["seat", "number"], condition=Q(is_news=True), name="notebooks"),
            models.Index(fields=["game", "audience", "number"]),
            models.Index(fields=["game", "number"], condition=Q(kind="refresh"), name="refreshes"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(audience="seat", seat__isnull=False)
                | (~Q(audience="seat") & Q(seat__isnull=True)),
                name="private_events_have_a_seat",
            ),
            models.UniqueConstraint(fields=["seat", "number"], name="seat_events_in_one_order"),
            models.UniqueConstraint(
                fields=["game", "audience", "number"],
                condition=Q(seat__isnull=True),
                name="shared_events_in_one_order",
            ),
        ]

    def worded_news(self, variant: AnyVariant) -> Json:
        """The data of a piece of news, with the words for the keys that it holds."""
        data = dict(variant.with_titles(self.data))
        if self.kind == "choices":
            words = variant.question_words
            data["made"] = [each | {"label": words[each["key"]].label} for each in data["made"]]
        return data
