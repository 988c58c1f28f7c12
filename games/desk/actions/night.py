"""Entering the players' choices for them, and ending the phase that they are for."""

from dataclasses import dataclass, field

from django.utils.translation import gettext

from engine import RuleError
from games import limits
from games.actions import rights
from games.actions.door import action
from games.actions.fields import Number
from games.actions.mod.audit import audit
from games.actions.play.bot_clock import rng
from games.actions.play.by_hand import check_may_end
from games.actions.play.phases import hand_to_worker
from games.actions.update import GameUpdate
from games.desk.actions import pastes
from games.desk.reads.entries import PASS, Entry, digest_of, entries_of
from games.locks.readers import unlocked
from games.markup.pasted_choices import Flag, Wish, read_choices
from games.models import Event, Phase, User
from games.models.audit import Act, Detail
from games.models.rows import save_rows
from games.reads.permissions import check_still_open
from games.reads.visibility import seat_view
from games.refusals import Code, Refusal, as_sentence


@dataclass
class Leftovers:
    """What was sent and not entered, and why."""

    flags: list[Flag] = field(default_factory=list)
    cells: dict[str, int | None] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return "\n\n".join(dict.fromkeys(flag.to_keep for flag in self.flags if flag.to_keep))


@action(rights.running_mod, limits.CONTROLS)
def enter_choices(
    update: GameUpdate,
    user: User,
    phase: Number,
    choice: dict[str, Number],
    was: dict[str, Number],
    text: str = "",
    replace: bool = False,
    fill: bool = False,
    sender: Number = None,
) -> Leftovers:
    """A cell is called `SEAT-KEY`, and holds a seat, -1 for a pass, or nothing.

    `was` has the cells as the sender last saw them, so that only their own changes are made.
    `text` is pasted choices, which change an answer only with `replace`.
    With a `sender`, the text is that seat's own message, and can't choose for another.
    """
    night = check_still_open(update, phase)
    _check_has_forms(night)
    pastes.check_length(text)
    if sender is not None and sender not in update.seats:
        raise Refusal(Code.NOT_FOUND, gettext("There is no such seat."))
    grid = _Grid(update, was)
    grid.take_cells(choice)
    grid.take_paste(text, night.number, replace, sender)
    changed = []
    for entry in grid.entries.values():
        if (answers := grid.checked(entry)) is None:
            continue
        if fill and update.variant.form_words(night.kind).offers_to_fill:
            view = seat_view(update, entry.seat)
            filled = update.variant.bot_choices(view, entry.submission.form, _made(answers), rng)
            entry.submission.note_drawn(_made(answers), filled)
            answers |= filled
        if answers != entry.answers:
            _enter(update, user, entry, answers)
            changed.append(entry.submission)
    save_rows(changed, ("choices", "drawn", "passed", "locked", "revision"))
    return grid.leftovers


@action(rights.running_mod, limits.CONTROLS)
def end_night(update: GameUpdate, user: User, phase: Number, reviewed: str) -> None:
    """`reviewed` is the digest of the entries that the mod was shown."""
    night = check_may_end(update, phase)
    _check_has_forms(night)
    if reviewed != digest_of(entries_of(update)):
        raise Refusal(
            Code.STALE,
            gettext("The entries have changed since you reviewed them. Check, and try again."),
        )
    audit(update, user, Act.END_PHASE, new={"ended": night.key})
    hand_to_worker(update)


def _check_has_forms(phase: Phase) -> None:
    if phase.is_day or phase.is_welcome:
        raise Refusal(
            Code.WRONG_PHASE, gettext("Nobody has a form in {phase}.").format(phase=phase.title)
        )


def _made(answers: dict[str, int]) -> dict[str, int]:
    return {key: target for key, target in answers.items() if target != PASS}


