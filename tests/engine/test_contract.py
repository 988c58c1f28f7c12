import inspect

import pytest

from engine.contract import Bots, Records, Review, Rules
from engine.gods.variant import Gods, GodsBots, GodsRecords, GodsRules
from engine.phases import phase_title, short_title
from engine.variants import VARIANTS

PARTS = (Rules, Bots, Records, Review)


def is_a_stub(member):
    """A default has a `return`. What a variant must write for itself has no body."""
    function = member.fget if isinstance(member, property) else member
    lines = inspect.getsource(function).splitlines()
    return not any(line.lstrip().startswith("return ") for line in lines)


def left_out(variant):
    missing = set()
    for part in PARTS:
        missing |= {name for name in inspect.get_annotations(part) if not hasattr(variant, name)}
        for name, member in vars(part).items():
            if name.startswith("_") or not (callable(member) or isinstance(member, property)):
                continue
            if is_a_stub(member) and inspect.getattr_static(variant, name) is member:
                missing.add(name)
    return missing


@pytest.mark.parametrize("key", VARIANTS)
def test_a_variant_fills_in_the_whole_contract(key):
    assert left_out(VARIANTS[key]) == set()


def test_what_a_variant_leaves_out_is_found(monkeypatch):
    monkeypatch.delattr(GodsRules, "blurb")
    monkeypatch.delattr(GodsRules, "question_words")
    monkeypatch.delattr(GodsBots, "bot_vote")
    monkeypatch.delattr(GodsRecords, "load")
    assert left_out(Gods()) == {"blurb", "question_words", "bot_vote", "load"}


def test_a_phase_is_worded_from_its_key():
    assert phase_title({"kind": "setup", "number": 0}) == "Appointing"
    assert phase_title({"kind": "night", "number": 0}) == "Night 0"
    assert short_title({"kind": "day", "number": 12}) == "D12"
