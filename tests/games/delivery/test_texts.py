"""The short forms of drawn text lose nothing."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.delivery import texts
from ops.texts import OutOfStep, filled, patched

PIECES = ["<li>", "</li>", '<li class="a b">', "<b>", "</b>", " ", "\n", "<", ">", "1", "Ada", "😀"]
HTML = st.lists(st.sampled_from([*PIECES, "<li>one whole row, and a long one</li>"])).map("".join)


def sent(value):
    return json.loads(texts.as_json(value))


@given(HTML, HTML, HTML)
def test_a_patch_gives_the_new_text(first, second, third):
    old = first + second + first
    new = second + third + first
    assert patched(old, sent(texts.as_patch(new, old))) == new


def test_a_patch_is_refused_by_a_page_with_another_text():
    old = "Ada has 3 votes, and needs some more to be lynched."
    patch = sent(texts.as_patch(f"{old} Hurry!", old))
    with pytest.raises(OutOfStep):
        patched(old.replace("3", "4"), patch)


@given(HTML, st.lists(HTML, min_size=3))
def test_rows_give_the_same_text(around, values):
    html = around + "".join(f'<li id="n-{n}">{each}</li> ' for n, each in enumerate(values))
    drawn = {"list": html, "again": html + around, "empty": ""}
    assert filled(sent(texts.as_rows(drawn))) == drawn


def test_only_spacing_that_nobody_sees_is_dropped():
    kept = '<pre>a\n  b</pre><textarea>c\n  d</textarea><b data-copy="e\n  f">'
    assert texts.unindented(f"\n  <p>\n\n    one\n    two{kept}\n") == f"<p> one two{kept}"
