"""A browser that translates a page must leave its players' names alone."""

import re
from html.parser import HTMLParser

import pytest

from games.delivery.paste import read_html
from games.markup.name_marks import listed, marked
from games.models import RoomCode
from tests.playing import Party

NAMES = ["Pickle", "Walnut", "Teapot", "Badger", "Muffin", "Turnip"]
VOID = ("br", "hr", "img", "input", "link", "meta", "wbr")
PAGES = ("", "screen/", "thread/", "votes/", "notebook/")


class Translatable(HTMLParser):
    """Each run of text that a browser would translate, after the tags that it stands in."""

    def __init__(self, html):
        super().__init__()
        self.open = [("", True)]
        self.runs = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        is_kept = attributes.get("translate") == "no" or tag in ("script", "head")
        if tag not in VOID:
            self.open.append(
                (f"{tag}.{attributes.get('class', '')}", self.open[-1][1] and not is_kept)
            )

    def handle_endtag(self, tag):
        if tag not in VOID:
            self.open.pop()

    def handle_data(self, data):
        if self.open[-1][1]:
            self.runs.append(([tag for tag, _ in self.open[-3:]], " ".join(data.split())))


def unmarked(words, person, *pages):
    found = set()
    for page in pages:
        response = person.client.get(page) if page.startswith("/") else person.get(page)
        html = response.getvalue().decode()
        assert response.status_code == 200, page
        runs = Translatable(html).runs
        found |= {
            f"{page} {tags}: {text}" for tags, text in runs if re.search("|".join(words), text)
        }
    return found


@pytest.mark.parametrize("variant", ["superposition", "gods"])
def test_every_name_on_the_main_pages_is_marked(clock, variant):
    party = Party(names=NAMES, variant=variant, mod=True)
    player = party.people[0]
    words = [*NAMES, *(room.spaced for room in RoomCode.objects.all())]
    claims = ("board", "claim/") if variant == "superposition" else ()
    found = unmarked(words, player, "", "screen/")
    party.start()
    found |= unmarked(words, player, "", "screen/")
    party.finish_forms().wagon("Walnut", short=1)
    party["Teapot"].post("@Pickle, why?")
    found |= unmarked(words, player, *PAGES, *claims) | unmarked(words, party.mod, "dashboard/")
    party.play_to_the_end(clock)
    found |= unmarked(words, player, *PAGES, *claims[:1], "replay/", "/notices/", "/")
    assert sorted(found) == []


def test_a_list_of_ordinary_names_is_marked_once():
    assert listed([marked("Ada"), marked("Bo")]) == '<bdi translate="no">Ada, Bo</bdi>'
    assert listed([marked("Ada"), marked("דנה")]).count("<bdi") == 2


@pytest.mark.parametrize("name", ["Ada", "さくら", "_x_"])
def test_a_mark_changes_no_pasted_text(name):
    assert read_html(f"<p>Out: {marked(name)}.</p>") == read_html(f"<p>Out: {name}.</p>")
