from games.models.games import Game, Move, Secret
from games.models.moderation import AuditEntry, Invitation, Message, Moderator, Waiting
from games.models.phases import Phase, Submission, Vote
from games.models.posts import Event, Post
from games.models.seats import FormerPlayer, Seat
from games.models.site import Estimate, Mail, Pulse, Upload, Usage
from games.models.users import Note, ReadMark, User

__all__ = [
    "AuditEntry",
    "Estimate",
    "Event",
    "FormerPlayer",
    "Game",
    "Invitation",
    "Mail",
    "Message",
    "Moderator",
    "Move",
    "Note",
    "Phase",
    "Post",
    "Pulse",
    "ReadMark",
    "Seat",
    "Secret",
    "Submission",
    "Upload",
    "Usage",
    "User",
    "Vote",
    "Waiting",
]
