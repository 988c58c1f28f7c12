"""Seats. Everything in a game points at one, so a replacement changes one row."""

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext, pgettext

from engine.lists import with_commas
from games.faces import Face, nth_face
from games.zones import date_in


class Seat(models.Model):
    class Opened(models.TextChoices):
        UNCONFIRMED = "unconfirmed", "never confirmed"
        SILENT = "silent", "has been silent"
        ASKED = "asked", "asked to be replaced"
        BY_MOD = "by_mod", "is being replaced"
        FORCED = "forced", "was removed"
        NO_DEVICE = "no_device", "has no phone to play on"

    class ApiUse(models.IntegerChoices):
        NONE = 0
        UNSEEN = 1  # only for what the table can't see, such as a night's form
        OPEN = 2

    # Every other field is its holder's own, and starts afresh for a newcomer.
    STAYS_WITH_THE_SEAT = (
        *("id", "game", "number", "tenure", "joined_at", "last_event"),
        *("name", "name_key", "face_key"),  # an alias stays, and any other name is written over
        *("out_since_post", "flipped_role", "is_modkilled", "modkill_ordered", "won"),
    )

    game = models.ForeignKey("Game", models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey("User", models.SET_NULL, null=True, related_name="seats")
    is_bot = models.BooleanField(default=False)
    api_use = models.PositiveSmallIntegerField(default=0, db_default=0)  # by its present holder
    # Its player has no account here. The mod acts for them, or they use another person's device.
    is_name_only = models.BooleanField(default=False)
    device_owner = models.ForeignKey(
        "User", models.SET_NULL, null=True, related_name="device_seats"
    )
    # On a shared device: the index of the last phase in which they have had their private turn.
    last_turn = models.PositiveIntegerField(default=0, db_default=0)
    name = models.CharField(max_length=30)
    name_key = models.TextField()
    # Set when `name` is an alias. Only mods may see it before the end.
    real_name = models.CharField(max_length=30, blank=True, default="", db_default="")
    face_key = models.CharField(max_length=20, blank=True, default="")
    tenure = models.PositiveSmallIntegerField(default=0)  # how many have held it before
    joined_at = models.DateTimeField(default=timezone.now)
    last_event = models.PositiveIntegerField(default=0)

    confirmed = models.BooleanField(default=False)
    out_since_post = models.PositiveIntegerField(null=True)
    flipped_role = models.CharField(max_length=40, blank=True)  # its key. It is public.
    is_modkilled = models.BooleanField(default=False)
    may_bah = models.BooleanField(default=False)
    modkill_ordered = models.BooleanField(default=False)
    won = models.BooleanField(null=True)
    bot_due_at = models.DateTimeField(null=True)

    last_post = models.PositiveIntegerField(null=True)
    last_post_at = models.DateTimeField(null=True)
    overdue_at = models.DateTimeField(null=True)  # the next prod, or the opening of the seat
    idle_phases = models.PositiveSmallIntegerField(default=0)
    prodded = models.BooleanField(default=False)  # and silent since
    prods = models.PositiveSmallIntegerField(default=0)
    warnings = models.PositiveSmallIntegerField(default=0)
    away_from = models.DateField(null=True)
    away_until = models.DateField(null=True)
    # The zone of those dates. Blank if the player's browser didn't say.
    away_zone = models.CharField(max_length=64, blank=True, default="", db_default="")
    away_in_public = models.BooleanField(default=False)
    wants_resume = models.BooleanField(default=False)
    opened = models.CharField(max_length=12, choices=Opened, blank=True)
    open_until = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_player_in_a_seat"),
            models.UniqueConstraint(fields=["game", "user"], name="one_seat_each"),
            models.UniqueConstraint(fields=["game", "name_key"], name="names_differ"),
            models.CheckConstraint(
                condition=Q(is_bot=False) | Q(user__isnull=True), name="a_bot_is_no_user"
            ),
            models.CheckConstraint(
                condition=Q(away_until__gte=F("away_from")), name="away_dates_in_order"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def begin_next_tenure(self) -> None:
        self.tenure += 1
        for field in self._meta.concrete_fields:
            if field.name not in self.STAYS_WITH_THE_SEAT:
                setattr(self, field.attname, field.get_default())

    @property
    def own_name(self) -> str:
        """What its player called themselves, alias or no alias."""
        return self.real_name or self.name

    @property
    def face(self) -> Face:
        """A seat from before there were faces has the one of its number."""
        return Face.from_key(self.face_key) if self.face_key else nth_face(self.number)

    @property
    def holder(self) -> dict[str, int]:
        """How stored data refers to whoever holds the seat now, without their name."""
        return {"seat": self.number, "tenure": self.tenure}

    @property
    def shows_api_use(self) -> bool:
        """To everyone. Behind an alias, the mark would point at whoever is known to have a bot."""
        if self.api_use == self.ApiUse.OPEN:
            return not self.game.hides_people
        return self.api_use == self.ApiUse.UNSEEN and self.game.is_over

    @property
    def is_out(self) -> bool:
        return self.out_since_post is not None

    @property
    def fate(self) -> str:
        """The public word on one who is out."""
        words = [self.game.role_title(self.flipped_role)] if self.flipped_role else []
        if self.is_modkilled and self.game.kind.is_passed_round:
            words.append(pgettext("of a player who has left the table", "left"))
        elif self.is_modkilled:
            words.append(gettext("modkilled"))
        return with_commas(words)

    @property
    def is_away_soon(self) -> bool:
        """Whether a leave of absence is still to end."""
        if self.away_until is None:
            return False
        return self.away_until >= date_in(self.away_zone or self.game.time_zone, timezone.now())

    @property
    def is_vacant(self) -> bool:
        return self.user_id is None and not (self.is_bot or self.is_name_only)


class FormerPlayer(models.Model):
    """Someone who has held a seat, and so has seen its secrets. Their name still means it."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="former_players")
    tenure = models.PositiveSmallIntegerField()
    user = models.ForeignKey("User", models.SET_NULL, null=True, related_name="former_seats")
    is_bot = models.BooleanField(default=False)
    name = models.CharField(max_length=30)
    real_name = models.CharField(max_length=30, blank=True, default="", db_default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "tenure"], name="one_at_a_time")]

    def __str__(self) -> str:
        return self.name
