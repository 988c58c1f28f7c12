import pytest

from engine.lists import in_words


@pytest.mark.parametrize(
    ("items", "words"), [("", ""), ("A", "A"), ("AB", "A and B"), ("ABCD", "A, B, C and D")]
)
def test_a_list_has_one_and(items, words):
    assert in_words(items) == words
