"""An author's version of a shipped lesson gets its own record, such as `09/own`.

Until now both were stored as `09`. Where such a version is in service, its attempts are told from
the others by their questions, and move to the new record. Nothing is deleted.
"""

import json
import tomllib
from collections.abc import Iterator

import sqlalchemy as sa
from alembic import op

revision = "007"
down_revision = "006"

# Every question and computed family that was shipped up to 0.2.0.
_SHIPPED = {
    "09": """
        draw-lands finish-reason frequency-penalty greedy-choice greedy-loop greedy-name
        greedy-twice greedy-ways greedy-whole lab-greyed lab-seed-back lab-zero limits-meaning
        limits-transfer loop-count loop-name loop-next loop-settings-train loop-who-picks
        nucleus-adapts nucleus-share nucleus-size sampling-favourite-loses sampling-name
        sampling-rare sampling-replay sampling-share seed-replays setting-code setting-facts
        setting-story setting-too-hot stage-order stages-hot-nucleus stages-order stages-penalty
        stages-variety stopping-eos stopping-length stopping-stop-cases stopping-who
        temperature-logit temperature-lower temperature-rank temperature-removes temperature-shape
        temperature-what temperature-zero top-k-draw top-k-freed top-k-half top-k-one top-k-share
        top-k-survivors top-p-adapts top-p-meaning top-p-one
    """,
    "09-bonus": """
        apis-openai apis-order apis-seed apis-ties beams-best beams-product beams-seed beams-short
        both-penalties min-p-hesitant min-p-one min-p-size penalty-negative penalty-too-strong
        presence-flat
    """,
}

# The author's questions were given only to the class, in its server or in a DM.
_CLASS_ATTEMPTS = sa.text("""
    SELECT id, questions FROM attempts WHERE lesson_id = :lesson AND EXISTS (
        SELECT 1 FROM members WHERE members.learner_id = attempts.learner_id
        AND joined_at <= started_at
        AND members.guild_id = COALESCE(attempts.guild_id, members.guild_id)
    )
""").columns(questions=sa.JSON)
_MOVE_ATTEMPT = sa.text("UPDATE attempts SET lesson_id = :record WHERE id = :attempt")
_MOVE_ANSWERS = sa.text("UPDATE answers SET lesson_id = :record WHERE attempt_id = :attempt")
_COPY_PASSES = sa.text("""
    INSERT INTO completions (learner_id, kind, item, earned, completed_at, restored)
    SELECT learner_id, 'lesson', lesson_id, TRUE, MIN(started_at), FALSE FROM attempts
    WHERE lesson_id = :record AND mode = 'check' AND score = length GROUP BY learner_id, lesson_id
""")


def upgrade() -> None:
    connection = op.get_bind()
    for lesson_id, own in _replacements(connection):
        record, shipped = {"record": f"{lesson_id}/own"}, set(_SHIPPED[lesson_id].split())
        moves = []
        for attempt in connection.execute(_CLASS_ATTEMPTS, {"lesson": lesson_id}):
            asked = {question["id"] for question in attempt.questions}
            # A question that was never shipped is the author's, even if it has been removed since.
            if asked <= own or asked - shipped:
                moves.append(record | {"attempt": attempt.id})
        if moves:
            connection.execute(_MOVE_ATTEMPT, moves)
            connection.execute(_MOVE_ANSWERS, moves)
            connection.execute(_COPY_PASSES, record)


def _replacements(connection: sa.Connection) -> Iterator[tuple[str, set[str]]]:
    """Each shipped lesson that a file in service replaces, with that file's question ids."""
    files = connection.scalar(sa.text("SELECT value FROM facts WHERE name = 'lesson_files'"))
    for lesson in map(tomllib.loads, json.loads(files or "{}").values()):
        if lesson.get("id") in _SHIPPED:
            written = {question["id"] for question in lesson.get("questions", [])}
            yield lesson["id"], written | {it["family"] for it in lesson.get("computed", [])}
