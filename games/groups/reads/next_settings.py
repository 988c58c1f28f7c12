"""What a group's next lobby is set to."""

from engine.variants import VARIANTS
from games import kinds
from games.groups.reads.games import usual_settings
from games.models import Bridge, Game, Group
from games.reads.parties import for_the_next_party
from games.reads.settings import Settings


def next_settings(group: Group) -> tuple[kinds.Kind, Settings]:
    """The usual ones, or else those of its last game."""
    kind, settings = _as_set(group)
    if settings.is_anonymous and Bridge.objects.filter(group=group).exists():
        settings = settings.but(is_anonymous=False)  # a chat shows who is who
    return kind, settings


def _as_set(group: Group) -> tuple[kinds.Kind, Settings]:
    if usual := usual_settings(group):
        return kinds.OWN_DEVICES, usual
    last = group.games.order_by("-pk").first()
    if last is None:
        return kinds.OWN_DEVICES, Settings.usual(next(iter(VARIANTS.values())))
    return last.kind if last.kind.has_lobby else kinds.OWN_DEVICES, settings_after(last)


def settings_after(game: Game) -> Settings:
    """The start time and the posts were about that game alone."""
    settings = Settings.of(game).but(starts_at=None, sign_up_post="", opening_post="")
    if game.named_after_id:
        settings = settings.but(title="")
    if game.kind.has_size or game.is_gathering:
        return settings
    return for_the_next_party(settings)
