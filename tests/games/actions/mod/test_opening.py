"""The opening post, and its edits."""

from games.desk.pages.outbox import Outbox
from games.models import Game, Post
from tests.playing import Party

STORY = "# The harbour\r\nFog hides the **lighthouse**."
EDITED = "# The harbour\nFog hides the **ferry**."


def opened(**settings):
    party = Party(size=5, **settings)
    Game.objects.update(opening_post=STORY)
    return party.start()


def found(person, query):
    return [post.number for post in person.get("thread/", q=query).context["found"].posts]


def test_the_mod_opens_the_thread_and_everyone_sees_the_edits(clock):
    party = opened(mod=True)
    ada = party["Ada"]
    assert party.game.posts.first().kind == Post.Kind.MOD
    assert found(ada, "lighthouse") == [1]
    assert "Only the host" in ada.refused.do("edit-opening", text="Mine")
    for _ in range(2):
        party.mod.do("edit-opening", text=EDITED, edits=0)
    assert "edited since" in party.mod.refused.do("edit-opening", text="Blind", edits=0)
    assert "Write something" in party.mod.refused.do("edit-opening", text=" ")
    assert (found(ada, "lighthouse"), found(ada, "ferry")) == ([], [1])
    assert "1 edit <" in ada.page("thread/")
    page = party.stranger().page("opening/")
    assert "<del> **lighthouse**.</del>" in page and "<ins> **ferry**.</ins>" in page
    assert "Save the edit" not in page
    assert "Save the edit" in party.mod.page("opening/")


def test_hiding_the_post_hides_its_edits(clock):
    party = opened(mod=True)
    party.mod.do("edit-opening", text=EDITED)
    party.mod.order("hide", post=1, reason="A slip")
    assert party["Ada"].get("opening/").status_code == 404


def test_a_playing_host_has_no_blue_and_no_name(clock):
    party = opened()
    party["Ada"].do("edit-opening", text=EDITED)
    post = party["Bo"].page("opening/").split("<article")[1].split("</article>")[0]
    assert "The host" in post and "ferry" in post
    assert "official" not in post and "Ada" not in post
    assert party["Bo"].get("posts/1/quote").json()["text"].startswith('[quote="The host"')


def test_an_edit_makes_the_outbox_offer_the_post_again(clock):
    party = opened(mod=True)

    def first():
        return Outbox(party.loaded, "").step(1)["messages"][0]

    for key in ("1-all", "1-all-edit0"):
        party.game.sent_marks.create(key=key)
    assert first()["is_sent"]
    party.mod.do("edit-opening", text=EDITED)
    assert not first()["is_sent"]
    assert "[b]ferry[/b]" in first()["texts"]["bbcode"][0]


def test_the_downloaded_thread_has_the_edits(clock):
    party = opened(mod=True)
    party.mod.do("edit-opening", text=EDITED)
    party.mod.order("abandon", reason="Fog")
    assert "**lighthouse**.</del>" in party["Ada"].page("replay/thread.html")
