"""The engine in another language. The stand-in gives many sentences the same words."""

import pytest

from engine import words
from engine.contract import Preset
from engine.errors import RuleError
from engine.lessons import LESSONS, superposition
from engine.records import header
from engine.simulation import Experiment, play_games
from engine.variants import VARIANTS
from tests.stand_in_language import StandIn

EVERY_ROLE = Preset(8, {"mafia": 2, "cops": 1, "doctor": True, "hunter": True, "cupid": True})


@pytest.fixture
def translate(monkeypatch):
    return lambda: monkeypatch.setattr(words, "_translator", StandIn())


def static_words(variant):
    yield from (variant.title, variant.blurb, variant.modkill_warning)
    yield from variant.odds_columns.values()
    yield variant.describe(variant.classic.options)
    for rule in (*variant.options, *variant.house_rules):
        yield from (rule.label, rule.help, *dict(rule.choices).values())
    for role in variant.cast:
        yield from (role.title, role.named, role.blurb, role.ability, role.example, role.meaning)
    for asked in variant.question_words.values():
        yield from (asked.label, asked.help, asked.blank, asked.repeat, asked.group)
    for kind in ("setup", "night"):
        around = variant.form_words(kind)
        yield from (around.heading, around.button, around.on_repeat)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_static_words_are_read_as_plain_translated_text(variant, translate):
    assert all(type(text) is str and "です" not in text for text in static_words(variant))
    rules = set(variant.house_rules)
    translate()
    assert all(type(text) is str for text in static_words(variant))
    assert [text for text in static_words(variant) if text and "です" not in text] == []
    assert all(rule in rules for rule in variant.house_rules)


@pytest.mark.parametrize(
    ("key", "preset", "bots"),
    [
        ("superposition", EVERY_ROLE, "practice"),
        ("superposition", Preset(5, {"mafia": 1, "cops": 1}), "engine.policies:Sharp"),
        ("gods", Preset(8), "practice"),
    ],
)
def test_no_move_or_news_depends_on_the_language(key, preset, bots, translate, monkeypatch):
    variant = VARIANTS[key]
    apply = variant.apply
    played = []

    def watched(state, move):
        outcome = apply(state, move)
        played.append((outcome.move, variant.news(state, outcome)))
        return outcome

    def games():
        played.clear()
        play_games(Experiment(key, preset, bots, "words"), range(3))
        return list(played)

    monkeypatch.setattr(type(variant), "apply", staticmethod(watched))
    in_english = games()
    translate()
    assert in_english and games() == in_english


def test_a_lesson_takes_the_same_answers_in_any_language(translate):
    translate()
    lesson = LESSONS["superposition"]
    assert lesson.follow(superposition.SHOWCASE)[-1].is_last
    assert lesson.names[:2] == ("です", "Bo")


def test_a_faulty_set_up_is_a_sentence_for_a_page_and_a_clause_for_a_command(translate):
    def refusal():
        variant = VARIANTS["superposition"]
        with pytest.raises(RuleError) as raised:
            variant.open(header(variant, variant.classic, "ABC", bytes(32)))
        return raised.value

    assert str(refusal()) == "a game has 4 to 100 players, not 3"
    assert refusal().sentence == "A game has 4 to 100 players, not 3."
    translate()
    assert refusal().sentence == "41003です"
