"""What a group's next lobby is set to."""

from engine.variants import VARIANTS
from games import kinds
from games.groups.reads.games import usual_settings
from games.languages import ENGLISH, Wording, still_offered, usual_wording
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
        first = Settings.usual(next(iter(VARIANTS.values())))
        return kinds.OWN_DEVICES, first.worded_in(_organisers_wording(group))
    return last.kind if last.kind.has_lobby else kinds.OWN_DEVICES, settings_after(last)


def _organisers_wording(group: Group) -> Wording:
    """They host its first game, whoever opens it. A bridge's chat needn't read as they do."""
    organiser = group.members.filter(is_organiser=True).first()
    if organiser is None or Bridge.objects.filter(group=group).exists():
        return ENGLISH
    return usual_wording(still_offered(organiser.user.language))


def settings_after(game: Game) -> Settings:
    """The start time and the posts were about that game alone."""
    settings = Settings.of(game).but(starts_at=None, sign_up_post="", opening_post="")
    if game.named_after_id:
        settings = settings.but(title="")
    if game.kind.has_size or game.is_gathering:
        return settings
    return for_the_next_party(settings)
