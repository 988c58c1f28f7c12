"""What a bot is given: what its seat has been told, and what is public."""

from collections.abc import Mapping
from dataclasses import fields

from engine.contract import News, Turn
from engine.policies import Sight
from engine.superposition.claims.story import Claim
from games.claims.reads.claims import PostedClaim, claim_in, claim_posts, latest_claims
from games.models import Event, Game, Seat
from games.reads.boards import public_choices
from games.reads.loaded import LoadedGame
from games.reads.visibility import seat_view

_PAST_CLAIMS_READ = 100


def sight_of(loaded: LoadedGame, seat: Seat) -> Sight:
    game = loaded.game
    own = seat_view(loaded, seat, notebook=())
    claims = latest_claims(loaded) if loaded.variant.has_claims else {}
    return Sight(
        seat.number,
        living=own.living,
        news=_news(loaded, seat),
        people=own.people,
        flipped=own.flipped,
        house_rules={rule.key: rule.default for rule in loaded.variant.house_rules}
        | game.house_rules,
        variant=game.variant_key,
        size=game.size,
        options=game.options,
        turn=_turn(loaded),
        past_counts=(),  # neither level reads them
        public_choices=public_choices(loaded) or {},
        # With the board off, the checking is left to people.
        claims={n: it.claim for n, it in claims.items() if game.has_board or n == seat.number},
        past_claims=_past_claims(game, claims) if game.has_board and claims else (),
    )


def _past_claims(game: Game, standing: Mapping[int, PostedClaim]) -> list[Claim]:
    replaced = claim_posts(game).exclude(number__in=[it.post for it in standing.values()])
    return [claim_in(post) for post in replaced.reverse()[:_PAST_CLAIMS_READ]][::-1]


def _news(loaded: LoadedGame, seat: Seat) -> list[News]:
    """By phase, the seat's own before everyone's."""
    variant = loaded.variant
    prefix = f"{variant.key}/"
    told = [
        (event.phase_id or 0, News(seat.number, event.kind, event.worded_news(variant)))
        for event in Event.objects.filter(seat=seat, is_news=True)
    ]
    public = loaded.game.posts.filter(topic__startswith=prefix)
    told += [
        (phase, News("everyone", topic.removeprefix(prefix), data))
        for phase, topic, data in public.values_list("phase", "topic", "data")
    ]
    return [news for _, news in sorted(told, key=lambda pair: pair[0])]


def _turn(loaded: LoadedGame) -> Turn:
    phase = loaded.phase
    assert phase is not None
    return Turn(**{field.name: getattr(phase, field.name) for field in fields(Turn)})
