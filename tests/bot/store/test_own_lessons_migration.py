"""Before schema 007, the author's 09 and the shipped one were stored under the same id."""

import json

import pytest
from sqlalchemy import column, create_engine, table

from bot.store.schema import migrate

COURSE, ELSEWHERE, DM = 1, 2, None
JOINED_AT = 100
OWN_09 = """
id = "09"
questions = [{ id = "mine" }, { id = "top-k-one" }]
computed = [{ family = "draw-lands" }]
"""


def insert(connection, name, /, **row):
    connection.execute(table(name, *map(column, row)).insert().values(row))


def upgraded(files, asked, guild_id, started_at=JOINED_AT, score=2):
    """The records that hold a learner's one attempt, its answer and their passes."""
    with create_engine("sqlite://").begin() as connection:
        migrate(connection, "006")
        insert(connection, "facts", name="lesson_files", value=json.dumps(files))
        who = {"learner_id": 7}
        member = {"display_name": "Ada", "teacher": False, "joined_at": JOINED_AT}
        insert(connection, "members", **who, **member, guild_id=COURSE)
        attempt = {"id": 1, "lesson_id": "09", "mode": "check", "length": 2, "answered": 2}
        attempt |= {"score": score, "started_at": started_at, "guild_id": guild_id}
        questions = json.dumps([{"id": it} for it in asked])
        insert(connection, "attempts", **who, **attempt, questions=questions)
        answer = {"attempt_id": 1, "position": 0, "lesson_id": "09", "question_id": asked[0]}
        insert(connection, "answers", **who, **answer, given="0", correct=True, answered_at=0)
        if score == 2:
            passed = {"kind": "lesson", "item": "09", "earned": True, "completed_at": 0}
            insert(connection, "completions", **who, **passed)
        migrate(connection)
        sources = ("lesson_id FROM attempts", "lesson_id FROM answers", "item FROM completions")
        found = [sorted(connection.exec_driver_sql(f"SELECT {it}").scalars()) for it in sources]
    connection.engine.dispose()
    return found


@pytest.mark.parametrize(
    ("asked", "guild_id"),
    [
        (["mine", "top-k-one"], COURSE),
        (["top-k-one", "draw-lands"], DM),
        (["removed-since", "top-k-half"], COURSE),
    ],
)
def test_a_pass_on_the_authors_questions_is_kept(asked, guild_id):
    found = upgraded({"09.toml": OWN_09}, asked, guild_id)
    assert found == [["09/own"], ["09/own"], ["09", "09/own"]]


def test_a_failed_check_moves_and_earns_nothing():
    found = upgraded({"09.toml": OWN_09}, ["mine", "top-k-one"], COURSE, score=1)
    assert found == [["09/own"], ["09/own"], []]


@pytest.mark.parametrize(
    ("files", "asked", "guild_id", "started_at"),
    [
        ({"09.toml": OWN_09}, ["top-k-half", "top-k-one"], COURSE, JOINED_AT),
        ({"09.toml": OWN_09}, ["top-k-one", "draw-lands"], ELSEWHERE, JOINED_AT),
        ({"09.toml": OWN_09}, ["top-k-one", "draw-lands"], DM, JOINED_AT - 1),
        ({"10.toml": 'id = "10"'}, ["top-k-one", "draw-lands"], COURSE, JOINED_AT),
    ],
    ids=["shipped questions", "another server", "before joining", "not replaced"],
)
def test_any_other_pass_stays_with_the_shipped_lesson(files, asked, guild_id, started_at):
    assert upgraded(files, asked, guild_id, started_at) == [["09"], ["09"], ["09"]]
