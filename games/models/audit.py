"""The log of what mods and hosts did. It holds keys and numbers, and is worded when shown."""

from datetime import datetime
from functools import cached_property
from typing import Any

from django.db import models

from engine.phases import phase_title
from games.models.causes import worded_reason
from games.models.games import Game
from games.models.moderation import Moderator
from games.models.seats import FormerPlayer, Seat
from games.models.users import User

Detail = dict[str, Any]
"""One side of a change, such as {"seat": 3, "tenure": 0} or {"prods": 2}. Empty for nothing."""

_STATES = {"no_vote": "no vote", "no_lynch": "Nobody out"}


class Act(models.TextChoices):
    OVERRIDE = "override", "Override vote"
    OPEN_SEAT = "open_seat", "Open seat"
    KEEP_PLAYER = "keep_player", "Close seat"
    INVITE = "invite", "Invite to seat"
    REPLACE = "replace", "Replace player"
    RENAME = "rename", "Rename"
    MODKILL = "modkill", "Modkill"
    PROD = "prod", "Prod"
    WARN = "warn", "Warn"
    PAUSE = "pause", "Pause"
    RESUME = "resume", "Resume"
    RESUME_BY_MAJORITY = "resume_by_majority", "Resumed by a majority of the players"
    RESUME_BY_TIMER = "resume_by_timer", "Resumed after a week's pause"
    MOVE_DEADLINE = "move_deadline", "Move deadline"
    DEATH_SCENE = "death_scene", "Death scene"
    ENTER_CHOICES = "enter_choices", "Enter choices"
    END_PHASE = "end_phase", "End phase"
    ABANDON = "abandon", "Abandon game"
    POST = "post", "Post"
    PIN = "pin", "Pin"
    HIDE = "hide", "Hide post"
    UNHIDE = "unhide", "Show post"
    MESSAGE = "message", "Private message"
    ANSWER = "answer", "Answer"
    CLOSE_MESSAGE = "close_message", "Close message"
    INVITE_MOD = "invite_mod", "Invite mod"
    GRAVEYARD_GUEST = "graveyard_guest", "Graveyard guest"
    REVOKE_LINKS = "revoke_links", "Revoke links"
    SEAT_LINKS = "seat_links", "Seat links"
    NEW_SEAT_LINK = "new_seat_link", "Replace seat link"
    APPOINT = "appoint", "Appoint mod"
    STEP_DOWN = "step_down", "Step down"
    DISMISS = "dismiss", "Dismiss mod"
    BANNED = "banned", "Mod banned from the site"
    ACCOUNT_DELETED = "account_deleted", "Mod's account deleted"


_BY_NO_MOD = (Act.RESUME_BY_MAJORITY, Act.RESUME_BY_TIMER, Act.BANNED, Act.ACCOUNT_DELETED)


class LogWording:
    """Words the details of one game's log, loading its names once."""

    def __init__(self, game: Game) -> None:
        self.game = game

    @cached_property
    def _holders(self) -> dict[tuple[int, int], str]:
        """Only mods read the log before the end, so it may say who is behind an alias."""
        former = FormerPlayer.objects.filter(seat__game=self.game)
        fields = ("tenure", "name", "real_name")
        rows = [
            *Seat.objects.filter(game=self.game).values_list("number", *fields),
            *former.values_list("seat__number", *fields),
        ]
        return {
            (seat, tenure): f"{name} ({real_name})" if real_name else name
            for seat, tenure, name, real_name in rows
        }

    @cached_property
    def _mods(self) -> dict[str, str]:
        return {user.code: str(user) for user in User.objects.filter(moderating__game=self.game)}

    def holder(self, seat: int, tenure: int) -> str:
        return self._holders[seat, tenure]

    def _answer(self, key: str, target: Detail) -> str:
        label = self.game.variant.question_words[key].label
        return f"{label}: {self.detail(target) or 'left blank'}"

    def detail(self, detail: Detail) -> str:
        match detail:
            case {"entered": answers}:
                return ", ".join(self._answer(key, to) for key, to in answers.items()) or "nothing"
            case {"ended": phase, "chosen": chosen}:
                return f"{phase_title(phase)}: {self.detail(chosen)}"
            case {"ended": phase}:
                return phase_title(phase)
            case {"seat": seat, "tenure": tenure}:
                return self.holder(seat, tenure)
            case {"user": code, "role": role}:
                name = self._mods.get(code, "a deleted account") if code else "someone"
                return f"{name} is {Moderator.Role(role).label}"
            case {"role": role}:
                return str(Moderator.Role(role).label)
            case {"grave_post": number, "hidden": hidden}:
                return f"graveyard post {number} {'hidden' if hidden else 'shown'}"
            case {"post": number, "hidden": hidden}:
                return f"post {number} {'hidden' if hidden else 'shown'}"
            case {"post": number}:
                return f"post {number}"
            case {"prods": number}:
                return f"{number} prod{'' if number == 1 else 's'}"
            case {"links": number}:
                return f"{number} link{'' if number == 1 else 's'}"
            case {"warnings": number}:
                return f"warning {number}" if number else "no warning"
            case {"time": time}:
                return f"{datetime.fromisoformat(time):%Y-%m-%d %H:%M} UTC"
            case {"state": state}:
                return _STATES.get(state, str(state))
            case {"text": text}:
                return str(text)
        return ""


class AuditEntry(models.Model):
    game = models.ForeignKey("Game", models.CASCADE, related_name="audit")
    number = models.PositiveIntegerField()
    user = models.ForeignKey("User", models.SET_NULL, null=True, related_name="+")
    act = models.CharField(max_length=40, choices=Act)
    seat = models.ForeignKey("Seat", models.SET_NULL, null=True, related_name="+")
    tenure = models.PositiveSmallIntegerField(default=0)  # who held the seat at the time
    reason = models.TextField(blank=True)  # as a person typed it
    cause = models.CharField(max_length=20, blank=True, default="", db_default="")  # or a Cause
    old = models.JSONField(default=dict)
    new = models.JSONField(default=dict)
    created_at = models.DateTimeField()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="audit_in_one_order")
        ]

    @property
    def action(self) -> str:
        return str(Act(self.act).label)

    @property
    def why(self) -> str:
        return worded_reason({"cause": self.cause, "reason": self.reason})

    @property
    def is_by_a_person(self) -> bool:
        return self.act not in _BY_NO_MOD
