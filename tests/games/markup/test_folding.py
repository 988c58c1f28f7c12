import unicodedata

import pytest

from games.markup.folding import in_form


@pytest.mark.parametrize("form", ["NFC", "NFKC", "NFKD"])
def test_long_text_takes_the_form_that_unicode_gives_it(form):
    text = ("Zoe\u0308 ﷺ ｶﾞ Vie\u0302\u0323t " + "💀" * 40 + "-" * 29 + "e\u0301") * 20
    assert in_form(form, text) == unicodedata.normalize(form, text)


@pytest.mark.parametrize("marks", ["\u0301\u0316", "\u0f73", "\u0301\uff9e"])
def test_a_long_run_of_marks_is_never_sorted_whole(marks, monkeypatch):
    pieces = []
    monkeypatch.setattr(unicodedata, "normalize", lambda _, piece: pieces.append(piece) or piece)
    assert in_form("NFKD", marks * 5000) == marks * 5000
    assert max(map(len, pieces)) == 30
