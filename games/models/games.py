"""A game, its record, and its secrets."""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy, ngettext, pgettext_lazy

from engine.contract import Preset
from engine.fields import Json
from engine.house_rules import HouseRule, RuleValue
from engine.variants import AnyVariant, variant_named
from games.kinds import KINDS, Kind, stored_as
from games.languages import Theme, Wording, still_offered
from games.models.keys import new_code, new_key
from games.models.users import User
from games.paces import LONGEST_PAUSE


class Game(models.Model):
    class Status(models.TextChoices):
        LOBBY = "lobby", gettext_lazy("Waiting for players")
        PLAYING = "playing", gettext_lazy("In play")
        ENDED = "ended", gettext_lazy("Finished")
        CANCELLED = "cancelled", gettext_lazy("Cancelled")
        ABANDONED = "abandoned", gettext_lazy("Abandoned")

    class Mode(models.TextChoices):
        OWN_DEVICES = "own_devices", gettext_lazy("On everyone's own device")
        ONE_DEVICE = "one_device", gettext_lazy("On one device, passed round")
        MOD_RUN = "mod_run", gettext_lazy("Run it myself")
        PARTY = "party", gettext_lazy("A party")

    class BotLevel(models.TextChoices):
        """The keys of `engine.policies.LEVELS`."""

        SHARP = "sharp", pgettext_lazy("bots' level", "Sharp")
        STEADY = "steady", pgettext_lazy("bots' level", "Steady")

    code = models.CharField(max_length=10, unique=True, default=new_code)
    title = models.CharField(max_length=80)
    # Whose name is in a title that the site made up, so that it can go with their account.
    named_after = models.ForeignKey("User", models.SET_NULL, null=True, related_name="+")
    host = models.ForeignKey("User", models.SET_NULL, null=True, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.LOBBY)

    mode = models.CharField(max_length=12, choices=Mode, default=Mode.OWN_DEVICES)
    variant_key = models.CharField(max_length=20)
    size = models.PositiveSmallIntegerField()
    options = models.JSONField(default=dict)
    house_rules = models.JSONField(default=dict)
    # Of what is written once for the whole table. Each reader's pages are in their own.
    language = models.CharField(max_length=20, default="en", db_default="en")
    theme = models.CharField(max_length=10, choices=Theme, default="mafia", db_default="mafia")

    pace = models.CharField(max_length=10)
    has_clocks = models.BooleanField(default=True)
    day_length = models.DurationField()
    night_length = models.DurationField()
    twilight_length = models.DurationField()
    # Both in daytime. Without them, activity is counted in whole days and nights.
    prod_after = models.DurationField(null=True)
    open_after = models.DurationField(null=True)

    # With an hour, days and nights end at that time of day in the game's zone.
    deadline_hour = models.TimeField(null=True)
    time_zone = models.CharField(max_length=64, default="UTC")
    # For each player and day.
    post_cap = models.PositiveSmallIntegerField(null=True)
    post_minimum = models.PositiveSmallIntegerField(null=True)
    is_anonymous = models.BooleanField(default=False)
    has_graveyard = models.BooleanField(default=False)
    has_board = models.BooleanField(default=True, db_default=True)  # if its variant has one
    bot_level = models.CharField(
        max_length=10, choices=BotLevel, default=BotLevel.SHARP, db_default=BotLevel.SHARP
    )
    starts_at = models.DateTimeField(null=True)
    sign_up_post = models.TextField(blank=True, default="")
    opening_post = models.TextField(blank=True, default="")  # until the start makes it post 1

    is_public = models.BooleanField(default=False)
    is_practice = models.BooleanField(default=False)
    accounts_only = models.BooleanField(default=False)
    invite_key = models.CharField(max_length=32, unique=True, default=new_key)
    removed = models.ManyToManyField(User, related_name="+")
    group = models.ForeignKey("Group", models.SET_NULL, null=True, related_name="games")
    # It was played before its table became the group, so being a member doesn't open it.
    predates_group = models.BooleanField(default=False, db_default=False)
    # "Play again" admits its table, members or not, until the next game's link or the group's is
    # replaced.
    leads_to_next = models.BooleanField(default=True, db_default=True)

    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)
    paused_at = models.DateTimeField(null=True)
    screen_seen_at = models.DateTimeField(null=True)  # kept up only until a party's lesson ends
    daytime_stopped_at = models.DateTimeField(null=True)  # silence counts only by day
    commitment = models.CharField(max_length=64, blank=True)
    result = models.CharField(max_length=20, blank=True)  # one of the variant's results
    ending_facts = models.JSONField(null=True)
    pinned_post = models.PositiveIntegerField(null=True)
    languages_in_use = models.JSONField(default=dict, db_default={})  # see actions/languages.py
    posts_today = models.PositiveIntegerField(default=0)  # by players, while the voting is open

    # The last number given out in each sequence.
    last_post = models.PositiveIntegerField(default=0)
    last_event = models.PositiveIntegerField(default=0)
    last_mod_event = models.PositiveIntegerField(default=0)

    # The earliest of the game's timers, and the sweep's claim on it.
    wake_at = models.DateTimeField(null=True, db_index=True)
    claimed_until = models.DateTimeField(null=True)
    failures = models.PositiveIntegerField(default=0)
    down_since = models.DateTimeField(null=True)  # an outage whose time is still to be given back
    # How far outages have moved the start time, or the end of the present pause.
    put_off_by = models.DurationField(default=timedelta(0))

    class Meta:
        indexes = [
            models.Index(fields=["status", "is_public", "-created_at"]),
            models.Index(fields=["group", "ended_at"]),
            models.Index(fields=["group"], condition=Q(predates_group=True), name="before_a_group"),
        ]
        constraints = [
            models.CheckConstraint(condition=Q(size__range=(4, 100)), name="game_size"),
            models.CheckConstraint(
                condition=Q(day_length__gt=timedelta(0), night_length__gt=timedelta(0)),
                name="phases_take_time",
            ),
            models.CheckConstraint(
                condition=Q(status="ended") | Q(ending_facts__isnull=True), name="no_ending_in_play"
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.code])

    @property
    def first_page(self) -> str:
        """Where whoever made the game goes next."""
        return reverse("run" if self.kind.has_desk else "game", args=[self.code])

    @property
    def pause_ends(self) -> datetime | None:
        return self.paused_at and self.paused_at + LONGEST_PAUSE + self.put_off_by

    @property
    def kind(self) -> Kind:
        return stored_as(self.mode, self.is_practice)

    @property
    def wording(self) -> Wording:
        return Wording(still_offered(self.language), self.theme)

    @property
    def may_change_language(self) -> bool:
        """Among aliases, the bots would give themselves away by all changing at once."""
        return self.in_lobby or (self.in_play and not self.is_anonymous)

    @property
    def variant(self) -> AnyVariant:
        return variant_named(self.variant_key)

    def role_title(self, role: str) -> str:
        if self.kind.is_plain:
            return self.variant.plain_role_title(role)
        return self.variant.role_title(role)

    @property
    def preset(self) -> Preset:
        return Preset(self.size, self.options, self.house_rules)

    @property
    def ending(self) -> Json | None:
        """The facts of the ending with their words."""
        if self.ending_facts is None:
            return None
        return {**self.variant.summary(self.ending_facts), "result": self.result}

    @property
    def set_up(self) -> str:
        if self.is_gathering:
            # Translators: it stands where "7 players, 2 mafia" would.
            return gettext("whoever comes")
        return ngettext("{count} player, {roles}", "{count} players, {roles}", self.size).format(
            count=self.size, roles=self.variant.describe(self.options)
        )

    @property
    def changed_house_rules(self) -> list[tuple[HouseRule, RuleValue]]:
        values = ((rule, self.house_rules.get(rule.key)) for rule in self.variant.house_rules)
        return [(rule, value) for rule, value in values if value not in (None, rule.default)]

    @property
    def has_hammer(self) -> bool:
        return self.variant.thresholds(self.size, self.house_rules).has_hammer

    @property
    def in_lobby(self) -> bool:
        return self.status == self.Status.LOBBY

    @property
    def is_gathering(self) -> bool:
        """Then `size` is the most that can come, and `options` has only what the host chose."""
        return not self.kind.has_size and not self.commitment

    @property
    def in_play(self) -> bool:
        return self.status == self.Status.PLAYING

    @property
    def hides_people(self) -> bool:
        """Whether it is a secret, for now, who is behind each alias."""
        return self.is_anonymous and self.in_play

    @property
    def is_over(self) -> bool:
        return not (self.in_lobby or self.in_play)


def of_a_kind(is_so: Callable[[Kind], bool]) -> Q:
    """Asks `game.kind` in a query."""
    stored = (Q(mode=kind.mode, is_practice=kind.is_practice) for kind in KINDS if is_so(kind))
    return Q(*stored, _connector=Q.OR)


class Secret(models.Model):
    """Kept apart from the game, so that no page loads it while the game is in play."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    seed = models.CharField(max_length=64)
    state = models.JSONField()  # a versioned cache of the moves
    moves = models.PositiveIntegerField(default=0)


class Move(models.Model):
    """One event of the record. It names players by seat number, so a replacement changes none."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    number = models.PositiveIntegerField()
    phase = models.ForeignKey("Phase", models.CASCADE, related_name="+")
    ends_phase = models.BooleanField()
    format = models.PositiveSmallIntegerField()
    event = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="moves_in_one_order"),
            models.UniqueConstraint(
                fields=["phase"], condition=Q(ends_phase=True), name="a_phase_ends_once"
            ),
        ]
