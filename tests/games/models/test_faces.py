"""Every seat has a face of its own."""

import re
from pathlib import Path

from games.faces import COLOURS, LOOKS, Face, free_face
from tests.playing import Party


def test_a_hundred_seats_differ_and_small_tables_share_no_creature():
    faces = []
    for _ in range(100):
        faces.append(free_face(faces))
    assert len(set(faces)) == 100
    assert {face.look for face in faces[: len(LOOKS)]} == set(LOOKS)


def test_a_wanted_face_that_is_taken_changes_only_its_colour():
    wanted = Face("owl", "berry")
    assert free_face([], wanted) == wanted
    given = free_face([wanted], wanted)
    assert given.look == "owl"
    assert given != wanted


def test_every_face_is_drawn_and_styled():
    drawn = re.findall(r'id="(\w+)"', Path("static/art/faces.svg").read_text())
    styles = Path("static/css/faces.css").read_text()
    assert tuple(drawn) == LOOKS
    assert set(re.findall(r"\.look-(\w+)", styles)) == set(LOOKS)
    assert set(re.findall(r"\.hue-(\w+)", styles)) == set(COLOURS)


def test_seats_get_their_faces_on_joining(clock):
    seats = Party().game.seats.all()
    assert len({seat.face_key for seat in seats}) == len(seats)


def test_the_kit_shows_every_role(client, db):
    page = client.get("/kit/").text
    for picture in Path("static/art").glob("**/roles/*"):
        assert picture.as_posix() in page


def test_a_face_is_changed_in_the_lobby_and_kept_for_the_next_game(clock):
    party = Party()
    party["Bo"].do("face", look="crab", colour="jade")
    assert party["Bo"].seat.face == Face("crab", "jade")
    assert party["Bo"].user.face == Face("crab", "jade")
    assert "Bo is the jade crab" in party["Cy"].refused.do("face", look="crab", colour="jade")
    assert "Choose a face" in party["Cy"].refused.do("face", look='"><b', colour="jade")
    party.start()
    assert "has started" in party["Bo"].refused.do("face", look="owl", colour="jade")
