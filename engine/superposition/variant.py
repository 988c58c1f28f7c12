"""Superposition behind the variant contract."""

from collections.abc import Mapping, Sequence

from engine.contract import (
    Bots,
    CastRole,
    Choices,
    FormWords,
    Preset,
    QuestionWords,
    Records,
    Review,
    Rules,
    SeatView,
    Turn,
)
from engine.fields import MAX_PLAYERS, Json
from engine.house_rules import HAMMER, HouseRule
from engine.superposition import (
    bots,
    browse,
    card,
    fairness,
    forms,
    moves,
    news,
    play,
    review,
    review_shapes,
    setup,
    shapes,
    steps,
    talk,
)
from engine.superposition.practice import practice_vote, worlds_removed
from engine.superposition.role_keys import MAFIA, TOWN, side_of
from engine.superposition.roles.table import ROLES, plain_role_title, role_title
from engine.superposition.setup import HOUSE_RULES, MIN_PLAYERS, read_setup, suggested_mafia
from engine.superposition.state import State
from engine.superposition.stored import dump_state, load_state
from engine.voting import NO_LYNCH, Count, Thresholds, majority
from engine.words import gettext, gettext_lazy, lazy, pgettext, pgettext_lazy


class SuperpositionRules(Rules[State, moves.Move]):
    key = "superposition"
    title = pgettext_lazy("name of a game", "Superposition")
    blurb = gettext_lazy(
        "Nobody has a role yet. Every deal exists at once, until your choices leave one winner."
    )
    sizes = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    house_rules: Sequence[HouseRule] = HOUSE_RULES
    classic = Preset(12, {"mafia": 3, "cops": 1})
    practice = Preset(
        6,
        {"mafia": 2, "cops": 1},
        {"auto_unvote": True, "fate_after": 1, "last_two_draw_lots": True},
    )
    results: Sequence[str] = (TOWN, MAFIA)
    has_sides = True
    has_claims = True
    modkill_warning = gettext_lazy(
        "They lose, and flip at once. The flip may take others with it, or end the game. By day,"
        " a town flip ends the day with no vote; after a mafia flip the votes are recounted"
        " against the new majority, which may be the hammer if the game has one. At night, choices"
        " that name them count as missing. In twilight it waits until after the death scene."
    )
    odds_columns: Mapping[str, str] = lazy(
        lambda: {
            "town": pgettext("column heading", "Town"),
            "mafia": pgettext("column heading", "Mafia"),
            "dead": pgettext("column heading", "Dead"),
        }
    )

    apply = staticmethod(play.apply)
    questions = staticmethod(forms.questions)
    check_choices = staticmethod(forms.check_choices)
    welcome = staticmethod(news.welcome)
    ending = staticmethod(news.ending)
    summary = staticmethod(news.summary)
    role_title = staticmethod(role_title)
    plain_role_title = staticmethod(plain_role_title)
    with_titles = staticmethod(news.with_titles)
    practice_news = staticmethod(worlds_removed)
    news = staticmethod(news.news)
    describe = staticmethod(setup.describe)

    @property
    def options(self) -> Sequence[HouseRule]:
        return setup.all_options()

    @property
    def cast(self) -> Sequence[CastRole]:
        return list(ROLES.values())

    @property
    def question_words(self) -> Mapping[str, QuestionWords]:
        return forms.words()

    def suggested_options(self, size: int) -> Json:
        return {"mafia": suggested_mafia(size), "cops": 1}

    def open(self, header: Json) -> State:
        return State.first(read_setup(header))

    def turn(self, state: State) -> Turn:
        if state.is_night:
            return Turn("night", state.number, thread_open=False)
        return Turn(
            "day",
            state.number,
            thread_open=True,
            has_twilight=True,
            lot_due=state.lot_due,
            has_vote=not state.last_two_draw,
        )

    def living(self, state: State) -> list[int]:
        return state.worlds.living

    def thresholds(self, living: int, house_rules: Json | None = None) -> Thresholds:
        votes = majority(living)
        if house_rules and not house_rules.get(HAMMER.key, HAMMER.default):
            return Thresholds(votes, at_deadline=1, has_hammer=False)
        return Thresholds(votes, max(3, votes // 2) if living >= 8 else votes)

    def form_words(self, phase_kind: str) -> FormWords:
        return FormWords(on_repeat=gettext("Naming them again may kill nobody new."))

    def form_move(self, state: State, choices: Mapping[int, Choices]) -> moves.Move:
        return forms.night_move(choices)

    def mafia_at_end(self, facts: Json) -> frozenset[int]:
        return frozenset(row["seat"] for row in facts["rows"] if row["side"] == MAFIA)

    def day_move(self, state: State, chosen: int | None, votes: Mapping[int, int]) -> moves.Move:
        if chosen is not None and chosen != NO_LYNCH and not state.last_two_draw:
            return moves.Lynch(chosen)
        return moves.Lynch(None, by_lot=True) if state.lot_due else moves.NoLynch()

    def modkill_move(self, seat: int) -> moves.Move:
        return moves.Modkill(seat)

    def ends_the_day(self, modkill: moves.Move) -> bool:
        return side_of(next(iter(modkill.flips.values()))) == TOWN

    def card(
        self, view: SeatView, count: Count | None, choices: Mapping[int, Choices] | None
    ) -> shapes.Card | None:
        return card.card(view)


class SuperpositionBots(Bots[moves.Move]):
    bot_choices = staticmethod(bots.choose)
    bot_vote = staticmethod(bots.vote)
    practice_vote = staticmethod(practice_vote)
    bot_remarks = staticmethod(talk.remarks)

    def oddities(self, move: moves.Move) -> set[str]:
        if isinstance(move, moves.Night) and move.paradox:
            return {"paradox"}
        return {"lynch_by_lot"} if isinstance(move, moves.Lynch) and move.by_lot else set()


class SuperpositionRecords(Records[State, moves.Move]):
    read_move = staticmethod(moves.read_move)
    write_move = staticmethod(moves.write_move)
    step = staticmethod(steps.step)
    transcript = staticmethod(steps.transcript)
    record_keys = staticmethod(setup.record_keys)
    dump = staticmethod(dump_state)

    def start(self, record: Json) -> State:
        return State.first(read_setup(record))

    def load(self, header: Json, stored: Json) -> State | None:
        return load_state(read_setup(header), stored)


class SuperpositionReview(Review[State, moves.Move, review_shapes.Review]):
    redraw = staticmethod(fairness.redraw)
    browse = staticmethod(browse.browse)
    spreadsheet = staticmethod(review.spreadsheet)
    worlds_left = staticmethod(review.worlds_left)
    odds_by_seat = staticmethod(review.odds_by_seat)
    review = staticmethod(review.review)


class Superposition(
    SuperpositionRules, SuperpositionBots, SuperpositionRecords, SuperpositionReview
):
    """The four parts in one object."""