class _Grid:
    """The answers as they will be, once those that can't be taken are set aside."""

    def __init__(self, update: GameUpdate, was: dict[str, int | None]) -> None:
        self.update = update
        self.was = was
        self.entries = {entry.seat.number: entry for entry in entries_of(update)}
        self.answers = {number: entry.answers for number, entry in self.entries.items()}
        self.leftovers = Leftovers()
        self._typed: dict[int, dict[str, int | None]] = {number: {} for number in self.entries}
        self._pasted: dict[int, list[Wish]] = {number: [] for number in self.entries}

    def take_cells(self, cells: dict[str, int | None]) -> None:
        known = {f"{n}-{key}": (e, key) for n, e in self.entries.items() for key in e.questions}
        for cell, target in cells.items():
            if target == self.was.get(cell):
                continue
            if cell not in known:
                reason = gettext(
                    "A cell that you changed is no longer in the grid, so it was left out."
                )
                self.leftovers.flags.append(Flag("", reason, ""))
                continue
            entry, key = known[cell]
            if problem := self._problem(entry, key, target):
                line = f"{entry.seat}: {self._worded(key, target)}"
                self.leftovers.flags.append(Flag(line, problem, ""))
                continue
            self._typed[entry.seat.number][cell] = target
            if target is None:
                self.answers[entry.seat.number].pop(key, None)
            else:
                self.answers[entry.seat.number][key] = target

    def take_paste(self, text: str, night: int, replace: bool, sender: int | None) -> None:
        seats = self.update.seats_by_name
        asked = {
            name: list(self.entries[seat.number].questions) if seat.number in self.entries else []
            for name, seat in seats.items()
        }
        writer = None if sender is None else self.update.name_of(sender)
        pasted = unlocked(read_choices)(text, asked, self._verbs(), night, writer)
        self.leftovers.flags += pasted.flags
        taken: set[tuple[int, str]] = set()  # a replaced player's seat has two names
        for wish in pasted.wishes:
            number = seats[wish.actor].number
            target = PASS if wish.target is None else seats[wish.target].number
            may_replace = replace and (number, wish.key) not in taken
            if sender not in (None, number):
                self.leftovers.flags.append(
                    wish.flagged(gettext("A player chooses only for themselves."))
                )
            elif problem := self._paste_problem(wish, number, target, may_replace):
                self.leftovers.flags.append(wish.flagged(problem))
            elif wish.key in self.entries[number].questions:
                taken.add((number, wish.key))
                self.answers[number][wish.key] = target
                self._pasted[number].append(wish)

    def checked(self, entry: Entry) -> dict[str, int] | None:
        """A row's answers, unless the rules forbid them together."""
        number = entry.seat.number
        answers = self.answers[number]
        try:
            self.update.variant.check_choices(entry.submission.form, _made(answers), final=False)
        except RuleError as error:
            reason = gettext("Nothing was saved for {player}. {reason}").format(
                player=entry.seat, reason=as_sentence(error)
            )
            flags = [wish.flagged(reason) for wish in self._pasted[number]]
            self.leftovers.flags += flags or [Flag("", reason, "")]
            self.leftovers.cells |= self._typed[number]
            return None
        return answers

    def _verbs(self) -> dict[str, tuple[str, ...]]:
        """A verb answers only this game's questions, if it has any: it may have fewer mafia."""
        words = self.update.variant.question_words
        asked = {key for entry in self.entries.values() for key in entry.questions}
        in_use = {verb for key in asked for verb in words[key].verbs}
        return {
            key: each.verbs
            for key, each in words.items()
            if key in asked or in_use.isdisjoint(each.verbs)
        }

    def _paste_problem(self, wish: Wish, number: int, target: int, may_replace: bool) -> str:
        entry = self.entries.get(number)
        if entry is None:
            return gettext("{player} is out.").format(player=wish.actor)
        if wish.key not in entry.questions:
            label = self.update.variant.question_words[wish.key].label
            return (
                ""
                if target == PASS
                else gettext("{player} isn't asked “{question}” now.").format(
                    player=wish.actor, question=label
                )
            )
        standing = self.answers[number].get(wish.key)
        if standing in (None, target):
            return self._not_offered(entry, wish.key, target)
        if not may_replace:
            return gettext("The grid already has {choice} for {player}.").format(
                choice=self._worded(wish.key, standing), player=entry.seat
            )
        return self._problem(entry, wish.key, target)

    def _problem(self, entry: Entry, key: str, target: int | None) -> str:
        stored = entry.answers.get(key)
        if stored not in (target, self.was.get(f"{entry.seat.number}-{key}")):
            return gettext("Someone else entered {choice} meanwhile, and that stands.").format(
                choice=self._worded(key, stored)
            )
        return self._not_offered(entry, key, target)

    def _not_offered(self, entry: Entry, key: str, target: int | None) -> str:
        if target is None or target == PASS or target in entry.questions[key]["options"]:
            return ""
        if target == entry.seat.number:
            return gettext("{player} can't choose themselves.").format(player=entry.seat)
        if target not in self.update.seats:
            return gettext("There is no such player.")
        seat = self.update.seats[target]
        if seat.is_out:
            return gettext("{player} is out.").format(player=seat)
        if target in entry.questions[key].get("barred", ()):
            return gettext("{player} chose {target} for that last night, and can't again.").format(
                player=entry.seat, target=seat
            )
        return gettext("{player} can't choose {target} for that.").format(
            player=entry.seat, target=seat
        )

    def _worded(self, key: str, target: int | None) -> str:
        label = self.update.variant.question_words[key].label
        seat = None if target is None else self.update.seats.get(target)
        if seat is None:
            return gettext("“{question}: blank”").format(question=label)
        return gettext("“{question}: {player}”").format(question=label, player=seat)


def _enter(update: GameUpdate, user: User, entry: Entry, answers: dict[str, int]) -> None:
    def logged(answers: dict[str, int]) -> Detail:
        holders = {k: {} if to == PASS else update.seats[to].holder for k, to in answers.items()}
        return {"entered": holders}

    old = logged(entry.answers) if entry.answers else {}
    audit(update, user, Act.ENTER_CHOICES, "", entry.seat, old, logged(answers))
    submission = entry.submission
    submission.choices = _made(answers)
    submission.passed = [key for key in answers if answers[key] == PASS] if answers else None
    submission.locked = bool(answers)  # so that a seat link can't undo it unseen
    submission.revision = max(int(update.now.timestamp() * 1000), submission.revision + 1)
    update.refresh(entry.seat)
    if submission.phase.choices_public:
        update.emit(Event.Audience.EVERYONE, "pointed")
