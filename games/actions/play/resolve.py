"""Playing moves on the engine's state. Only tasks come here, never a request."""

from dataclasses import replace
from typing import Any

from engine.contract import OUT, Ending, Outcome
from engine.fields import Json
from engine.records import format_of
from games.actions import schedule
from games.actions.play.calls import mentioned_people
from games.actions.play.choose import end_if_all_locked
from games.actions.play.phases import close_phase, open_turn, questions_for
from games.actions.play.prepared_moves import EndOfDay, EndOfForms, Modkill, Order, PreparedMoves
from games.actions.play.vote import after_vote
from games.actions.seats.activity import close_seat
from games.actions.seats.prods import chase_the_quiet, count_idle_phase
from games.actions.update import GameUpdate
from games.groups.actions.scores import add_to_standings
from games.models import Event, Game, Move, Seat, Secret, Submission
from games.models.audit import Act
from games.reads.records import moves_made, seat_roster, seed_of


class Resolution:
    def __init__(self, update: GameUpdate, prepared: PreparedMoves | None = None) -> None:
        """With none prepared, moves are worked out under the lock. That suits only seeding."""
        assert update.phase is not None
        self.update = update
        self.variant = update.variant
        self.phase = update.phase
        self.prepared = prepared or PreparedMoves(may_hold_the_lock=True)
        self.first_post = update.game.last_post + 1

    @property
    def state(self) -> Any:
        return self.prepared.state(self.update.game)

    def end_welcome(self) -> None:
        open_turn(self.update, self.state, self.update.game.last_post)

    def end_phase(self, votes: dict[int, int] | None = None) -> None:
        update = self.update
        phase = self.phase
        if phase.is_day:
            standing = update.count.votes if votes is None else votes
            self._play(EndOfDay(phase.chosen, dict(standing)))
        else:
            self._play(EndOfForms(self._collect_choices()))
        for user_id in mentioned_people(update, phase.scene):
            update.notify_person(user_id, "mention", {"post": self.first_post, "case": "by_mod"})
        if update.game.in_play:
            open_turn(update, self.state, self.first_post)
            if phase.is_day:
                chase_the_quiet(update, phase)
            count_idle_phase(update)

    def modkill(self, seat: Seat) -> None:
        update = self.update
        phase = self.phase
        outcome = self._play(Modkill(seat.number), modkilled=seat)
        if not update.game.in_play:
            return
        if phase.is_welcome:
            if schedule.welcome_is_over(update):
                self.end_welcome()
        elif not phase.is_day:
            self._mend_forms()
        elif self.variant.ends_the_day(outcome.move):
            self.end_phase(votes={})
        else:
            phase.lot_due = self.variant.turn(self.state).lot_due
            after_vote(update)

    def _collect_choices(self) -> dict[int, dict[str, int]]:
        choices = {}
        for submission in self.phase.submissions.all():
            seat = self.update.seat_by_id(submission.seat_id)
            assert seat is not None
            choices[seat.number] = submission.choices
            made = [_as_made(submission, question["key"]) for question in submission.questions]
            self.update.emit(seat, "choices", {"made": made}, is_news=True)
        return choices

    def _mend_forms(self) -> None:
        """Choices that name someone who has gone out count as missing."""
        for submission in self.phase.submissions.all():
            seat = self.update.seat_by_id(submission.seat_id)
            assert seat is not None
            if seat.is_out:
                submission.delete()
                continue
            submission.questions = questions_for(self.update, self.state, seat)
            options = {each["key"]: each["options"] for each in submission.questions}
            kept = {k: to for k, to in submission.choices.items() if to in options.get(k, ())}
            # A question goes when its role flips, and then there is nothing to choose again.
            is_spoiled = any(key in options for key in submission.choices.keys() - kept.keys())
            submission.choices = kept
            if is_spoiled:
                submission.locked = False
                submission.passed = None
                self.update.emit(seat, "choose_again", is_news=True)
                self.update.notify(seat, "choose_again")
                seat.bot_due_at = self.update.clock if seat.is_bot else None
            submission.save()
        end_if_all_locked(self.update)

    def _play(self, order: Order, modkilled: Seat | None = None) -> Outcome[Any, Any]:
        ends_phase = modkilled is None
        update = self.update
        played = self.prepared.play(update.game, order)
        outcome = played.outcome
        number = moves_made(update.game) + 1
        Secret.objects.filter(game=update.game).update(state=played.stored, moves=number)
        Move.objects.create(
            game=update.game,
            number=number,
            phase=self.phase,
            ends_phase=ends_phase,
            format=format_of(self.variant, update.game.preset),
            event=self.variant.write_move(outcome.move, seat_roster(update.game)),
        )
        living = set(self.variant.living(outcome.state))
        for seat in update.living:
            if seat.number not in living:
                self._put_out(seat)
        for told in played.news:
            news = replace(told, data=dict(told.data))  # this update may be tried again
            if news.audience == "everyone" and ends_phase and self.phase.scene:
                news.data["scene"] = self.phase.scene
            if (out := OUT.read(news)) and isinstance(news.audience, int):
                seat = update.seats[news.audience]
                seat.flipped_role = out["role_key"]
                seat.may_bah = out["lynched"] and update.game.kind.has_bah
            update.tell(news)
        if update.game.kind.teaches:
            self._teach(played.before, outcome)
        update.refresh(Event.Audience.EVERYONE)
        ending = played.ending
        for seat in update.seats.values():
            if seat.modkill_ordered and (seat.is_out or ending):
                self._forfeit(seat, announced=seat is modkilled)
        forfeited = frozenset(seat.number for seat in update.seats.values() if seat.is_modkilled)
        if ending and forfeited:
            ending = self.variant.ending(outcome.state, forfeited)
        if ending:
            _end_game(update, ending)
        return outcome

    def _teach(self, before: Any, outcome: Outcome[Any, Any]) -> None:
        """For the coach, and not for the notebook."""
        for seat in self.update.living:
            if seat.is_bot:
                continue
            if news := self.variant.practice_news(before, outcome, seat.number):
                self.update.emit(seat, news.kind, news.data)

    def _put_out(self, seat: Seat) -> None:
        seat.out_since_post = self.update.game.last_post + 1
        seat.prodded = False
        seat.overdue_at = None
        seat.bot_due_at = None
        close_seat(self.update, seat)
        if not seat.modkill_ordered:
            self.update.notify(seat, "out", {"post": seat.out_since_post})

    def _forfeit(self, seat: Seat, announced: bool) -> None:
        """A modkilled player loses, even if another move put them out or ended the game first."""
        seat.modkill_ordered = False
        seat.may_bah = False
        seat.is_modkilled = True
        if not announced:
            self.update.announce("late_modkill", seat.holder)
        order = self.update.game.audit.filter(act=Act.MODKILL, seat=seat).last()
        why = {"reason": order.reason} if order else {}
        if why:
            self.update.emit(seat, "modkilled", why, is_news=True)
        self.update.notify(seat, "modkilled", why)


def _as_made(submission: Submission, key: str) -> Json:
    made: Json = {"key": key, "target": submission.choices.get(key)}
    if key in submission.drawn and submission.drawn[key] == made["target"]:
        made["is_drawn"] = True
    if key in submission.lone_keys:
        made["is_lone"] = True
    if made["target"] is None and key in submission.standing:
        made["standing"] = submission.standing[key]
    return made


def _end_game(update: GameUpdate, ending: Ending) -> None:
    for seat in update.seats.values():
        seat.won = seat.number in ending.winners
    update.game.result = ending.result
    update.game.ending_facts = ending.facts
    close_game(update, Game.Status.ENDED, {})
    add_to_standings(update)


def close_game(update: GameUpdate, status: str, data: Json) -> None:
    game = update.game
    game.status = status
    game.ended_at = update.now
    game.paused_at = None
    update.announce("closing", data | {"seed": seed_of(game)})
    close_phase(update)
    for reserve in game.waiting.all():
        update.notify_person(reserve.user_id, "over")
    game.invitations.all().delete()
    for seat in update.seats.values():
        seat.opened = ""
        seat.open_until = None
        seat.prodded = False
        seat.may_bah = False
        seat.modkill_ordered = False
        update.notify(seat, "over")
