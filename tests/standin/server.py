"""The REST API."""

import asyncio
import json
import time
from collections import Counter

from aiohttp import web

from tests.standin import payloads
from tests.standin.bucket import Bucket
from tests.standin.checks import check_request
from tests.standin.messages import Refused
from tests.standin.people import People

CALLBACK = "/interactions/{interaction_id}/{interaction_token}/callback"
WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"
ORIGINAL = WEBHOOK + "/messages/@original"
FOLLOW_UP = WEBHOOK + "/messages/{message_id}"
COMMANDS = "/applications/{application_id}/commands"
CHANNEL = "/channels/{channel_id}"
POST, THREADS = CHANNEL + "/messages", CHANNEL + "/threads"
MESSAGE = POST + "/{message_id}"
ACTIVE_THREADS = "/guilds/{guild_id}/threads/active"
MEMBER = "/guilds/{guild_id}/members/{user_id}"
ROLE = MEMBER + "/roles/{role_id}"
DEADLINE = 3

_NEW_MESSAGE, _THINKING, _UPDATE, _FORM = 4, 5, 7, 9


class StandIn(People):
    def __init__(self, check=True, delay=0.0):
        """Each reply takes `delay` seconds: half for the request to arrive, half to come back."""
        super().__init__()
        self.check, self.delay = check, delay
        self.seconds_an_upload = 0.0
        self.application = payloads.application()
        self.violations, self.requests = [], Counter()
        self.commands, self.roles, self.posts, self.threads = [], set(), {}, {}
        self._faults, self._buckets, self.rate_limited = {}, {}, 0
        self._by_nonce = {}
        self.takes_uploads = asyncio.Event()  # a test clears it to keep uploads waiting
        self.takes_uploads.set()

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

    def limit(self, method, route, requests, seconds, announced=True):
        self._buckets[method, route] = Bucket(requests, seconds, announced)

    def _routes(self):
        guild, messages = self.guild, self.messages
        return {
            ("GET", "/users/@me"): lambda *_: payloads.user(payloads.APPLICATION),
            ("GET", "/oauth2/applications/@me"): lambda *_: self.application,
            ("GET", "/users/@me/guilds"): lambda *_: [guild],
            ("GET", "/guilds/{guild_id}"): lambda *_: guild,
            ("GET", "/guilds/{guild_id}/channels"): lambda *_: self._visible_channels(),
            ("GET", MEMBER): lambda *_: guild["members"][0],
            ("GET", COMMANDS): lambda *_: self.commands,
            ("PUT", COMMANDS): self._set_commands,
            ("POST", CALLBACK): self._callback,
            ("POST", WEBHOOK): self._follow_up,
            ("GET", ORIGINAL): lambda path, *_: messages[self._acknowledged(path).original_id],
            ("PATCH", ORIGINAL): self._edit_reply,
            ("PATCH", FOLLOW_UP): self._edit_reply,
            ("DELETE", ORIGINAL): self._delete_reply,
            ("DELETE", FOLLOW_UP): self._delete_reply,
            ("POST", POST): self._post,
            ("POST", THREADS): self._start_thread,
            ("GET", POST): self._history,
            ("GET", ACTIVE_THREADS): lambda *_: {
                "threads": [*self.threads.values()],
                "members": [],
            },
            ("GET", MESSAGE): lambda path, *_: messages[path["message_id"]],
            ("PATCH", MESSAGE): lambda path, *edit: messages.edit(path["message_id"], *edit),
            ("DELETE", MESSAGE): lambda path, *_: messages.delete(path["message_id"]),
            ("GET", CHANNEL): lambda path, *_: self._channel(path),
            ("DELETE", CHANNEL): self._delete_thread,
            ("PUT", ROLE): lambda path, *_: self.roles.add(
                (int(path["user_id"]), int(path["role_id"]))
            ),
        }

    def _endpoint(self, method, route, handler):
        async def respond(request):
            self.requests[method, route] += 1
            body, files = await _read_body(request)
            if on_the_way := self.delay / 2 + self.seconds_an_upload * bool(files):
                await asyncio.sleep(on_the_way)
            if files:
                await self.takes_uploads.wait()
            bucket = self._buckets.get((method, route))
            try:
                if bucket and not bucket.take():
                    self.rate_limited += 1
                    response = _error(429, 0, bucket.reset_after)
                else:
                    response = _json(handle(request, body, files))
            except Refused as refusal:
                response = _error(refusal.status, refusal.code)
            response.headers.update(bucket.headers if bucket else {})
            if self.delay:
                await asyncio.sleep(self.delay / 2)
            return response

        def handle(request, body, files):
            needs_token = not route.startswith(("/interactions", "/webhooks"))
            if needs_token and request.headers.get("Authorization") != f"Bot {payloads.TOKEN}":
                raise Refused(401, 0)
            if fault := self._faults.pop((method, route), None):
                status, code, after_accepting = fault
                if after_accepting:
                    handler(request.match_info, body, files)
                raise Refused(status, code)
            if self.check:
                try:
                    check_request(method, route, body, files)
                except AssertionError as violation:
                    self.violations.append((route, str(violation)))
                    raise Refused(400, 50035) from None
            return handler(request.match_info, body, files)

        return respond

    def _set_commands(self, path, body, files):
        known = {"application_id": path["application_id"], "version": "1", "description": ""}
        self.commands = [known | it | {"id": str(next(self.messages.ids))} for it in body]
        return self.commands

    def _callback(self, path, body, files):
        exchange = self._exchanges.get(path["interaction_token"])
        if exchange and exchange.acknowledged_in is not None:
            raise Refused(400, 40060)
        if exchange is None or (waited := time.perf_counter() - exchange.sent_at) > DEADLINE:
            raise Refused(404, 10062)
        kind, data, message = body["type"], body.get("data") or {}, exchange.clicked
        if kind in (_NEW_MESSAGE, _THINKING):
            message = self.messages.add(data, files, exchange.user_id, exchange.channel_id)
        elif kind == _UPDATE:
            message = self.messages.edit(message["id"], data, files)
        exchange.acknowledged_in, exchange.thinking = waited, kind == _THINKING
        exchange.original_id = message and message["id"]
        summary = {"id": path["interaction_id"], "type": 2}
        if kind == _FORM:
            exchange.finish(modal=data)
        if kind not in (_NEW_MESSAGE, _UPDATE):
            return {"interaction": summary}
        summary["response_message_id"] = message["id"]
        resource = {"type": kind, "message": exchange.saw(message)}
        return {"interaction": summary, "resource": resource}

    def _acknowledged(self, path):
        """A token serves only once its interaction has been acknowledged, and so in time."""
        exchange = self._exchanges.get(path["webhook_token"])
        if exchange is None or exchange.acknowledged_in is None:
            raise Refused(404, 10015)
        return exchange

    def _edit_reply(self, path, body, files):
        exchange = self._acknowledged(path)
        message = self.messages.edit(path.get("message_id", exchange.original_id), body, files)
        exchange.thinking = False
        return exchange.saw(message)

    def _delete_reply(self, path, body, files):
        self.messages.delete(path.get("message_id", self._acknowledged(path).original_id))

    def _follow_up(self, path, body, files):
        exchange = self._acknowledged(path)
        # The first follow-up takes the place of "thinking", if that is still there.
        if exchange.thinking and exchange.original_id in self.messages:
            return self._edit_reply(path, body, files)
        return exchange.saw(self.messages.add(body, files, exchange.user_id, exchange.channel_id))

    def _visible_channels(self):
        return [it for it in self.guild["channels"] if it["name"] != payloads.HIDDEN]

    def _channel(self, path):
        for channel in [*self._visible_channels(), *self.threads.values()]:
            if channel["id"] == path["channel_id"]:
                return channel
        is_hidden = path["channel_id"] in (it["id"] for it in self.guild["channels"])
        raise Refused(403, 50001) if is_hidden else Refused(404, 10003)

    def _history(self, path, body, files):
        here = [it for it in self.messages if it["channel_id"] == self._channel(path)["id"]]
        return [it for it in reversed(here) if not it["flags"] & payloads.EPHEMERAL][:100]

    def _post(self, path, body, files):
        if self._channel(path)["type"] == payloads.FORUM:
            raise Refused(400, 50008)
        # A nonce makes a second request harmless. Follow-ups and forum posts have none.
        if body.get("enforce_nonce") and body["nonce"] in self._by_nonce:
            return self._by_nonce[body["nonce"]]
        message = self.messages.add(body, files, channel_id=path["channel_id"])
        self.posts[message["id"]] = self._by_nonce[body.get("nonce")] = message
        return message

    def _start_thread(self, path, body, files):
        forum, chosen = self._channel(path), {str(it) for it in body.get("applied_tags", [])}
        if forum["flags"] & payloads.REQUIRE_TAG and not chosen:
            raise Refused(400, 40067)
        if chosen - {tag["id"] for tag in forum["available_tags"] if not tag["moderated"]}:
            raise Refused(403, 50013)
        message = self.messages.add(body["message"], files)
        thread = payloads.thread(message["id"], body["name"], sorted(chosen))
        self.threads[thread["id"]] = thread | {"message": message}
        return self.threads[thread["id"]]

    def _delete_thread(self, path, body, files):
        """It takes Manage Threads, even for a post of one's own."""
        raise Refused(403, 50013)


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


def _error(status, code, retry_after=0.05):
    # Without Via, discord.py takes a 429 for a ban and does not retry.
    body = {"message": "Refused by the stand-in", "code": code, "retry_after": retry_after}
    return _json(body, status, {"Via": "1.1 stand-in"})
