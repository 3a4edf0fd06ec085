"""People using the whole bot through simcord. Each reply is checked against Discord's limits."""

from contextlib import AsyncExitStack
from copy import deepcopy
from functools import cache

from simcord import ResponseMessage
from sqlalchemy import create_engine

from bot.app import open_app
from bot.chat.client import MiniLabBot
from bot.chat.render import routed_id
from bot.demo import open_classroom
from bot.features.catalogue import COMMANDS
from bot.store import attempts
from bot.store.schema import migrate
from tests import discord_limits as limits


@cache
def _empty_database():
    with create_engine("sqlite://").connect() as connection:
        with connection.begin():
            migrate(connection)
        return connection.connection.driver_connection.serialize()


def give_a_database(config):
    """Copy a migrated SQLite file, which is much quicker than migrating one for each test."""
    if not (config.database_url or config.database_file.exists()):
        config.make_data_dir()
        config.database_file.write_bytes(_empty_database())


class Clock:
    def __init__(self):
        self.now = 1_800_000_000.0
        self.error = 0  # how far off the time of day is

    def __call__(self):
        return self.now + self.error

    def monotonic(self):
        return self.now

    def pass_days(self, days):
        self.now += days * 86_400


class World:
    def __init__(self, config):
        self.config, self.clock, self._stack = config, Clock(), AsyncExitStack()

    async def __aenter__(self):
        give_a_database(self.config)
        await self._open_app()
        self.room = await self._stack.enter_async_context(open_classroom(self.app))
        self.env, self.channel = self.room.env, self.room.channel
        self.people = [Person(self, actor, self.channel) for actor in self.room.people]
        return self

    async def __aexit__(self, *error):
        await self._stack.aclose()
        await self._app_stack.aclose()

    async def _open_app(self):
        self._app_stack = AsyncExitStack()
        opened = open_app(self.config, self.clock, self.clock.monotonic)
        self.app = await self._app_stack.enter_async_context(opened)
        self.app.rng.seed(9)

    async def restart(self, meanwhile=lambda: None):
        self.config = self.app.config
        await self._app_stack.aclose()
        meanwhile()
        await self._open_app()
        await self.env.restart_bot(MiniLabBot(self.app, COMMANDS))

    def person(self, name, guild, roles=()):
        channel = guild.channels.get("questions-generation") or guild.create_text_channel(
            "questions-generation"
        )
        user = self.env.create_user(name) if isinstance(name, str) else name
        return Person(self, guild.add_member(user, roles=roles), channel)

    async def answer_key(self, person, attempt_id):
        attempt = await self.app.db.read(attempts.find_attempt, person.id, attempt_id)
        return attempt.questions[attempt.answered]


class Person:
    def __init__(self, world, actor, channel):
        self.world, self.actor, self.channel, self.id = world, actor, channel, actor.id

    def at(self, channel):
        return Person(self.world, self.actor, channel)

    def in_dm(self):
        return Person(self.world, self.actor.user, None)

    async def slash(self, command, /, **options):
        place = [self.channel] if self.channel else []
        return await self.do(self.actor.slash(*place, command, **options))

    def last_post(self):
        """The channel's latest message, as this person sees it."""
        stored = self.world.env.backend.get_message(self.channel.id, self.channel.last_message.id)
        return Shown(self, None, ResponseMessage(self.world.env, stored))

    async def suggestions(self, command, option, typed):
        choices = await self.actor.autocomplete(self.channel, command, option, typed)
        assert len(choices) <= 25
        return {choice["value"]: choice["name"] for choice in choices}

    async def do(self, action):
        self.world.clock.now += 1
        result = await action
        assert result.acknowledged
        return Form(self, result) if result.modal else Shown(self, result)

    async def answer(self, card, right=True):
        question = await self.world.answer_key(self, int(card.ids[0].split(":")[1]))
        picked = [i for i, choice in enumerate(question.choices) if choice.right == right]
        if question.kind == "multiple":
            return await card.choose(*map(str, picked or [0]))
        if question.typed:
            choice = next(choice for choice in question.choices if choice.right)
            typed = choice.text.fr if choice.text else f"{choice.value:g}"
            return await (await card.press_id(card.ids[0])).submit(answer=typed if right else "987")
        return await card.press_id(card.ids[picked[0]])

    async def take_quiz(self, outcomes=(True, True, True), **options):
        card = await self.slash("quiz", **options)
        for right in outcomes:
            feedback = await self.answer(card, right)
            card = await feedback.press_id(feedback.ids[0])
        return card


