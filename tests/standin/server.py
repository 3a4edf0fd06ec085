"""The REST API, and the people who use the bot through it."""

import asyncio
import itertools
import json
import time
from collections import Counter
from dataclasses import dataclass, field

from aiohttp import web

from tests import discord_limits as limits
from tests.standin import payloads
from tests.standin.checks import check_request
from tests.standin.gateway import Gateway

CALLBACK = "/interactions/{interaction_id}/{interaction_token}/callback"
WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"
ORIGINAL = WEBHOOK + "/messages/@original"
FOLLOW_UP = WEBHOOK + "/messages/{message_id}"
COMMANDS = "/applications/{application_id}/commands"
MESSAGE = "/channels/{channel_id}/messages/{message_id}"
MEMBER = "/guilds/{guild_id}/members/{user_id}"
ROLE = MEMBER + "/roles/{role_id}"
DEADLINE = 3


@dataclass
class Exchange:
    """One interaction, and what the bot made of it."""

    user_id: int
    clicked: dict | None
    sent_at: float = field(default_factory=time.perf_counter)
    finished: asyncio.Event = field(default_factory=asyncio.Event)
    acknowledged_in: float | None = None
    finished_in: float | None = None
    deferred_flags: int = 0
    message: dict | None = None
    modal: dict | None = None
    progress: list[str] = field(default_factory=list)

    @property
    def text(self):
        texts = limits.of_type(self.message["components"], limits.TEXT)
        whole = "\n".join([self.message["content"], *(text["content"] for text in texts)])
        return whole.strip().replace("\u00a0", " ")

    @property
    def ids(self):
        return [
            it["custom_id"] for it in limits.walk(self.message["components"]) if "custom_id" in it
        ]

    def finish(self, message=None, modal=None):
        self.message, self.modal = message, modal
        self.finished_in = time.perf_counter() - self.sent_at
        self.finished.set()


