"""Discord's gateway and HTTP API, on loopback. It refuses what Discord would, and keeps a list.

Its clock moves only by `skip`, so a slow machine never misses the three seconds.
"""

import asyncio
import json
import threading
import time
from collections import defaultdict
from dataclasses import dataclass, field

from aiohttp import web

from tests.discord_bot import limits
from tests.discord_bot.limits import Rejected

TOKEN = "stand-in.bot.token"
BOT = {"id": "900", "username": "Mafia", "discriminator": "0", "avatar": None, "bot": True}
VIEW = 1 << 10
SEND = 1 << 11
HISTORY = 1 << 16
EPHEMERAL = 1 << 6
PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15
_EPOCH = 1420070400000
_LIMITED_EVERY = 7  # one in this many calls about a channel
_RETRY_AFTER = 0.02


@dataclass
class Interaction:
    payload: dict
    at: float
    callback: dict | None = None
    original: dict | None = None
    answers: list = field(default_factory=list)


def _json(data, status=200, **headers):
    """The library wants a content type with no charset."""
    headers["Content-Type"] = "application/json"
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


async def _body_of(request):
    if request.content_type != "multipart/form-data":
        return await request.json() if request.can_read_body else None
    form = await request.post()
    return json.loads(form["payload_json"]) | {"file": form["files[0]"].file.read().decode()}


