"""A group's standings. Wins here are largely luck, so they are counts, and there is no rating."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db.models import F

from games.groups.reads.games import games_seen_by
from games.models import Game, Group, Guess, Score, Seat


def scores_in(games: Collection[Game], seats: Iterable[Seat]) -> dict[int, Score]:
    """By user, for games that have ended. A seat counts for whoever held it at the end."""
    by_id = {game.pk: game for game in games}
    mafia = {game.pk: game.variant.mafia_at_end(game.ending_facts or {}) for game in games}
    guessed = defaultdict(list)
    guesses = Guess.objects.filter(seat__game__in=games, tenure=F("seat__tenure"))
    for seat_id, target in guesses.values_list("seat", "target"):
        guessed[seat_id].append(target)

    scores = defaultdict[int, Score](Score)
    for seat in seats:
        if seat.user_id is None:
            continue
        score = scores[seat.user_id]
        score.games += 1
        score.right_guesses += sum(target in mafia[seat.game_id] for target in guessed[seat.pk])
        if seat.won and not by_id[seat.game_id].variant.has_sides:
            score.other_wins += 1
        elif seat.won and seat.number in mafia[seat.game_id]:
            score.mafia_wins += 1
        elif seat.won:
            score.town_wins += 1
    return scores


def standings(group: Group, reader_id: int | None) -> defaultdict[int, Score]:
    """By user. A game from before the group counts only for a reader who may see it."""
    stored = group.scores.filter(user__memberships__group=group)
    scores = defaultdict(Score, {score.user_id: score for score in stored})
    seen = games_seen_by(group, reader_id, is_member=False)
    if earlier := list(seen.filter(predates_group=True, status=Game.Status.ENDED)):
        for user_id, score in scores_in(earlier, Seat.objects.filter(game__in=earlier)).items():
            scores[user_id].add(score)
    return scores
