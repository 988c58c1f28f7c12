"""Words that people don't read: one in any game, and a forum's jargon at a party."""

import ast
import re
from pathlib import Path

import pytest
from django.utils.html import strip_tags

from engine.variants import VARIANTS
from tests.playing import Party

ROOT = Path(__file__).parents[3]
# As a key, it is part of an identifier, in backticks, or alone in quotes.
AS_A_WORD = re.compile(r"""(?<![\w`])(?!(?<=")lynch(?:ed)?")lynch[a-z]*(?![\w`])""", re.IGNORECASE)
JARGON = re.compile(r"\b(?:hammer\w*|flip\w*|alpha|beta|rank\w*)\b", re.IGNORECASE)
# The replay quotes `verify`, which counts the draws by their names in the record.
VERIFIED = re.compile(r"every draw is the one that it gives: [^.]*")


def sentences_in(module):
    """Its strings of several words, apart from docstrings and the vote reader's word lists."""
    source = module.read_text("utf-8")
    if "lynch" not in source.lower():
        return []
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    values = [n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings]
    phrases = [value for value in values if isinstance(value, str) and " " in value]
    return [text for text in phrases if "markup" not in module.parts or text.endswith(".")]


def test_the_site_says_vote_out():
    found = []
    for pattern in ("templates/**/*.html", "static/js/**/*.js", "docs/*.md", "README.md"):
        for file in ROOT.glob(pattern):
            found += [(file, word) for word in AS_A_WORD.findall(file.read_text("utf-8"))]
    for source in ("engine", "games", "quantum_mafia"):
        for module in (ROOT / source).rglob("*.py"):
            found += [(module, text) for text in sentences_in(module) if AS_A_WORD.search(text)]
    assert found == []


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.slow
def test_a_party_reads_no_jargon(clock, variant):
    party = Party(party=True, variant=variant).to_day()

    readers = (party.people[0], party.people[-1])  # the second is the first to be voted out

    def jargon(*pages, **query):
        html = " ".join(person.page(page, **query) for person in readers for page in pages)
        text = strip_tags(re.sub(r"<script.*?</script>", "", html, flags=re.DOTALL))
        text = VERIFIED.sub("", text)
        places = (text[found.start() - 40 : found.end() + 20] for found in JARGON.finditer(text))
        return "\n".join(places)

    assert jargon("", "screen/", "rules/") == ""
    party.wagon(party.living[-1].name)
    assert jargon("", "screen/", "notebook/") == ""
    party.play_to_the_end(clock)
    assert jargon("", "screen/", "thread/", "notebook/", "replay/") == ""
    for step in range(party.game.phases.count()):
        assert jargon("replay/", step=step) == ""


@pytest.mark.parametrize("is_party", [True, False])
def test_a_post_has_the_forums_tools_except_at_a_party(clock, is_party):
    party = Party(party=is_party).to_day()
    party["Ada"].post("Good morning.")
    page = party["Bo"].page()
    assert [tool in page for tool in ("+Multi", ">ISO<", ">Count<")] == [not is_party] * 3
    assert "data-report" in page
