"""The messages that Discord holds, and how it treats their files."""

import itertools
import json
from collections import OrderedDict
from copy import deepcopy
from datetime import UTC, datetime

from tests import discord_limits as limits
from tests.standin import payloads

HARMFUL_LINK = "https://harmful.invalid"
KEPT = 5000


class Refused(Exception):
    def __init__(self, status, code):
        self.status, self.code = status, code


class Messages:
    def __init__(self):
        self.ids = itertools.count(10**17)
        self.refuses_pictures_in_edits = False
        self.notified = []  # each mention that reached someone, as (channel, user)
        self._held = OrderedDict()

    def __getitem__(self, message_id):
        if str(message_id) not in self._held:
            raise Refused(404, 10008)
        return self._held[str(message_id)]

    def __contains__(self, message_id):
        return str(message_id) in self._held

    def __iter__(self):
        return iter(self._held.values())

    def add(self, body, files, asked_by=None, channel_id=None):
        """With no channel, it is the first message of a forum post, and shares the post's id."""
        body, message_id = self._accepted(body, files, []), next(self.ids)
        message = payloads.message(message_id, body, asked_by, channel_id or message_id)
        # A mention notifies, and adds someone to a thread, only if the request allows it.
        for user_id in (body.get("allowed_mentions") or {}).get("users", []):
            if f"<@{user_id}>" in json.dumps(message):
                self.notified.append((message["channel_id"], int(user_id)))
        return self._hold(message)

    def edit(self, message_id, body, files):
        before = self[message_id]
        old, new = (it.get("components") or [] for it in (before, body))
        adds_picture = limits.of_type(new, limits.GALLERY) and not limits.of_type(
            old, limits.GALLERY
        )
        if adds_picture and self.refuses_pictures_in_edits:
            raise Refused(400, 50035)
        body = self._accepted(body, files, limits.media(old))
        changes = {key: body[key] or type(before[key])() for key in _EDITABLE if key in body}
        after = before | changes
        after["flags"] = before["flags"] | body.get("flags", 0) & ~payloads.EPHEMERAL
        if after["content"] and after["flags"] & limits.COMPONENTS_V2:
            raise Refused(400, 50035)
        return self._hold(after | {"edited_timestamp": datetime.now(UTC).isoformat()})

    def delete(self, message_id):
        del self._held[self[message_id]["id"]]

    def _accepted(self, body, files, held_media):
        """With its files given addresses. A file that an edit does not name is dropped."""
        components = body.get("components") or []
        texts = [it["content"] for it in limits.of_type(components, limits.TEXT)]
        if any(HARMFUL_LINK in text for text in [body.get("content") or "", *texts]):
            raise Refused(400, 240000)
        if not limits.media(components):
            return body
        named = {str(it["id"]) for it in body.get("attachments") or []}
        ids = {limits.file_name(it): it["attachment_id"] for it in held_media}
        ids = {name: it for name, it in ids.items() if it in named}
        ids |= {name: str(next(self.ids)) for name in files}
        body = deepcopy(body)
        for media in limits.media(body["components"]):
            name = media["url"].removeprefix("attachment://")
            if name not in ids:
                raise Refused(400, 50035)
            url = f"https://cdn.invalid/attachments/{ids[name]}/{name}?ex=1"
            media.update(url=url, attachment_id=ids[name])
        return body

    def _hold(self, message):
        self._held[message["id"]] = message
        if len(self._held) > KEPT:
            self._held.popitem(last=False)
        return message


_EDITABLE = ("content", "components")
