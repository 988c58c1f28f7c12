"""What a person's post says to the bots. It is read once, and kept with the post as keys."""

from engine.fields import Json
from engine.talk import LAST_NIGHT
from games import markup
from games.actions.play.bot_clock import wake_bot
from games.actions.update import GameUpdate
from games.markup.questions import Question
from games.models import Seat


def tell_the_bots(update: GameUpdate, writer: Seat, text: str) -> Json:
    """Wakes those that it speaks to, and returns more data for the post. No reader is shown it."""
    bots = {seat.name: seat for seat in update.living if seat.is_bot}
    if not bots or writer.is_out:
        return {}
    address = markup.address(text, update.names, writer.name)
    named = [seat.number for name, seat in bots.items() if name in address.named]
    questions = []
    if update.variant.has_claims:
        questions = [_stored(update, each, address.quoted_post) for each in address.questions]
    for seat in bots.values():
        is_asked = any(not each["to"] or seat.number in each["to"] for each in questions)
        if is_asked or seat.number in named:
            wake_bot(update, seat)
    return {"heard": {"named": named, "questions": questions}} if named or questions else {}


def _stored(update: GameUpdate, question: Question, quoted_post: int | None) -> Json:
    numbers = {seat.name: number for number, seat in update.seats.items()}
    to = sorted(numbers[name] for name in question.to)
    if not to and quoted_post and question.target is None:
        quoted = update.game.posts.filter(number=quoted_post, seat__isnull=False)
        to = list(quoted.values_list("seat__number", flat=True))
    return {
        "to": to,
        "topics": question.topics,
        "nights": [*question.nights, *([LAST_NIGHT] if question.last_night else [])],
        "target": numbers[question.target] if question.target else None,
    }
