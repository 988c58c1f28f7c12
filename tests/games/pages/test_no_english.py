"""No word escapes translation: not in a template, nor in anything that the site answers."""

# ruff: noqa: F401, F811 - the pseudo-language's fixtures are imported
import re
from html import escape

import pytest
from django.utils.html import strip_tags

from games.delivery.letters import greeting_blocks, public_blocks
from games.delivery.paste import DISCORD, parts_of
from games.desk.reads.steps import steps_of
from games.jobs import sweeps
from games.languages import worded
from games.models import Game, Mail
from games.reads.loaded import LoadedGame
from tests.pseudo.english import english_in, english_in_text
from tests.pseudo.language import answers, disguised, pseudo_locale
from tests.pseudo.tours import TOURS
from tests.servers import ROOT

TEMPLATES = ROOT / "templates"
FOR_OPERATORS = ("api_reference.html", "kit/page.html", "kit/sections/", "status.html")
ATTRIBUTES_ALONE = "game/live.html"
NO_TEXT = re.compile(
    r"{% (blocktranslate|comment|block(?= width| attributes| follows))\b.*?{% end\1 %}"
    r"|{%.*?%}|{{.*?}}|{#.*?#}",
    re.DOTALL,
)


def test_a_message_keeps_its_places_and_tags_and_grows():
    message = '<a href="%(url)s">Vote</a> for {player} by night, Mr T'
    assert english_in(disguised(message).replace("{player}", "")) == {}
    assert re.fullmatch(r'<a href="%\(url\)s">Vóté\w+</a> .* {player} .*', disguised(message))
    assert len(disguised("Nobody was voted out")) == 27


def test_english_is_found_wherever_it_is_read():
    page = """<title>one</title><p lang="en">Name<br><b>too</b></p>two Ada Vótéñ
        <img alt="three"><input placeholder="four" name="key"><a aria-label="five" title="six">"""
    assert list(english_in(page)) == ["one", "two", "three", "four", "five", "six"]


def outside_messages():
    for file in TEMPLATES.rglob("*.*"):
        name = file.relative_to(TEMPLATES).as_posix()
        if not name.startswith(FOR_OPERATORS) and name != ATTRIBUTES_ALONE:
            yield name, NO_TEXT.sub(" ", file.read_text("utf-8"))


def test_no_template_has_a_word_outside_a_message():
    found = {name: english_in(html) for name, html in outside_messages()}
    assert {name: words for name, words in found.items() if words} == {}


def test_no_template_has_english_punctuation_outside_a_message():
    assert [name for name, html in outside_messages() if re.search("[.:,]", strip_tags(html))] == []


def prose_in(answer):
    """A script's answer has keys and codes too."""
    yield from (answer.get(key) for key in ("problem", "text", "html", "effect"))
    yield from answer.get("panels", {}).values()
    yield from map(escape, answer.get("parts", ()))
    for key, part in (("posts", "html"), ("notices", "text"), ("fixes", "label")):
        yield from (each.get(part) for each in answer.get(key, ()))


def english_in_answer(response):
    kind = response.get("Content-Type", "")
    if kind.startswith("text/html"):
        return english_in(response.getvalue().decode())
    if kind == "application/json" and "Content-Disposition" not in response:
        return english_in("\n".join(filter(None, prose_in(response.json()))))
    return {}


def told_on_discord(game):
    loaded = LoadedGame(game)
    site = "https://mafia.example"
    with worded(game.wording):
        public = [letter for step in steps_of(loaded) for letter in step.public]
        letters = [greeting_blocks(loaded, site)]
        letters += [public_blocks(loaded, letter, site) for letter in public]
        return " ".join(part for blocks in letters for part in parts_of(blocks, DISCORD))


@pytest.mark.slow
@pytest.mark.parametrize("tour", TOURS)
def test_the_site_answers_with_no_english(answers, clock, mailoutbox, tour):
    assert list(TOURS[tour](clock))
    found = {}
    for response in answers:
        for word, around in english_in_answer(response).items():
            found.setdefault(word, f"{response.request['PATH_INFO']}: {around}")
    for _ in range(Mail.objects.count()):
        sweeps.sweep_mail()
    for mail in mailoutbox:
        found |= english_in_text(f"{mail.subject} {mail.body}")
    for game in Game.objects.exclude(phases=None):
        found |= english_in_text(told_on_discord(game))
    assert not found, "\n".join(dict.fromkeys(found.values()))
