"""Gods behind the variant contract."""

from collections.abc import Mapping, Sequence

from engine.contract import Bots, FormWords, Preset, QuestionWords, Records, Review, Rules, Turn
from engine.fields import Json, Roster
from engine.gods import (
    bots,
    forms,
    jobs,
    moves,
    narration,
    news,
    play,
    review,
    review_shapes,
    steps,
    talk,
)
from engine.gods.realm import MAFIA, TOWN, Happening
from engine.gods.state import HOUSE_RULES, SIZES, State, dump_state, first_state, load_state
from engine.house_rules import HouseRule
from engine.words import gettext, gettext_lazy, pgettext_lazy


class GodsRules(Rules[State, moves.Move]):
    key = "gods"
    title = pgettext_lazy("name of a game", "Gods")
    blurb = gettext_lazy(
        "Everyone runs a secret game of Mafia over the others. The first to finish theirs wins."
    )
    sizes = SIZES
    options: Sequence[HouseRule] = jobs.OPTIONS
    house_rules: Sequence[HouseRule] = HOUSE_RULES
    classic = Preset(12)
    practice = Preset(8, {}, {"auto_unvote": True})
    results: Sequence[str] = (TOWN, MAFIA, "both", "draw")
    has_sides = False
    needs_every_vote = True
    modkill_warning = gettext_lazy(
        "They can no longer win, vote or point, and are dead for good in every realm. The votes"
        " are recounted against the new majority, which may be the hammer."
    )
    question_words: Mapping[str, QuestionWords] = forms.WORDS

    open = staticmethod(first_state)
    apply = staticmethod(play.apply)
    questions = staticmethod(forms.questions)
    check_choices = staticmethod(forms.check_choices)
    form_move = staticmethod(forms.form_move)
    welcome = staticmethod(news.welcome)
    ending = staticmethod(news.ending)
    summary = staticmethod(news.summary)
    with_titles = staticmethod(news.with_titles)
    card = staticmethod(news.card)
    news = staticmethod(news.news)
    describe = staticmethod(jobs.describe)
    suggested_options = staticmethod(jobs.suggested_options)

    def turn(self, state: State) -> Turn:
        if not state.realms:
            return Turn("setup", 0, thread_open=True)
        if state.is_day:
            return Turn("day", state.number, thread_open=True)
        return Turn("night", state.number, thread_open=True, choices_public=True)

    def living(self, state: State) -> list[int]:
        return state.living

    def form_words(self, phase_kind: str) -> FormWords:
        if phase_kind == "setup":
            return FormWords(heading=gettext("Appoint your realm"), offers_to_fill=True)
        return FormWords(button=gettext("Point or pass"))

    def day_move(self, state: State, chosen: int | None, votes: Mapping[int, int]) -> moves.Move:
        return moves.Day(dict(votes))

    def modkill_move(self, seat: int) -> moves.Move:
        return moves.Modkill(seat)

    def narrate(self, happening: Happening, names: Sequence[str]) -> str:
        return narration.sentence(happening, names)


class GodsBots(Bots[moves.Move]):
    bot_choices = staticmethod(bots.choose)
    bot_vote = staticmethod(bots.vote)
    bot_remarks = staticmethod(talk.remarks)


class GodsRecords(Records[State, moves.Move]):
    record_keys = staticmethod(jobs.record_keys)
    read_move = staticmethod(moves.read_move)
    write_move = staticmethod(moves.write_move)
    step = staticmethod(steps.step)
    transcript = staticmethod(steps.transcript)
    dump = staticmethod(dump_state)
    load = staticmethod(load_state)

    def start(self, record: Json) -> State:
        (appointments,) = self.opening_moves(record)
        return play.apply(first_state(record), appointments).state

    def opening_moves(self, record: Json) -> list[moves.Move]:
        state = first_state(record)
        return [moves.read_appointments(record, state.roster, state.job_counts)]

    def assemble(self, header: Json, moves: Sequence[moves.Move], roster: Roster) -> Json:
        events = [self.write_move(move, roster) for move in moves]
        appointed = next((event for event in events if event["type"] == "appoint"), {})
        set_up = {key: value for key, value in appointed.items() if key != "type"}
        return header | set_up | {"events": [event for event in events if event is not appointed]}


class GodsReview(Review[State, moves.Move, review_shapes.Review]):
    redraw_set_up = staticmethod(review.redraw_jobs)
    spreadsheet = staticmethod(review.spreadsheet)
    review = staticmethod(review.review)


class Gods(GodsRules, GodsBots, GodsRecords, GodsReview):
    """The four parts in one object."""
