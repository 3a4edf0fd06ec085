"""The index of the shipped replies, which ships as a file because it takes seconds to build.

After changing a reply, run `python -m quizzes.faq.prebuilt`.
"""

import zlib
from collections import Counter
from itertools import chain
from typing import NamedTuple

import numpy as np

from quizzes.faq.features import terms_of
from quizzes.faq.index import Index, build_index
from quizzes.faq.replies import off_topic_examples, shipped_replies
from quizzes.faq.spelling import words_of
from quizzes.shipped import SHIPPED

FILE = SHIPPED / "09" / "index.npz"

_USES_OF_A_COMMON_WORD = 8


class Prebuilt(NamedTuple):
    examples: Index  # a group for each reply, then one for the off-topic examples
    common_words: list[str]  # the most used first


def load() -> Prebuilt:
    """Read the shipped file, or build the index again if the replies have changed since."""
    with np.load(FILE) as stored:
        if stored["checksum"] != checksum():
            return build()
        index = Index(*(stored[name] for name in Index._fields))
        np.cumsum(index.postings, dtype=index.postings.dtype, out=index.postings)
        words = stored["common_words"].tobytes().decode().split()
        return Prebuilt(index, words)


def save(built: Prebuilt) -> None:
    # The file holds the gaps between example numbers, which are small and so compress well.
    postings = built.examples.postings
    np.savez_compressed(
        FILE,
        **built.examples._replace(postings=np.diff(postings, prepend=postings[:1] * 0))._asdict(),
        common_words=np.frombuffer(" ".join(built.common_words).encode(), np.uint8),
        checksum=checksum(),
    )


def build() -> Prebuilt:
    texts = _texts()
    words = [list(map(words_of, group)) for group in texts]
    index = build_index([list(map(terms_of, *it)) for it in zip(texts, words, strict=True)])
    uses = Counter(chain(*chain(*words[:-1])))
    common = [word for word, count in uses.most_common() if count >= _USES_OF_A_COMMON_WORD]
    return Prebuilt(index, common)


def _texts() -> list[list[str]]:
    return [*(reply.answer.examples for reply in shipped_replies()), list(off_topic_examples())]


def checksum() -> int:
    # A reply at a time: all the texts joined would take megabytes.
    of_replies = [zlib.crc32("\n".join(group).encode()) for group in _texts()]
    return zlib.crc32(repr(of_replies).encode())


if __name__ == "__main__":
    save(build())
