"""What people can be notified of, and by which channels."""

from games.delivery.mailboxes import takes_mail
from games.languages import Wording, usual_wording
from games.models import Game, User

KINDS = {
    "phase": "A new phase starts",
    "form": "Your night form is due",
    "mention": "You are mentioned",
    "danger": "You are voted out, or one vote from it",
    "mod": "Word from the mod or about your seat; for a mod, whatever needs you",
}
CHANNELS = {"page": "In the page", "title": "In the tab's title", "browser": "Browser"}
CHANNELS["email"] = "Email"


def channels_for(user: User, kind: str) -> list[str]:
    return [channel for channel in CHANNELS if f"{channel}:{kind}" not in user.muted]


def reader_wording(user: User, about: Game | None) -> Wording:
    """For mail and pushes, which no request of their reader's asks for."""
    return Wording(user.language, about.theme) if about else usual_wording(user.language)


def wants_email(user: User, kind: str) -> bool:
    return takes_mail(user) and "email" in channels_for(user, kind)
