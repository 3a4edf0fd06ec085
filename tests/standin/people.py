"""What people do in Discord's apps, with those apps' reported quirks."""

import asyncio
from collections import OrderedDict

from tests.standin import payloads
from tests.standin.exchange import Exchange
from tests.standin.gateway import Gateway
from tests.standin.messages import KEPT, Messages

COMMAND, COMPONENT, FORM = 2, 3, 5
TEACHER = {"permissions": payloads.MANAGE_SERVER}


class MenuStuck(Exception):
    """Picking a menu's current entry sends nothing until its message has been updated."""


class Unanswered(TimeoutError):
    def __init__(self, exchange):
        self.exchange = exchange


class People:
    def __init__(self):
        self.guild = payloads.guild()
        self.gateway, self.messages = Gateway(self.guild), Messages()
        self.channel = payloads.channel()  # where they are
        self.in_dm = False
        self.upload_limit = 10 * 2**20
        self._exchanges, self._last_picks, self._first_values = OrderedDict(), {}, {}

    async def slash(self, user_id, name, /, permissions=0, wait=10, **options):
        data = payloads.command(name, options)
        return await self._interact(COMMAND, Exchange(user_id, None), data, permissions, wait)

    async def apps_menu(self, user_id, name, message, permissions=0, wait=10):
        data = {"id": "1", "name": name, "type": 3, "target_id": message["id"]}
        data["resolved"] = {"messages": {message["id"]: message}}
        return await self._interact(COMMAND, Exchange(user_id, None), data, permissions, wait)

    async def click(self, card, custom_id, user_id=None, permissions=0, wait=10):
        data = {"custom_id": custom_id, "component_type": 2}
        exchange = Exchange(user_id or card.user_id, card.message)
        return await self._interact(COMPONENT, exchange, data, permissions, wait)

    async def answer(self, card):
        """Press the first choice of a question."""
        return await self.click(card, card.ids[0])

    async def pick(self, card, value, user_id=None, permissions=0, wait=10, seen=None):
        """From the card as it is now, or as it was `seen` if the pick crosses an edit."""
        exchange = Exchange(user_id or card.user_id, seen or self.now(card), picked=True)
        menu = exchange.user_id, card.message["id"], card.options[value]
        pick = value, exchange.clicked["edited_timestamp"]
        if self._last_picks.get(menu) == pick:
            raise MenuStuck
        self._last_picks[menu] = pick
        data = {"custom_id": card.options[value], "component_type": 3, "values": [value]}
        return await self._interact(COMPONENT, exchange, data, permissions, wait)

    def form_values(self, form):
        """A phone shows the values of the first form that it saw with this id."""
        boxes = [label["component"] for label in form.modal["components"]]
        values = {box["custom_id"]: box.get("value") or "" for box in boxes}
        return self._first_values.setdefault((form.user_id, form.modal["custom_id"]), values)

    async def submit(self, form, permissions=0, wait=10, **changes):
        boxes = [
            {"type": 18, "component": {"type": 4, "custom_id": name, "value": value}}
            for name, value in (self.form_values(form) | changes).items()
        ]
        data = {"custom_id": form.modal["custom_id"], "components": boxes}
        exchange = Exchange(form.user_id, self.messages[form.clicked["id"]])
        return await self._interact(FORM, exchange, data, permissions, wait)

    def now(self, card):
        return self.messages[card.message["id"]]

    async def _interact(self, kind, exchange, data, permissions, wait):
        event = payloads.interaction(
            next(self.messages.ids), kind, exchange.user_id, data, exchange.clicked, permissions
        )
        event |= {"channel": self.channel, "attachment_size_limit": self.upload_limit}
        if self.in_dm:
            del event["guild_id"]
            event |= {"user": event.pop("member")["user"], "channel": payloads.dm(), "context": 1}
        exchange.channel_id = event["channel"]["id"]
        self._exchanges[event["token"]] = exchange
        if len(self._exchanges) > KEPT:
            self._exchanges.popitem(last=False)
        await self.gateway.emit("INTERACTION_CREATE", event)
        try:
            async with asyncio.timeout(wait):
                await exchange.finished.wait()
        except TimeoutError:
            raise Unanswered(exchange) from None
        return exchange
