"""The log of what mods and hosts did. It holds keys and numbers, and is worded when shown."""

from datetime import datetime
from functools import cached_property
from typing import Any

from django.db import models
from django.utils.translation import gettext, gettext_lazy, ngettext, pgettext, pgettext_lazy

from engine.lists import with_commas
from engine.phases import phase_title
from games.models.causes import worded_reason
from games.models.games import Game
from games.models.moderation import Moderator
from games.models.seats import FormerPlayer, Seat
from games.models.users import User

Detail = dict[str, Any]
"""One side of a change, such as {"seat": 3, "tenure": 0} or {"prods": 2}. Empty for nothing."""

_STATES = {
    "abandoned": pgettext_lazy("state in the log", "abandoned"),
    "admitted": pgettext_lazy("state in the log", "admitted"),
    "invited": pgettext_lazy("state in the log", "invited"),
    "living": pgettext_lazy("state in the log", "living"),
    "lobby": pgettext_lazy("state in the log", "lobby"),
    "modkilled": pgettext_lazy("state in the log", "modkilled"),
    "no_vote": pgettext_lazy("state in the log", "no vote"),
    "none": pgettext_lazy("state in the log", "none"),
    "off": pgettext_lazy("state in the log", "off"),
    "on": pgettext_lazy("state in the log", "on"),
    "open": pgettext_lazy("state in the log", "open"),
    "paused": pgettext_lazy("state in the log", "paused"),
    "playing": pgettext_lazy("state in the log", "playing"),
    "running": pgettext_lazy("state in the log", "running"),
    "sent": pgettext_lazy("state in the log", "sent"),
    "twilight": pgettext_lazy("state in the log", "twilight"),
    "no_lynch": gettext_lazy("Nobody out"),
}


class Act(models.TextChoices):
    OVERRIDE = "override", pgettext_lazy("in the log", "Override vote")
    OPEN_SEAT = "open_seat", pgettext_lazy("in the log", "Open seat")
    KEEP_PLAYER = "keep_player", pgettext_lazy("in the log", "Close seat")
    INVITE = "invite", pgettext_lazy("in the log", "Invite to seat")
    REPLACE = "replace", pgettext_lazy("in the log", "Replace player")
    RENAME = "rename", pgettext_lazy("in the log", "Rename")
    MODKILL = "modkill", pgettext_lazy("in the log", "Modkill")
    PROD = "prod", pgettext_lazy("in the log", "Prod")
    WARN = "warn", pgettext_lazy("in the log", "Warn")
    PAUSE = "pause", pgettext_lazy("in the log", "Pause")
    RESUME = "resume", pgettext_lazy("in the log", "Resume")
    RESUME_BY_MAJORITY = (
        "resume_by_majority",
        pgettext_lazy("in the log", "Resumed by a majority of the players"),
    )
    RESUME_BY_TIMER = "resume_by_timer", pgettext_lazy("in the log", "Resumed after a week's pause")
    MOVE_DEADLINE = "move_deadline", pgettext_lazy("in the log", "Move deadline")
    DEATH_SCENE = "death_scene", pgettext_lazy("in the log", "Death scene")
    ENTER_CHOICES = "enter_choices", pgettext_lazy("in the log", "Enter choices")
    END_PHASE = "end_phase", pgettext_lazy("in the log", "End phase")
    ABANDON = "abandon", pgettext_lazy("in the log", "Abandon game")
    POST = "post", pgettext_lazy("in the log", "Post")
    PIN = "pin", pgettext_lazy("in the log", "Pin")
    HIDE = "hide", pgettext_lazy("in the log", "Hide post")
    UNHIDE = "unhide", pgettext_lazy("in the log", "Show post")
    MESSAGE = "message", pgettext_lazy("in the log", "Private message")
    ANSWER = "answer", pgettext_lazy("in the log", "Answer")
    CLOSE_MESSAGE = "close_message", pgettext_lazy("in the log", "Close message")
    INVITE_MOD = "invite_mod", pgettext_lazy("in the log", "Invite mod")
    GRAVEYARD_GUEST = "graveyard_guest", pgettext_lazy("in the log", "Graveyard guest")
    REVOKE_LINKS = "revoke_links", pgettext_lazy("in the log", "Revoke links")
    SEAT_LINKS = "seat_links", pgettext_lazy("in the log", "Seat links")
    NEW_SEAT_LINK = "new_seat_link", pgettext_lazy("in the log", "Replace seat link")
    APPOINT = "appoint", pgettext_lazy("in the log", "Appoint mod")
    STEP_DOWN = "step_down", pgettext_lazy("in the log", "Step down")
    DISMISS = "dismiss", pgettext_lazy("in the log", "Dismiss mod")
    BANNED = "banned", pgettext_lazy("in the log", "Mod banned from the site")
    ACCOUNT_DELETED = "account_deleted", pgettext_lazy("in the log", "Mod's account deleted")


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
        answer = self.detail(target) or gettext("left blank")
        return gettext("{question}: {answer}").format(question=label, answer=answer)

    def detail(self, detail: Detail) -> str:
        match detail:
            case {"entered": answers}:
                entered = with_commas(self._answer(key, to) for key, to in answers.items())
                return entered or pgettext("state in the log", "nothing")
            case {"ended": phase, "chosen": chosen}:
                return f"{phase_title(phase)}: {self.detail(chosen)}"
            case {"ended": phase}:
                return phase_title(phase)
            case {"seat": seat, "tenure": tenure}:
                return self.holder(seat, tenure)
            case {"user": code, "role": role}:
                name = (
                    self._mods.get(code, gettext("a deleted account"))
                    if code
                    else gettext("someone")
                )
                return gettext("{name} is {role}").format(
                    name=name, role=Moderator.Role(role).label
                )
            case {"role": role}:
                return str(Moderator.Role(role).label)
            case {"grave_post": number, "hidden": hidden}:
                return (
                    gettext("graveyard post {number} hidden").format(number=number)
                    if hidden
                    else gettext("graveyard post {number} shown").format(number=number)
                )
            case {"post": number, "hidden": hidden}:
                return (
                    gettext("post {number} hidden").format(number=number)
                    if hidden
                    else gettext("post {number} shown").format(number=number)
                )
            case {"post": number}:
                return gettext("post {number}").format(number=number)
            case {"prods": number}:
                return ngettext("{count} prod", "{count} prods", number).format(count=number)
            case {"links": number}:
                return ngettext("{count} link", "{count} links", number).format(count=number)
            case {"warnings": number}:
                return (
                    gettext("warning {number}").format(number=number)
                    if number
                    else gettext("no warning")
                )
            case {"time": time}:
                return f"{datetime.fromisoformat(time):%Y-%m-%d %H:%M} UTC"
            case {"state": state}:
                return str(_STATES.get(state, state))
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