class StandIn:
    def __init__(self, check=True):
        self.gateway, self.check = Gateway(), check
        self.violations, self.requests = [], Counter()
        self.commands, self.roles, self.posts = [], set(), {}
        self._exchanges, self._faults, self._ids = {}, {}, itertools.count(10**17)

    async def __aenter__(self):
        app = web.Application(client_max_size=20 * 2**20)
        app.router.add_get("/gateway", self.gateway.serve)
        for (method, route), handler in self._routes().items():
            app.router.add_route(method, f"/api{route}", self._endpoint(method, route, handler))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        port = self._runner.addresses[0][1]
        self.api_url, self.gateway.url = (
            f"http://127.0.0.1:{port}/api",
            f"ws://127.0.0.1:{port}/gateway",
        )
        return self

    async def __aexit__(self, *error):
        await self._runner.cleanup()

    def fail(self, method, route, status, code=0, after_accepting=False):
        self._faults[method, route] = status, code, after_accepting

    async def slash(self, user_id, name, /, permissions=0, wait=10, **options):
        return await self._interact(
            2, user_id, payloads.command(name, options), None, permissions, wait
        )

    async def click(self, card, custom_id, user_id=None, permissions=0, wait=10):
        data = {"custom_id": custom_id, "component_type": 2}
        return await self._interact(
            3, user_id or card.user_id, data, card.message, permissions, wait
        )

    async def answer(self, card):
        """Press the first choice of a question."""
        return await self.click(card, card.ids[0])

    async def _interact(self, kind, user_id, data, clicked, permissions, wait):
        event = payloads.interaction(next(self._ids), kind, user_id, data, clicked, permissions)
        exchange = self._exchanges[event["token"]] = Exchange(user_id, clicked)
        try:
            await self.gateway.emit("INTERACTION_CREATE", event)
            async with asyncio.timeout(wait):
                await exchange.finished.wait()
        finally:
            del self._exchanges[event["token"]]
        return exchange

    def _routes(self):
        guild = payloads.guild()
        return {
            ("GET", "/users/@me"): lambda *_: payloads.user(payloads.APPLICATION),
            ("GET", "/oauth2/applications/@me"): lambda *_: payloads.application(),
            ("GET", "/users/@me/guilds"): lambda *_: [guild],
            ("GET", "/guilds/{guild_id}"): lambda *_: guild,
            ("GET", "/guilds/{guild_id}/channels"): lambda *_: guild["channels"],
            ("GET", MEMBER): lambda *_: guild["members"][0],
            ("GET", COMMANDS): lambda *_: self.commands,
            ("PUT", COMMANDS): self._set_commands,
            ("POST", CALLBACK): self._callback,
            ("POST", WEBHOOK): self._follow_up,
            ("PATCH", ORIGINAL): self._edit_original,
            ("PATCH", FOLLOW_UP): self._follow_up,
            ("DELETE", FOLLOW_UP): lambda *_: None,
            ("DELETE", ORIGINAL): lambda *_: None,
            ("POST", "/channels/{channel_id}/messages"): self._post,
            ("PATCH", MESSAGE): self._post,
            ("PUT", ROLE): lambda path, _: self.roles.add(
                (int(path["user_id"]), int(path["role_id"]))
            ),
        }

    def _endpoint(self, method, route, handler):
        async def respond(request):
            self.requests[method, route] += 1
            body, files = await _read_body(request)
            needs_token = not route.startswith(("/interactions", "/webhooks"))
            if needs_token and request.headers.get("Authorization") != f"Bot {payloads.TOKEN}":
                return _error(401, 0)
            if fault := self._faults.pop((method, route), None):
                status, code, after_accepting = fault
                if after_accepting:
                    handler(request.match_info, body)
                return _error(status, code)
            if self.check:
                try:
                    check_request(method, route, body, files)
                except AssertionError as violation:
                    self.violations.append((route, str(violation)))
                    return _error(400, 50035)
            result = handler(request.match_info, body)
            return result if isinstance(result, web.Response) else _json(result)

        return respond

    def _set_commands(self, path, body):
        known = {"application_id": path["application_id"], "version": "1"}
        self.commands = [command | known | {"id": str(next(self._ids))} for command in body]
        return self.commands

    def _callback(self, path, body):
        exchange = self._exchanges.get(path["interaction_token"])
        if exchange is None or time.perf_counter() - exchange.sent_at > DEADLINE:
            return _error(404, 10062)
        if exchange.acknowledged_in is not None:
            return _error(400, 40060)
        exchange.acknowledged_in = time.perf_counter() - exchange.sent_at
        kind, data = body["type"], body.get("data") or {}
        if kind == 4:
            exchange.finish(payloads.message(next(self._ids), data, exchange.user_id))
        elif kind == 7:
            self._edit(exchange, data)
        elif kind == 9:
            exchange.finish(modal=data)
        exchange.deferred_flags = data.get("flags") or 0
        summary = {"id": path["interaction_id"], "type": 2}
        if exchange.message is None:
            return {"interaction": summary}
        summary["response_message_id"] = exchange.message["id"]
        return {"interaction": summary, "resource": {"type": kind, "message": exchange.message}}

    def _edit(self, exchange, body):
        before = exchange.clicked or {"id": next(self._ids), "flags": exchange.deferred_flags}
        flags = before["flags"] & payloads.EPHEMERAL | body.get("flags", 0)
        exchange.finish(payloads.message(before["id"], body | {"flags": flags}, exchange.user_id))
        return exchange.message

    def _edit_original(self, path, body):
        exchange = self._exchanges.get(path["webhook_token"])
        if _is_interim(exchange, body):
            return payloads.message(1, body)
        return self._edit(exchange, body) if exchange else _error(404, 10015)

    def _follow_up(self, path, body):
        exchange = self._exchanges.get(path["webhook_token"])
        if _is_interim(exchange, body):
            return payloads.message(1, body)
        if exchange is None or exchange.acknowledged_in is None:
            return _error(404, 10015)
        exchange.finish(payloads.message(next(self._ids), body, exchange.user_id))
        return exchange.message

    def _post(self, path, body):
        message = payloads.message(path.get("message_id") or next(self._ids), body)
        self.posts[message["id"]] = message
        return message


def _is_interim(exchange, body):
    """A placeholder, the welcome or the LLM's progress, rather than the answer."""
    texts = limits.of_type(body.get("components") or [], limits.TEXT)
    first = texts[0]["content"] if texts else body.get("content") or ""
    if exchange and first.startswith(("⏳", "✍️")):
        exchange.progress.append(first.replace("\u00a0", " "))
    return first.startswith(("…", "👋", "⏳", "✍️"))


async def _read_body(request):
    if request.content_type != "multipart/form-data":
        return (await request.json() if request.can_read_body else None), {}
    parts = {part.filename: await part.read() async for part in await request.multipart()}
    return json.loads(parts.pop(None)), parts


def _json(data, status=200, headers=None):
    if data is None:
        return web.Response(status=204)
    # discord.py wants this content type to the letter, with no charset.
    headers = {"Content-Type": "application/json"} | (headers or {})
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def _error(status, code):
    # Without Via, discord.py takes a 429 for a ban and does not retry.
    body = {"message": "Refused by the stand-in", "code": code, "retry_after": 0.05}
    return _json(body, status, {"Via": "1.1 stand-in"})
