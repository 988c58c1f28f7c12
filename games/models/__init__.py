from games.models.audit import AuditEntry
from games.models.board_entries import BoardEntry
from games.models.bridges import Bridge, OutsidePlayer
from games.models.games import Game, Move, Secret
from games.models.graveyard import GravePost, GraveReader
from games.models.groups import Group, Member, Score
from games.models.guesses import Guess
from games.models.lasting_key import LastingKey
from games.models.lobby import LobbyLine
from games.models.moderation import Invitation, Message, Moderator, UsedInvitation, Waiting
from games.models.notices import Notice
from games.models.phases import Phase, Submission, Vote
from games.models.posts import Event, Post, PostEdit, Spelling
from games.models.pushes import Push, PushSubscription
from games.models.replays import ReplayPart, StoredReplay
from games.models.rooms import RoomCode
from games.models.seat_links import SeatLink
from games.models.seats import FormerPlayer, Seat
from games.models.sent import SentMark
from games.models.site import Estimate, Mail, Pulse, Receipt, Upload, Usage
from games.models.tokens import ApiToken
from games.models.users import Note, ReadMark, RowLabel, User
from games.models.webhooks import Webhook
