"""One interaction as a handler sees it: who is asking, from where, and what they may use."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import discord

from bot.app import App
from bot.chat import wording as text
from bot.chat.delivery import Delivery
from bot.chat.membership import look_up_membership
from bot.llm.queue import Status
from bot.store.learners import Profile
from bot.ui import markdown as md
from bot.ui.cards import Card
from bot.ui.speaker import Speaker
from engine import Model
from engine.loading import DEFAULT_MODEL, LLM
from quizzes.lessons import Course
from quizzes.wording import Text

_Result = TypeVar("_Result")

_LONGEST_DRAFT = 360


class Refusal(Exception):
    """Ends a handler with a private message."""

    def __init__(self, message: Text | Card, /, **values: object) -> None:
        self.message, self.values = message, values


def storable(typed: str) -> str:
    """What someone typed, without NUL characters, which PostgreSQL cannot store."""
    return typed.replace("\0", "")


@dataclass
class Turn:
    app: App
    interaction: discord.Interaction
    in_place: bool = False  # whether the handler's card replaces the clicked message
    public: bool = False  # whether the handler's card is seen by everyone
    profile: Profile = field(default_factory=Profile)
    member_in_dm: bool = False  # whether this is a DM with a member of one of the course's servers
    delivery: Delivery | None = None

    @property
    def say(self) -> Speaker:
        return Speaker(self.profile.language or self.app.config.language)

    @property
    def user_id(self) -> int:
        return self.interaction.user.id

    @property
    def message_id(self) -> int | None:
        """The id of the clicked message."""
        return self.interaction.message.id if self.interaction.message else None

    @property
    def chosen(self) -> list[str]:
        """What was picked in a menu."""
        data: Any = self.interaction.data
        return list(data.get("values", []))

    @property
    def fields(self) -> dict[str, str]:
        """What was typed in a form."""
        data: Any = self.interaction.data
        boxes = [label["component"] for label in data.get("components", [])]
        return {box["custom_id"]: storable(box.get("value") or "") for box in boxes}

    @property
    def in_course_server(self) -> bool:
        return self.interaction.guild_id in self.app.config.course_guilds

    @property
    def is_teacher(self) -> bool:
        user = self.interaction.user
        if not self.in_course_server or not isinstance(user, discord.Member):
            return False
        has_role = any(map(user.get_role, self.app.config.teacher_roles))
        return (
            has_role
            or self.interaction.permissions.manage_guild
            or self.interaction.permissions.administrator
        )

    @property
    def in_class(self) -> bool:
        """Whether the user may use the author's own lessons, texts and LLM here."""
        return self.in_course_server or self.member_in_dm

    async def check_membership(self, *, afresh: bool = False) -> None:
        """In a DM, set `member_in_dm`, or refuse if Discord cannot say.

        With `afresh`, Discord is asked again even if its answer is cached.
        """
        if self.in_course_server:
            self.app.memberships.put(self.user_id, True)
        elif self.interaction.guild_id is None:
            if afresh:
                self.app.memberships.forget(self.user_id)
            member = await look_up_membership(self.app, self.interaction.client, self.user_id)
            if member is None:
                raise Refusal(text.MEMBERSHIP_UNKNOWN)
            self.member_in_dm = member

    @property
    def course(self) -> Course:
        return self.app.course if self.in_class else self.app.course.shipped

    @property
    def model_names(self) -> list[str]:
        counted = self.app.model_names() if self.in_class else [DEFAULT_MODEL]
        return [*counted, LLM] if self.has_llm else counted

    @property
    def has_llm(self) -> bool:
        return self.app.llm is not None and not self.app.llm.failed and self.in_class

    async def model(self, name: str) -> Model:
        if name == LLM and self.app.llm:
            return await self.app.llm.model(self._report)
        return await self.app.model(name)

    async def compute(
        self, work: Callable[[], _Result], *asking: Model, heavy: bool = False
    ) -> _Result:
        """Run `work` off the event loop. `asking` are the models that it needs predictions from.

        Pass `heavy` for work that may take more than about 10 ms.
        """
        if self.app.llm and any(model.capabilities.token_budget for model in asking):
            return await self.app.llm.run(self.user_id, work, self._report)
        workers = self.app.workers
        return await (workers.heavy(work) if heavy else workers.light(work))

    async def _report(self, status: Status) -> None:
        if self.delivery is None:
            return
        blocks = [self.say(text.STATUS[status.stage], count=status.number)]
        # LLM text is unfiltered, so it is never previewed in public.
        if status.text.strip() and self.delivery.progress_is_private:
            blocks.append(md.quote(md.escaped(md.tail(status.text, _LONGEST_DRAFT)) + "▌"))
        await self.delivery.progress(Card(blocks))
