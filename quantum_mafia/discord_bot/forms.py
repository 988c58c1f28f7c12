"""A phase's form: the night's choices, a god's appointments, or a point. The site keeps it."""

from math import ceil

from quantum_mafia.discord_bot import words
from quantum_mafia.discord_bot.screens import MOST_ROWS, Menu, Option, Screen, escaped
from quantum_mafia.discord_bot.site import Json
from quantum_mafia.discord_bot.taps import Declined, Tap
from quantum_mafia.discord_bot.wording import say

_PER_PAGE = MOST_ROWS - 1  # the last row has the buttons
_BLANK = "blank"


async def show(tap: Tap) -> Screen:
    return _screen(tap, _form_of(tap), int(tap.details[0]) if tap.details else 0)


async def answer(tap: Tap) -> Screen:
    form = _form_of(tap)
    (key,) = tap.details
    questions = {question["key"]: question for question in form["questions"]}
    if key not in questions:  # a flip has taken it off the form
        return _screen(tap, form, 0)
    if tap.choice is not None:
        choice = {other: seat for other, seat in form["choice"].items() if other != key}
        if tap.choice != _BLANK:
            target = int(tap.choice)
            if questions[key]["is_exclusive"]:  # the player moves here from any other job
                choice = {
                    other: seat
                    for other, seat in choice.items()
                    if seat != target or not questions[other]["is_exclusive"]
                }
            choice[key] = target
        form = await _send(tap, form, choice)
    return _screen(tap, form, list(questions).index(key) // _PER_PAGE)


async def draw_the_rest(tap: Tap) -> Screen:
    form = _form_of(tap)
    return _screen(tap, await _send(tap, form, form["choice"], fill=True), int(tap.details[0]))


async def lock(tap: Tap) -> Screen:
    form = _form_of(tap)
    return _screen(tap, await _send(tap, form, form["choice"], lock=True), 0)


def _form_of(tap: Tap) -> Json:
    if tap.own_seat["is_out"]:
        raise Declined(say(words.YOU_ARE_OUT))
    if tap.you["form"] is None:
        raise Declined(say(words.NO_FORM))
    return dict(tap.you["form"])


async def _send(tap: Tap, form: Json, choice: Json, lock: bool = False, fill: bool = False) -> Json:
    """Returns the form as it then stands. Once locked, it can't be read: the phase may be over."""
    await tap.post("form", phase=form["phase"], choice=choice, lock=lock, fill=fill)
    if fill:
        return await tap.get("form")
    return form | {"choice": choice, "locked": lock or tap.phase["choices_public"]}


def _screen(tap: Tap, form: Json, page: int) -> Screen:
    phase = tap.phase
    questions = form["questions"]
    if form["locked"]:
        lines = [_line(tap, form, question) for question in questions]
        return Screen.of(say(words.FORM_LOCKED, phase=phase["label"]), *lines)

    pages = max(1, ceil(len(questions) / _PER_PAGE))
    page %= pages
    shown = questions[page * _PER_PAGE : (page + 1) * _PER_PAGE]
    heading = words.FORM_OPEN if questions else words.FORM_EMPTY
    buttons = [tap.button(say(words.LOCK_IN), "lock", is_main=True)]
    if phase["choices_public"]:
        heading = words.FORM_IS_PUBLIC
        buttons = []
    if phase["kind"] == "setup":
        buttons.append(tap.button(say(words.DRAW_THE_REST), "draw", page))
    lines = [say(heading, phase=phase["label"])]
    for question in shown:
        lines.append(_line(tap, form, question))
        if question["help"]:
            lines.append(f"-# {escaped(question['help'])}")
    if pages > 1:
        lines.append(say(words.FORM_PAGE, page=page + 1, pages=pages))
        buttons.append(tap.button(say(words.MORE_QUESTIONS), "night", page + 1))
    return Screen.of(*lines, rows=[*(_menu(tap, form, each) for each in shown), buttons])


def _if_blank(tap: Tap, question: Json) -> str:
    if question["standing"] is None:
        return str(question["blank"])
    return say(words.STILL, name=tap.name(question["standing"]))


def _line(tap: Tap, form: Json, question: Json) -> str:
    seat = form["choice"].get(question["key"])
    answer = _if_blank(tap, question) if seat is None else tap.name(seat)
    return say(words.ANSWER_LINE, question=escaped(question["label"]), answer=escaped(answer))


def _menu(tap: Tap, form: Json, question: Json) -> Menu:
    def option(value: str, answer: str) -> Option:
        label = say(words.ANSWER, question=question["label"], answer=answer)
        return Option(value, label, question["warnings"].get(value, ""))

    options = [option(str(seat), tap.name(seat)) for seat in question["options"]]
    seat = form["choice"].get(question["key"])
    return Menu(
        tap.id_of("answer", question["key"]),
        question["label"],
        [*options, option(_BLANK, _if_blank(tap, question))],
        chosen=None if seat is None else str(seat),
    )
