"""A reader's own notes. Nobody else is ever shown them."""

from django.http import Http404, HttpRequest
from pydantic import BaseModel, Field

from games.actions import reading
from games.api.access import viewer_for
from games.api.paging import Whole
from games.api.routes import Router
from games.models import Note, ReadMark
from games.reads.visibility import Viewer
from games.refusals import Code, Refusal

router = Router(tags=["Playing"])


class NotesView(BaseModel):
    seats: dict[int, str] = Field(description="Your note on each.")
    rows: dict[int, str] = Field(description="Your labels on a numbered scoreboard.")
    read_up_to: int


class NoteOnSeat(BaseModel):
    seat: Whole
    text: str


class LabelOnRow(BaseModel):
    row: Whole
    text: str


@router.get("/games/{slug:code}/notes", summary="Read your notes")
def get_notes(request: HttpRequest, code: str) -> NotesView:
    return _notes_of(viewer_for(request, code))


def _notes_of(viewer: Viewer) -> NotesView:
    if viewer.user is None:
        raise Http404
    game = viewer.loaded.game
    notes = Note.objects.filter(user=viewer.user, about__game=game).order_by("about__number")
    labels = viewer.user.row_labels.filter(game=game).order_by("row")
    mark = ReadMark.objects.filter(user=viewer.user, game=game).first()
    return NotesView(
        seats=dict(notes.values_list("about__number", "text")),
        rows=dict(labels.values_list("row", "text")),
        read_up_to=mark.post if mark else 0,
    )


@router.post("/games/{slug:code}/notes", summary="Write a note on a seat")
def save_note(request: HttpRequest, code: str, asked: NoteOnSeat) -> NotesView:
    viewer = viewer_for(request, code)
    about = viewer.loaded.seats.get(asked.seat)
    if viewer.user is None or about is None:
        raise Refusal(Code.NOT_FOUND, "There is no such seat.")
    reading.save_note(viewer.user, about, asked.text)
    return _notes_of(viewer)


@router.post("/games/{slug:code}/row-labels", summary="Label a scoreboard's row")
def save_row_label(request: HttpRequest, code: str, asked: LabelOnRow) -> NotesView:
    viewer = viewer_for(request, code)
    if viewer.user is None:
        raise Http404
    reading.save_row_label(viewer.user, viewer.loaded.game, asked.row, asked.text)
    return _notes_of(viewer)