class Shown:
    """A message as it was when the reply arrived."""

    def __init__(self, person, result, message=None):
        self.person, self.result = person, result
        followups = result.followups if result else []
        self.welcomed = bool(followups) and followups[-1].content.startswith("ℹ️")
        self.message = (
            message or (followups[: len(followups) - self.welcomed] or [result.response])[-1]
        )
        self.id, self.private = self.message.id, self.message.flags.ephemeral
        self.components = self.message.components  # simcord gives a copy
        self.files = self.message.attachments
        limits.check_message(self.components)
        texts = [text["content"] for text in limits.of_type(self.components, limits.TEXT)]
        self.text = "\n".join([self.message.content, *texts]).strip().replace("\u00a0", " ")
        self.buttons = {b["label"]: b for b in limits.of_type(self.components, limits.BUTTON)}
        self.menus = limits.of_type(self.components, limits.MENU)
        self.ids = [it["custom_id"] for it in limits.walk(self.components) if "custom_id" in it]

    def seen_by(self, person):
        return Shown(person, self.result, self.message)

    async def press(self, label):
        [button] = [b for name, b in self.buttons.items() if label in name.replace("\u00a0", " ")]
        return await self.press_id(button["custom_id"])

    async def press_id(self, custom_id):
        return await self.person.do(self.person.actor.click(self.message, custom_id=custom_id))

    async def choose(self, *values, menu=0):
        custom_id = self.menus[menu]["custom_id"]
        reply = await self.person.do(
            self.person.actor.select(self.message, values, custom_id=custom_id)
        )
        # A form cannot redraw the card, so the menu would then ignore that entry.
        assert not isinstance(reply, Form), f"the menu entry {values} opens a form"
        return reply

    @property
    def options(self):
        return {
            option["label"].replace("\u00a0", " "): (place, option["value"])
            for place, menu in enumerate(self.menus)
            for option in menu["options"]
        }

    async def pick(self, label):
        [(menu, value)] = [found for name, found in self.options.items() if label in name]
        return await self.choose(value, menu=menu)

    def put_back(self):
        """Undo the edits made to the message since, to press another of its buttons."""
        stored = self.person.world.env.backend.get_message(self.message.channel_id, self.id)
        stored.components = deepcopy(self.components)

    async def forge(self, custom_id):
        """Click an id that this message does not show, or no longer shows."""
        backend = self.person.world.env.backend
        stored = backend.get_message(self.message.channel_id, self.id)
        limits.of_type(stored.components, limits.BUTTON)[0].update(custom_id="was", disabled=False)
        for component in limits.walk(stored.components):
            if component.get("custom_id") == custom_id:
                component["custom_id"] = "other"
        limits.of_type(stored.components, limits.BUTTON)[0]["custom_id"] = custom_id
        return await self.press_id(custom_id)

    def file(self, index=0):
        return self.person.world.env.backend.cdn.get(self.files[index].url)


class Form:
    def __init__(self, person, result):
        self.person, self.result = person, result
        limits.check_form(result.modal)
        boxes = [label["component"] for label in result.modal["components"]]
        self.id = routed_id(result.modal["custom_id"])
        self.values = {box["custom_id"]: box.get("value") or "" for box in boxes}

    async def submit(self, **changes):
        assert set(changes) <= set(self.values)
        return await self.person.do(
            self.person.actor.submit_modal(self.result, self.values | changes)
        )
