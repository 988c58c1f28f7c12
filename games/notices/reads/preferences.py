"""What people can be notified of, and by which channels."""

from django.utils.translation import gettext_lazy

from games.delivery.mailboxes import takes_mail
from games.languages import Wording, usual_wording
from games.models import Game, User

KINDS = {
    "phase": gettext_lazy("A new phase starts"),
    "form": gettext_lazy("Your night form is due"),
    "mention": gettext_lazy("You are mentioned"),
    "danger": gettext_lazy("You are voted out, or one vote from it"),
    "mod": gettext_lazy("Word from the mod or about your seat; for a mod, whatever needs you"),
}
CHANNELS = {
    "page": gettext_lazy("In the page"),
    "title": gettext_lazy("In the tab's title"),
    "browser": gettext_lazy("Browser"),
    "email": gettext_lazy("Email"),
}


def channels_for(user: User, kind: str) -> list[str]:
    return [channel for channel in CHANNELS if f"{channel}:{kind}" not in user.muted]


def reader_wording(user: User, about: Game | None) -> Wording:
    """For mail and pushes, which no request of their reader's asks for."""
    return Wording(user.language, about.theme) if about else usual_wording(user.language)


def wants_email(user: User, kind: str) -> bool:
    return takes_mail(user) and "email" in channels_for(user, kind)