class StandIn:
    def __init__(self):
        self.channels = defaultdict(list)  # their messages, the oldest first
        self.permissions = defaultdict(lambda: VIEW | SEND | HISTORY)
        self.commands = []
        self.pings = []
        self.refusals = []
        self.sessions = 0
        self.filtered = None  # text that the server's filter blocks
        self.hang = None  # ("before" or "after" storing, text): that post is never answered
        self.has_hung = False
        self._now = 0
        self._last_id = 0
        self._calls = 0
        self._limited_until = {}
        self._nonces = {}
        self._interactions = {}
        self._sequence = 0
        self._changed = threading.Condition()
        self._loop = asyncio.new_event_loop()

    def __enter__(self):
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self._run(self._start())
        return self

    def __exit__(self, *_):
        self._run(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)

    def skip(self, seconds):
        self._now += seconds

    def until(self, condition):
        """The limit is for a test that would otherwise hang."""
        with self._changed:
            result = self._changed.wait_for(condition, 40)
        assert result, f"it never happened. Refused: {self.refusals}"
        return result

    def new_id(self):
        self._last_id = max(self._last_id + 1, (int(time.time() * 1000) - _EPOCH) << 22)
        return str(self._last_id)

    def message(self, channel, author=BOT, **body):
        usual = {"id": self.new_id(), "channel_id": channel, "author": author, "type": 0}
        return usual | {"content": "", "components": [], "flags": 0} | body

    def interact(self, channel, member, kind, data, message=None, locale="en-US"):
        id = self.new_id()
        payload = {
            "id": id,
            "application_id": BOT["id"],
            "type": kind,
            "data": data,
            "token": f"secret-{id}",
            "version": 1,
            "locale": locale,
            "guild_id": "1",
            "channel_id": channel,
            "channel": {"id": channel, "type": 0, "name": "mafia", "position": 0},
            "member": member,
            "app_permissions": str(self.permissions[channel]),
            "attachment_size_limit": 1,
        }
        if message:
            payload["message"] = message
        interaction = Interaction(payload, self._now)
        self._interactions[payload["token"]] = interaction
        self._run(self._dispatch("INTERACTION_CREATE", payload))
        return interaction

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(30)

    async def _start(self):
        app = web.Application()
        app.router.add_get("/gateway", self._gateway)
        messages = "/channels/{channel}/messages"
        for method, path, handler in [
            ("GET", "/users/@me", lambda *_: BOT),
            ("GET", "/oauth2/applications/@me", self._application),
            ("PUT", "/applications/{app}/commands", self._set_commands),
            ("POST", "/interactions/{id}/{token}/callback", self._callback),
            ("PATCH", "/webhooks/{app}/{token}/messages/@original", self._edit_original),
            ("POST", "/webhooks/{app}/{token}", self._follow_up),
            ("GET", messages, self._history),
            ("POST", messages, self._post),
            ("PATCH", messages + "/{id}", self._edit),
            ("DELETE", messages + "/{id}", self._delete),
            ("*", "/{anything:.*}", self._unknown),
        ]:
            app.router.add_route(method, f"/api/v10{path}", self._route(handler))
        self._runner = web.AppRunner(app, shutdown_timeout=0.1, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]

    def _route(self, handler):
        async def handle(request):
            body = await _body_of(request)
            with self._changed:
                self._changed.notify_all()
                try:
                    limited = self._admit(request)
                    answer = handler(request, body) if limited is None else limited
                except Rejected as why:
                    self.refusals.append((why.code, str(why)))
                    return _json({"code": why.code, "message": str(why)}, why.status)
            if answer is None:
                await asyncio.Event().wait()
            return answer if isinstance(answer, web.StreamResponse) else _json(answer)

        return handle

    def _admit(self, request):
        has_token = request.headers.get("Authorization") == f"Bot {TOKEN}"
        if "token" not in request.match_info and not has_token:
            raise Rejected(401, 0, "Unauthorized")
        if channel := request.match_info.get("channel"):
            if not self.permissions[channel] & VIEW:
                raise Rejected(403, 50001, "Missing Access")
            return self._rate_limit((request.method, channel))
        return None

    def _rate_limit(self, bucket):
        if time.monotonic() < self._limited_until.get(bucket, 0):
            self.refusals.append((429, "asked again before its retry_after"))
        self._calls += 1
        if self._calls % _LIMITED_EVERY:
            return None
        self._limited_until[bucket] = time.monotonic() + _RETRY_AFTER / 2
        limited = {"message": "Rate limited", "retry_after": _RETRY_AFTER, "global": False}
        return _json(limited, 429, Via="1.1 google")

    def _unknown(self, request, body):
        raise Rejected(404, 0, f"no such route: {request.path}")

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            sent = frame.json()
            if sent["op"] == 1:
                await socket.send_json({"op": 11})
            elif sent["d"]["token"] != TOKEN:
                await socket.close(code=4004)
            elif sent["d"]["intents"] & PRIVILEGED_INTENTS:
                await socket.close(code=4014)
            else:
                await self._greet(socket)
        return socket

    async def _greet(self, socket):
        self._socket = socket
        again = f"ws://127.0.0.1:{self.port}/gateway"
        ready = {"user": BOT, "guilds": [], "session_id": "1", "resume_gateway_url": again}
        await self._dispatch("READY", ready | {"application": {"id": BOT["id"], "flags": 0}})
        with self._changed:
            self.sessions += 1
            self._changed.notify_all()

    async def _dispatch(self, event, data):
        self._sequence += 1
        await self._socket.send_json({"op": 0, "t": event, "s": self._sequence, "d": data})

    def _application(self, request, body):
        about = {"name": "Mafia", "description": "", "icon": None, "verify_key": "", "owner": BOT}
        return about | {"id": BOT["id"], "bot_public": False, "bot_require_code_grant": False}

    def _set_commands(self, request, commands):
        for command in commands:
            limits.check_command(command)
        self.commands = [each | {"id": "7", "application_id": BOT["id"]} for each in commands]
        return self.commands

    def _callback(self, request, body):
        interaction = self._interactions[request.match_info["token"]]
        if self._now > interaction.at + 3:
            raise Rejected(404, 10062, "Unknown interaction")
        if interaction.callback:
            raise Rejected(400, 40060, "Interaction has already been acknowledged")
        payload = interaction.payload
        allowed = {2: [5], 3: [5, 6], 4: [8]}[payload["type"]]
        limits.require(body["type"] in allowed, "an answer that this stand-in doesn't take")
        if body["type"] == 8:
            limits.check_choices(body["data"]["choices"])
        elif body["type"] == 6:
            interaction.original = payload["message"]
        else:
            interaction.original = self._reply(interaction, body.get("data", {}))
        interaction.callback = body
        return {"interaction": {"id": payload["id"], "type": payload["type"]}}

    def _reply(self, interaction, body):
        channel = interaction.payload["channel_id"]
        message = self.message(channel, **body)
        if not message["flags"] & EPHEMERAL:
            self.channels[channel].append(message)
        return message

    def _acknowledged(self, request, body):
        interaction = self._interactions[request.match_info["token"]]
        if interaction.callback is None:
            raise Rejected(404, 10015, "Unknown Webhook")
        if self._now > interaction.at + 15 * 60:
            raise Rejected(401, 50027, "Invalid Webhook Token")
        limits.check_message(body)
        self.pings += limits.pinged_by(body)
        return interaction

    def _edit_original(self, request, body):
        interaction = self._acknowledged(request, body)
        interaction.original.update(body, attachments=[])
        interaction.answers.append(interaction.original)
        return interaction.original

    def _follow_up(self, request, body):
        interaction = self._acknowledged(request, body)
        interaction.answers.append(self._reply(interaction, body))
        return interaction.answers[-1]

    def _history(self, request, body):
        channel = request.match_info["channel"]
        if not self.permissions[channel] & HISTORY:
            return []
        later = [m for m in self.channels[channel] if int(m["id"]) > int(request.query["after"])]
        return later[: int(request.query["limit"])][::-1]

    def _post(self, request, body):
        channel = request.match_info["channel"]
        if not self.permissions[channel] & SEND:
            raise Rejected(403, 50013, "Missing Permissions")
        limits.check_message(body)
        if self.filtered and self.filtered in body["content"]:
            raise Rejected(400, 200000, "Message was blocked by automatic moderation")
        nonce = body.pop("nonce")
        earlier, sent_at = self._nonces.get(nonce, (None, 0))
        if body.pop("enforce_nonce", False) and earlier and self._now < sent_at + 120:
            return earlier
        hang = self.hang[0] if self.hang and self.hang[1] in body["content"] else None
        message = self.message(channel, **body)
        if hang != "before":
            self._nonces[nonce] = (message, self._now)
            self.channels[channel].append(message)
            self.pings += limits.pinged_by(body)
        if hang:
            self.hang = None
            self.has_hung = True
            return None
        return message

    def _stored(self, request):
        for message in self.channels[request.match_info["channel"]]:
            if message["id"] == request.match_info["id"]:
                return message
        raise Rejected(404, 10008, "Unknown Message")

    def _edit(self, request, body):
        limits.check_message(body)
        self._stored(request).update(body)
        return self._stored(request)

    def _delete(self, request, body):
        self.channels[request.match_info["channel"]].remove(self._stored(request))
        return web.Response(status=204)
