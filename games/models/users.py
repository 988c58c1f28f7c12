"""People, and what belongs to a person and not to a seat."""

from typing import Any
from urllib.parse import urlencode

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext, gettext_noop

from games.faces import Face
from games.markup.folding import in_form
from games.models.keys import new_code, new_key
from games.models.lasting_key import lasting_key

# A practice game asks for no name. This is stored as it is, and translated when shown.
UNNAMED = gettext_noop("Visitor")


def username_key(username: str) -> str:
    """Whatever its capitals. SQLite's own comparison knows only those of A to Z."""
    return in_form("NFKC", in_form("NFKC", username).casefold())[:150]


class User(AbstractUser):
    # Not unique, as older sites may have two names that differ only by their capitals.
    username_key = models.CharField(max_length=150, db_index=True, default="", editable=False)
    name = models.CharField(max_length=30)
    code = models.CharField(max_length=10, unique=True, default=new_code)
    face_key = models.CharField(max_length=20, blank=True, default="")  # wanted in each new game
    language = models.CharField(max_length=20, default="en", db_default="en")  # for mail and pushes
    is_guest = models.BooleanField(default=False)
    is_demo = models.BooleanField(default=False)
    link_key = models.CharField(max_length=32, unique=True, default=new_key)  # guests only
    muted = models.JSONField(default=list, blank=True)  # such as "email:mention"
    # An address that was typed into the site, until its link is followed. Any other `email`, from
    # before addresses were confirmed or set by the operator, is trusted.
    unconfirmed_email = models.EmailField(blank=True, default="", db_default="")
    # Set until a ban or a deletion is carried through: the id of the last open game that they left.
    withdrawn_up_to = models.PositiveBigIntegerField(null=True, editable=False, db_index=True)
    # Set while the account is being deleted: the id of the last game that has forgotten it.
    erased_up_to = models.PositiveBigIntegerField(null=True, editable=False, db_index=True)

    def __str__(self) -> str:
        return gettext(UNNAMED) if self.name == UNNAMED else self.name or self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username_key = username_key(self.username)
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = [*kwargs["update_fields"], "username_key"]
        # Or a request that was on its way could bring a deleted account back.
        kwargs.setdefault("force_update", not self._state.adding)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.code])

    def get_session_auth_hash(self) -> str:
        """Django's own, but for the key. Stored sessions hold it, so the salt must not change."""
        salt = "django.contrib.auth.models.AbstractBaseUser.get_session_auth_hash"
        return salted_hmac(salt, self.password, lasting_key(), algorithm="sha256").hexdigest()

    @classmethod
    def called(cls, typed: str) -> "User | None":
        """Whoever has this username: as it was typed, or else with other capitals."""
        alike = cls.objects.filter(username_key=username_key(typed)).order_by("pk")
        return cls.objects.filter(username=typed).first() or alike.first()

    @property
    def face(self) -> Face | None:
        return Face.from_key(self.face_key) if self.face_key else None

    @property
    def email_is_unconfirmed(self) -> bool:
        return bool(self.email) and self.email.lower() == self.unconfirmed_email.lower()

    @property
    def chosen_name(self) -> str:
        return "" if self.name == UNNAMED else self.name

    def sign_in_path(self, then: str = "") -> str:
        path = reverse("follow-link", args=[self.link_key])
        return f"{path}?{urlencode({'next': then}, safe='/')}" if then else path


class Note(models.Model):
    """A private note on a player. A replacement doesn't inherit it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notes")
    about = models.ForeignKey("Seat", models.CASCADE, related_name="+")
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "about"], name="one_note_each")]


class RowLabel(models.Model):
    """A private guess at whose a numbered row of the scoreboard is. It is kept like a note."""

    user = models.ForeignKey(User, models.CASCADE, related_name="row_labels")
    game = models.ForeignKey("Game", models.CASCADE, related_name="+")
    row = models.PositiveSmallIntegerField()
    text = models.TextField()

    class Meta:
        ordering = ["row"]
        constraints = [
            models.UniqueConstraint(fields=["user", "game", "row"], name="one_label_each")
        ]


class ReadMark(models.Model):
    """Every post up to `post` has been on this person's screen."""

    MOMENTS_IN_A_POST = 1000  # a moment's place is its post's number times this, plus its step

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    game = models.ForeignKey("Game", models.CASCADE, related_name="+")
    post = models.PositiveIntegerField(default=0)
    # The place of the last moment that they have seen. A page shows a moment over its thread.
    moment = models.PositiveBigIntegerField(default=0, db_default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_mark_each")]
