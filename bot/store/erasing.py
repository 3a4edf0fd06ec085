"""Erasing and replacing, numbered so that an older database can catch up with the erasure log."""

import json
from typing import NamedTuple

from sqlalchemy import Connection

from bot.store import learners, progress, state
from bot.store.erasure_log import ErasureLog
from quizzes.codes import Code


class Erased(NamedTuple):
    rows: int
    code: Code | None  # as it last stood; None if there was neither a code nor any progress
    number: int


class CaughtUp(NamedTuple):
    applied: int
    complete: bool  # whether the log reaches back to this database


def erase(connection: Connection, log_name: str, learner_id: int) -> Erased:
    if progress.progress_of(connection, learner_id).earned:
        progress.ensure_handle(connection, learner_id)
    code = progress.find_code(connection, learner_id)
    return Erased(_erase(connection, learner_id), code, _next_number(connection, log_name))


def replace_code(connection: Connection, log_name: str, learner_id: int, handle: str) -> int | None:
    """None if `handle` is not this learner's, as on a second tap."""
    if progress.find_handle(connection, learner_id) != handle:
        return None
    progress.revoke_handle(connection, handle)
    return _next_number(connection, log_name)


def catch_up(connection: Connection, log: ErasureLog) -> CaughtUp:
    positions = _positions(connection)
    applied = positions.get(log.name, 0)
    missed = [entry for entry in log.entries if entry.number > applied]
    for entry in missed:
        if entry.kind == "replaced":
            progress.revoke_handle(connection, entry.value)
    if erased := {entry.value for entry in missed if entry.kind == "erased"}:
        for learner_id in learners.everyone(connection):
            if log.digest(learner_id) in erased:
                _erase(connection, learner_id)
    _set_position(connection, log.name, max(applied, log.last_number))
    return CaughtUp(len(missed), log.name in positions and applied >= log.dropped)


def _erase(connection: Connection, learner_id: int) -> int:
    if rows := learners.erase(connection, learner_id):
        state.put(connection, "residue", "yes")
    return rows


def _positions(connection: Connection) -> dict[str, int]:
    """For each log that this database has followed, the last entry that it took in."""
    return dict(json.loads(state.get(connection, "erasures_applied") or "{}"))


def _set_position(connection: Connection, log_name: str, number: int) -> None:
    state.put(
        connection, "erasures_applied", json.dumps(_positions(connection) | {log_name: number})
    )


def _next_number(connection: Connection, log_name: str) -> int:
    number = _positions(connection).get(log_name, 0) + 1
    _set_position(connection, log_name, number)
    return number
