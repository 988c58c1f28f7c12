"""The form for a claim: choose a question, change its answer, and post the whole."""

from dataclasses import dataclass, replace

from quantum_mafia.discord_bot import words
from quantum_mafia.discord_bot.drafts import Answer, Draft
from quantum_mafia.discord_bot.screens import (
    LONGEST_ID,
    Menu,
    Option,
    Row,
    Screen,
    escaped,
    in_parts,
)
from quantum_mafia.discord_bot.site import Json
from quantum_mafia.discord_bot.taps import Declined, Tap
from quantum_mafia.discord_bot.wording import say

_HAS_A_RESULT = "cop"
_NOBODY = "nobody"
_BEYOND_ROUNDING = {0.5: "<0.1%", 999.5: ">99.9%"}
# Each control's id starts its details with one of these, or with the place of a target.
_QUESTION = "q"
_RESULT = "r"
_ODDS = "o"
_TRUTH = "t"
_POST = "p"


@dataclass(frozen=True)
class _Sheet:
    """The site's questions, with the answers that a draft starts from."""

    questions: list[Json]
    answers: list[Answer]
    odds_on_offer: list[Json | None]
    nights: int
    fresh: Draft

    def answer(self, draft: Draft, place: int) -> Answer:
        return draft.changes.get(place, self.answers[place])


async def claim(tap: Tap) -> Screen:
    control = tap.details[0] if tap.details else ""
    if control in ("", _TRUTH):
        sheet = await _read_sheet(tap, base=0 if control else None)
        return _screen(tap, sheet, sheet.fresh)
    draft = Draft.unpacked(tap.details[1:])
    sheet = await _read_sheet(tap, draft.base)
    if control == _POST:
        return await _post(tap, sheet, draft)
    if tap.choice is not None:
        draft = _changed(sheet, draft, control, tap.choice)
    return _screen(tap, sheet, draft)


async def _read_sheet(tap: Tap, base: int | None) -> _Sheet:
    """With no `base`, it starts from the seat's latest claim, so that a liar stays consistent."""
    seat = tap.own_seat["number"]
    form = await tap.get("claim-form")
    truth = form["truth"]
    own = [each for each in await tap.site.every(f"{tap.path}/claims") if each["seat"] == seat]
    wanted = [each for each in own if base in (None, each["post"])]
    start = wanted[-1] if wanted else truth | {"post": 0}
    nights = start["nights"] + truth["nights"][len(start["nights"]) :]
    given = [nights[question["night"]][question["key"]] for question in form["questions"]]
    odds = start["odds"] if len(start["nights"]) == len(nights) else truth["odds"]
    on_offer = [None, *form["rows"]]
    if odds not in on_offer:
        on_offer.append(odds)
    return _Sheet(
        form["questions"],
        [Answer(tuple(each["targets"]), each["result"]) for each in given],
        on_offer,
        len(nights),
        Draft(start["post"], on_offer.index(odds), question=max(0, len(given) - 1)),
    )


def _changed(sheet: _Sheet, draft: Draft, control: str, choice: str) -> Draft:
    if control == _QUESTION:
        return replace(draft, question=int(choice))
    if control == _ODDS:
        return replace(draft, odds=int(choice))
    old = sheet.answer(draft, draft.question)
    if control == _RESULT:
        new = old._replace(result=choice)
    elif choice == _NOBODY:
        new = Answer()
    else:
        targets = list(old.targets)
        targets[int(control) : int(control) + 1] = [int(choice)]
        has_result = sheet.questions[draft.question]["key"] == _HAS_A_RESULT
        new = Answer(tuple(targets), (old.result or "town") if has_result else None)
    changes = draft.changes | {draft.question: new}
    return replace(draft, changes={n: to for n, to in changes.items() if to != sheet.answers[n]})


async def _post(tap: Tap, sheet: _Sheet, draft: Draft) -> Screen:
    nights: list[Json] = [{} for _ in range(sheet.nights)]
    for place, question in enumerate(sheet.questions):
        nights[question["night"]][question["key"]] = sheet.answer(draft, place)._asdict()
    await tap.post("claims", nights=nights, odds=sheet.odds_on_offer[draft.odds])
    return Screen.of(say(words.CLAIM_POSTED))


def _screen(tap: Tap, sheet: _Sheet, draft: Draft) -> Screen:
    if not sheet.questions:
        raise Declined(say(words.NOTHING_TO_CLAIM))

    def id_of(control: object) -> str:
        return tap.id_of("claim", control, *draft.packed())

    if len(id_of(_POST)) > LONGEST_ID:
        raise Declined(say(words.CLAIM_IS_FULL))
    said = [
        say(
            words.ANSWER,
            question=say(words.CLAIM_QUESTION, night=each["night"], question=each["label"]),
            answer=_worded(tap, sheet.answer(draft, place)),
        )
        for place, each in enumerate(sheet.questions)
    ]
    odds = [_worded_odds(each) for each in sheet.odds_on_offer]
    question = sheet.questions[draft.question]
    answer = sheet.answer(draft, draft.question)
    players = [Option(str(seat), tap.name(seat)) for seat in question["options"]]
    if question["is_optional"]:
        players.append(Option(_NOBODY, say(words.NOBODY)))

    rows: list[Row] = [_numbered_menu(id_of(_QUESTION), said, draft.question)]
    for place in range(question["size"]):
        chosen = str(answer.targets[place]) if place < len(answer.targets) else None
        rows.append(Menu(id_of(place), say(words.CHOOSE_A_PLAYER), players, chosen))
    if answer.result:
        results = [Option(key, say(label)) for key, label in words.RESULTS.items()]
        rows.append(Menu(id_of(_RESULT), "", results, answer.result))
    rows.append(_numbered_menu(id_of(_ODDS), odds, draft.odds))
    post = tap.button(say(words.POST_CLAIM), "claim", _POST, *draft.packed(), is_main=True)
    rows.append([post, tap.button(say(words.BACK_TO_TRUTH), "claim", _TRUTH)])
    heading = say(words.CLAIM_FROM_LAST) if draft.base else say(words.CLAIM_FROM_TRUTH)
    return Screen(_summary(heading, [*said, odds[draft.odds]]), rows)


def _summary(heading: str, said: list[str]) -> list[str]:
    """One message, as it is edited in place: the latest nights, if all don't fit."""
    lines = [f"- {escaped(line)}" for line in said]
    parts = in_parts([heading, *lines])
    while len(parts) > 1:
        del lines[0]
        parts = in_parts([heading, say(words.CLAIM_IS_LONG), *lines])
    return parts


def _numbered_menu(id: str, labels: list[str], chosen: int) -> Menu:
    options = [Option(str(place), label) for place, label in enumerate(labels)]
    return Menu(id, labels[chosen], options, str(chosen))


def _worded(tap: Tap, answer: Answer) -> str:
    names = [tap.name(seat) for seat in answer.targets]
    if answer.result:
        return say(words.FOUND[answer.result], name=names[0])
    if len(names) > 1:
        return say(words.PAIR, first=names[0], second=names[1])
    return names[0] if names else say(words.NOBODY)


def _worded_odds(odds: Json | None) -> str:
    if odds is None:
        return say(words.NO_ODDS)
    shares = {key: _BEYOND_ROUNDING.get(share, f"{share / 10:g}%") for key, share in odds.items()}
    return say(words.ODDS, **shares)
