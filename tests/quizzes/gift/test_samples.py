"""The public sample files of GIFT, read as the reference grammar reads them."""

import json

from corpus.text import decode
from quizzes.gift.convert import import_gift
from quizzes.gift.syntax import blocks, parse

KINDS = {"MC": "choice", "TF": "true_false", "Short": "short", "Numerical": "numeric"}


def words(rich):
    text = rich["text"] if isinstance(rich, dict) else rich.text if rich else ""
    return "".join(text.split()).replace("\\\\", "\\")


def test_the_public_samples_parse_as_expected(public_data):
    files = sorted((public_data / "gift").glob("*.gift"))
    assert len(files) > 30
    for file in files:
        source = decode(file.read_bytes())
        expected = [
            it
            for it in json.loads(file.with_suffix(".json").read_bytes())
            if it["type"] != "Category"
        ]
        for block, wanted in zip(blocks(source), expected, strict=True):
            entry = parse(block)
            assert entry.kind == KINDS.get(wanted["type"], wanted["type"].lower()), file
            assert (block.title or None, words(entry.stem)) == (
                wanted["title"],
                words(wanted["stem"]),
            )
            assert words(entry.feedback) == words(wanted.get("globalFeedback"))
            if entry.kind == "true_false":
                assert bool(entry.answers[0].weight) == wanted["isTrue"]
            elif entry.kind in ("choice", "short"):
                assert [
                    (words(it.text), it.weight, words(it.feedback)) for it in entry.answers
                ] == [
                    (
                        words(it["text"]),
                        100 * it["isCorrect"] if it["weight"] is None else it["weight"],
                        words(it["feedback"]),
                    )
                    for it in wanted["choices"]
                ]
        questions, skipped, _ = import_gift(source)
        assert len(questions) == sum(it["type"] in KINDS for it in expected), skipped
        assert len(questions) + len(skipped) == len(expected)
