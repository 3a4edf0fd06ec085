"""The exact names in a question, such as a tool's. A reply that lacks one is not its answer."""

import re
from functools import lru_cache
from typing import NamedTuple

from engine.settings import SETTINGS
from quizzes.faq.answers import Answer
from quizzes.faq.apis import error_key, providers, providers_in
from quizzes.faq.replies import shipped_replies
from quizzes.faq.settings_in_question import without_settings
from quizzes.faq.spelling import CHARACTERS_READ, without_markup

# Tools that take the lesson's settings, and that the table of APIs does not cover.
_OTHER_TOOLS = (
    r"llama[. _-]?cpp|lm ?studio|vllm|gemini|lang ?chain|llama[ _-]?index|groq|grok|deepseek"
    r"|open ?router|azure|bedrock|vertex|cohere|kobold\w*|silly ?tavern|oobabooga|open ?web ?ui"
    r"|gpt4all|litellm|copilot|perplexity|tgi|mlx|n8n|whisper|stable diffusion|midjourney"
)
_PARAMETER = r"[a-z][a-z0-9]*(?:_[a-z0-9]+)+"
_ERROR = r"[a-z]+(?:error|exception|warning)|(?:error|erreur|code|status|http)\W{1,3}[45]\d\d"
_NAME = re.compile(rf"(?<!\w)(?:{_OTHER_TOOLS}|{_PARAMETER}|{_ERROR})(?!\w)", re.IGNORECASE)
_OTHER_TOOL = re.compile(rf"(?<!\w)(?:{_OTHER_TOOLS})(?!\w)", re.IGNORECASE)
_NUMBER = re.compile(r"(?<![\w.-])\d+(?:[.,]\d+)?(?!\w)")
_NUMBERS_IN_A_LIST = 3


class Names(NamedTuple):
    providers: frozenset[str]  # ids in the table of APIs
    others: tuple[str, ...]  # other tools, parameters and errors, as typed
    numbers: tuple[str, ...]  # the numbers that are not a setting's value

    def unknown_to(self, answer: Answer, checked_for: frozenset[str]) -> tuple[str, ...]:
        """The names that `answer` never mentions. An API reply knows only its `checked_for`."""
        if not any(self):
            return ()
        known, text = _mentioned_in("\n".join(answer.examples))
        numbers = [it for it in self.numbers if it.replace(",", ".") not in known.numbers]
        return (
            *(
                providers()[it].name
                for it in sorted(self.providers - (checked_for or known.providers))
            ),
            *(name for name in self.others if _key(name) not in text),
            *([" ".join(numbers)] if len(numbers) >= _NUMBERS_IN_A_LIST else []),
        )


def names_in(question: str) -> Names:
    """The names in a question, except the lab's own settings, which the search treats as words."""
    text = without_markup(question[:CHARACTERS_READ])
    others = [it for it in dict.fromkeys(_NAME.findall(text)) if it.lower() not in SETTINGS]
    numbers = _NUMBER.findall(text) and _NUMBER.findall(without_settings(text))
    return Names(frozenset(providers_in(text)), tuple(others), tuple(dict.fromkeys(numbers)))


def without_other_tools(question: str) -> str:
    """What is left to search on, to offer the topic as background."""
    return _OTHER_TOOL.sub(" ", question[:CHARACTERS_READ])


def reply_to_error(message: str) -> str | None:
    """The id of the reply that explains an error which the message quotes."""
    pasted = error_key(message)
    quoted = [
        (len(error), reply.answer.id)
        for reply in shipped_replies()
        for error in reply.errors
        if error in pasted
    ]
    return max(quoted)[1] if quoted else None  # the longest match is the most specific


@lru_cache(maxsize=32)
def _mentioned_in(text: str) -> tuple[Names, str]:
    numbers = tuple(it.replace(",", ".") for it in _NUMBER.findall(text))
    return Names(frozenset(providers_in(text)), (), numbers), _key(text)


def _key(text: str) -> str:
    """The text without case or punctuation, for comparing names."""
    return re.sub(r"[\W_]+", "", text.lower())
