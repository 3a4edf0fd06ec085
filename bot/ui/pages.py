"""Long lists, a page at a time."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from bot.ui import wording as common
from bot.ui.cards import Button, Row
from bot.ui.speaker import Speaker
from quizzes.wording import Text

_Item = TypeVar("_Item")

PAGE_OF = Text("page {number} sur {total}", "page {number} of {total}")


class Page(NamedTuple):
    """One page of a list. Its number wraps round, so an old button works if the list shrinks."""

    asked: int
    size: int
    items: int

    @property
    def total(self) -> int:
        return max(1, -(-self.items // self.size))

    @property
    def number(self) -> int:
        return self.asked % self.total

    @property
    def start(self) -> int:
        return self.number * self.size

    def of(self, items: Sequence[_Item]) -> Sequence[_Item]:
        return items[self.start : self.start + self.size]

    def label(self, say: Speaker) -> str | None:
        return say(PAGE_OF, number=self.number + 1, total=self.total) if self.total > 1 else None

    def buttons(self, say: Speaker, id_of: Callable[[int], str]) -> Row:
        if self.total == 1:
            return Row()
        return Row(
            Button(say(common.PREVIOUS_PAGE), id_of(self.number - 1)),
            Button(say(common.NEXT_PAGE), id_of(self.number + 1)),
        )
