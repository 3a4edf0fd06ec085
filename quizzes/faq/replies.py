"""The shipped topics, and under each the specific questions that people ask about it.

`answers.toml` has each topic's own text, which is the reply to "what is it?". The topic's file in
`replies/` has the ways of asking for that text, and the specific replies.
"""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from quizzes.faq.answers import Answer, Demo, Title, shipped_answers
from quizzes.faq.api_replies import api_reply_fields
from quizzes.faq.apis import error_key
from quizzes.questions import Name, Strict, Wording
from quizzes.shipped import read_shipped

# One phrasing a line, which is several times quicker to parse than a TOML list.
Lines = Annotated[tuple[str, ...], BeforeValidator(str.splitlines)]


class Reply(NamedTuple):
    """One thing that the bot can say. A topic's own text has the topic's id."""

    topic: str
    answer: Answer
    providers: frozenset[str] = frozenset()  # the APIs for which it was checked
    errors: tuple[str, ...] = ()  # fragments of the errors that it explains, as `error_key`s


class WrittenReply(Strict):
    """A specific reply, as a data file gives it. What it leaves out comes from its topic."""

    id: Annotated[Name, Field(max_length=28)]  # with its topic's id, it has to fit a button's id
    title: Title
    text: Wording
    phrasings: Lines
    section: int | Literal[False] | None = None  # False if no section of the lesson covers it
    demo: Demo | Literal["topic"] | None = None

    def under(self, topic: Answer) -> Reply:
        """This reply under `topic`. The dot in its id cannot clash with an author's ids."""
        changes = {
            "title": self.title,
            "text": self.text,
            "phrasings": self.phrasings,
            "id": f"{topic.id}.{self.id}",
            "section": topic.section if self.section is None else self.section or None,
            "demo": topic.demo if self.demo == "topic" else self.demo,
        }
        return Reply(topic.id, topic.model_copy(update=changes))


class _ApiReply(WrittenReply):
    topic: str
    providers: frozenset[str]
    errors: tuple[str, ...] = ()

    def under(self, topic: Answer) -> Reply:
        errors = tuple(map(error_key, self.errors))
        return super().under(topic)._replace(providers=self.providers, errors=errors)


class _TopicFile(Strict):
    phrasings: Lines
    replies: tuple[WrittenReply, ...] = ()


@cache
def shipped_replies() -> tuple[Reply, ...]:
    """In the lesson's order, each topic's own text before its specific replies."""
    return tuple(reply for topic in shipped_answers() for reply in _replies_on(topic))


@cache
def api_replies() -> tuple[Reply, ...]:
    """The replies about real APIs, for learners who write their own code."""
    topics = {topic.id: topic for topic in shipped_answers()}
    written = map(_ApiReply.model_validate, api_reply_fields())
    return tuple(reply.under(topics[reply.topic]) for reply in written)


def off_topic_examples() -> tuple[str, ...]:
    return read_shipped("09/off-topic.toml", _TopicFile).phrasings


def _replies_on(topic: Answer) -> Iterator[Reply]:
    written = read_shipped(f"09/replies/{topic.id}.toml", _TopicFile)
    yield Reply(topic.id, topic.model_copy(update={"phrasings": written.phrasings}))
    yield from (reply.under(topic) for reply in written.replies)
    yield from (reply for reply in api_replies() if reply.topic == topic.id)
