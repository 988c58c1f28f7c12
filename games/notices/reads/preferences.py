"""What people can be notified of, and by which channels."""

from games.delivery.mailboxes import takes_mail
from games.models import User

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


def wants_email(user: User, kind: str) -> bool:
    return takes_mail(user) and "email" in channels_for(user, kind)
