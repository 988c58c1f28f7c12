"""Whom a day's count is about to lynch."""

from engine.voting import NO_LYNCH, Count


def dangers(count: Count) -> dict[int, str]:
    """For each such seat, the topic of its notice."""
    if count.thresholds.has_hammer:
        near = [wagon.candidate for wagon in count.wagons if count.needed(wagon.candidate) == 1]
        return {seat: "danger" for seat in near if seat != NO_LYNCH}
    leader = count.chosen_at_deadline
    return {} if leader is None or leader == NO_LYNCH else {leader: "leading"}
