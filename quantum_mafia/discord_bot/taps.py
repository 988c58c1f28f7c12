"""A player's use of a command, a button or a menu."""

from collections.abc import Sequence
from dataclasses import dataclass

from quantum_mafia.discord_bot import words
from quantum_mafia.discord_bot.screens import Button, Option, escaped, isolated
from quantum_mafia.discord_bot.site import Json, Site
from quantum_mafia.discord_bot.wording import Wording, say


class Declined(Exception):
    """The bot's own "no". Its text is ready to show."""


@dataclass(frozen=True)
class Table:
    """A game, as the API gives it."""

    game: Json

    @property
    def path(self) -> str:
        return f"games/{self.game['code']}"

    @property
    def wording(self) -> Wording:
        return Wording(self.game["language"], self.game["theme"])

    @property
    def in_lobby(self) -> bool:
        return bool(self.game["status"] == "lobby")

    @property
    def is_over(self) -> bool:
        return self.game["status"] in words.ENDINGS

    @property
    def phase(self) -> Json:
        if self.game["phase"] is None:
            raise Declined(say(words.NOT_STARTED))
        return dict(self.game["phase"])

    @property
    def moment(self) -> str:
        """The phase's index in play, and otherwise the status."""
        return str(self.phase["index"] if self.game["status"] == "playing" else self.game["status"])

    @property
    def you(self) -> Json:
        return self.game["you"] or {}

    @property
    def own_seat(self) -> Json:
        if self.you.get("seat") is None:
            raise Declined(say(words.NOT_SEATED))
        return self._seat(self.you["seat"])

    @property
    def living(self) -> list[Option]:
        seats = self.game["seats"]
        return [Option(str(seat["number"]), seat["name"]) for seat in seats if not seat["is_out"]]

    def name(self, number: int) -> str:
        """For a label, which has no markup."""
        return isolated(self._seat(number)["name"])

    def written_name(self, number: int) -> str:
        return escaped(self.name(number))

    def id_of(self, action: str, *details: object) -> str:
        """It holds all that a tap needs, so a button outlasts a restart."""
        return ":".join(map(str, [action, self.game["code"], self.moment, *details]))

    def button(self, label: str, action: str, *details: object, is_main: bool = False) -> Button:
        return Button(label, self.id_of(action, *details), is_main)

    def _seat(self, number: int) -> Json:
        seats: list[Json] = self.game["seats"]
        return next(seat for seat in seats if seat["number"] == number)


@dataclass(frozen=True)
class Tap(Table):
    site: Site  # as the player
    own_name: str  # in the Discord server
    details: Sequence[str] = ()  # from the id of the button or the menu
    choice: str | None = None  # what was picked or typed

    async def get(self, route: str) -> Json:
        return await self.site.get(f"{self.path}/{route}")

    async def post(self, route: str, **body: object) -> Json:
        return await self.site.post(f"{self.path}/{route}", **body)
