"""People in a channel of the stand-in. They can use only what they have been shown."""

import copy
import re

from tests.discord_bot.stand_in import BOT, EPHEMERAL


def plain(text):
    """As it is read: with no escapes, and none of the marks that can't be seen."""
    return re.sub(r"\\(.)", r"\1", re.sub("[\u2068\u2069\u200b]", "", text))


def text_of(message):
    return plain(message["content"])


def controls(message):
    return [control for row in message["components"] for control in row["components"]]


def buttons(message):
    return {each["label"]: each for each in controls(message) if "label" in each}


def menus(message):
    return [each for each in controls(message) if "options" in each]


class Room:
    """A channel, and its group as the site's API shows it."""

    def __init__(self, discord, api):
        self.discord = discord
        self.api = api
        self.id = discord.new_id()
        self.messages = discord.channels[self.id]

    def people(self, *names):
        return [Person(self, name) for name in names]

    def count(self, button, holding=""):
        """Waits for the message that has this button and this text."""

        def find():
            having = (each for each in self.messages if button in buttons(each))
            return next((each for each in having if holding in text_of(each)), None)

        return copy.deepcopy(self.discord.until(find))

    def wait_for(self, text):
        return self.discord.until(lambda: [m for m in self.messages if text in text_of(m)])

    @property
    def path(self):
        (group,) = self.read("/groups", outside_id=f"discord:{self.id}")["items"]
        return f"/games/{group['game']['code']}"

    def read(self, path, person=None, **query):
        headers = {"Outside-Id": person.id} if person else {}
        return self.api.get(path, params=query, headers=headers).raise_for_status().json()

    def announced(self):
        """All but the opening, which the site words afresh once the first phase has begun."""
        told = self.read(f"{self.path}/texts/announcements", limit=200)["items"]
        return [part for each in told[1:] for part in each["texts"]["discord"]]

    def posted(self):
        """All that the bot has said after the opening, but for the count."""
        own = [m["content"] for m in self.messages if m["author"] == BOT and not m["components"]]
        assert "Welcome to Quantum Mafia" in own[0]
        return own[1:]


class Person:
    def __init__(self, room, name):
        self.room = room
        self.name = name
        self.locale = "en-US"
        self.id = room.discord.new_id()
        self.user = {"id": self.id, "username": "someone", "discriminator": "0", "avatar": None}

    def say(self, text):
        self.room.messages.append(self.room.discord.message(self.room.id, self.user, content=text))

    def call(self, route, **body):
        """Straight to the site, for the steps that a test isn't about."""
        answer = self.room.api.post(route, json=body, headers={"Outside-Id": self.id})
        assert answer.status_code == 200, answer.text
        return answer.json()

    def command(self, line, **options):
        return self.answer_to(self.start_command(line, **options))

    def start_command(self, line, **options):
        return self._interact(2, self._command_data(line, options))

    def suggestions(self, typed):
        data = self._command_data("vote", {"player": typed})
        data["options"][0]["focused"] = True
        interaction = self._interact(4, data)
        choices = self.room.discord.until(lambda: interaction.callback)["data"]["choices"]
        return [choice["name"] for choice in choices]

    def press(self, message, label):
        data = {"component_type": 2, "custom_id": buttons(message)[label]["custom_id"]}
        return self.answer_to(self._interact(3, data, message))

    def pick(self, message, label, menu=0):
        """Turns a long menu's pages until it finds the option that ends so."""
        for _ in range(10):
            shown = menus(message)[menu]
            found = [each for each in shown["options"] if plain(each["label"]).endswith(label)]
            option = found[0] if found else shown["options"][-1]
            assert found or option["label"].startswith("More…"), shown
            data = {"component_type": 3, "custom_id": shown["custom_id"]}
            message = self.answer_to(
                self._interact(3, data | {"values": [option["value"]]}, message)
            )
            if found:
                return message
        raise AssertionError(f"no page has {label}")

    def answer_to(self, interaction):
        answer = self.room.discord.until(lambda: interaction.answers)[0]
        assert answer["flags"] & EPHEMERAL, "everyone saw it"
        return answer

    def _command_data(self, line, options):
        name, *inner = line.split()
        known = next(each for each in self.room.discord.commands if each["name"] == name)
        if inner:
            known = next(each for each in known["options"] if each["name"] == inner[0])
        types = {each["name"]: each["type"] for each in known["options"]}
        given = [{"name": key, "type": types[key], "value": to} for key, to in options.items()]
        if inner:
            given = [{"name": inner[0], "type": 1, "options": given}]
        return {"id": "7", "type": 1, "name": name, "options": given}

    def _interact(self, kind, data, message=None):
        member = {"user": self.user, "nick": self.name, "roles": [], "flags": 0}
        return self.room.discord.interact(self.room.id, member, kind, data, message, self.locale)
