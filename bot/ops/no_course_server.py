"""Telling the operator what is offered to nobody until MINILAB_COURSE_GUILDS is set."""

from collections.abc import Mapping

from bot.config import Config
from engine.loading import DEFAULT_MODEL, model_files
from quizzes.lessons import Course

_SERVERS_LISTED = 50


def own_material(config: Config, course: Course) -> list[str]:
    """The names of the operator's own additions, which only the course's servers may use."""
    names = [f"lesson {lesson.id}" for lesson in course if lesson not in course.shipped]
    names += [f"text {name}" for name in model_files(config.corpora_dir) if name != DEFAULT_MODEL]
    if config.llm:
        names.append("the LLM")
    if config.pass_roles or config.teacher_roles:
        names.append("roles")
    return names


def withheld_notice(config: Config, course: Course, servers: Mapping[int, str]) -> str | None:
    """A warning that no course server is set, or None if one is. `servers` maps ids to names."""
    if config.course_guilds and (not servers or servers.keys() & config.course_guilds):
        return None
    withheld = ", ".join([*own_material(config, course), "the teachers' tools"])
    lines = [
        f"  MINILAB_COURSE_GUILDS={guild_id}    # {name!r}"
        for guild_id, name in list(servers.items())[:_SERVERS_LISTED]
    ]
    if lines:
        fix = "Put your server's line in .env (several ids take commas), and restart:"
    else:
        fix = "Once the bot runs in your server, its log gives the line to put in .env."
    notice = "Not offered to anyone, as MINILAB_COURSE_GUILDS names no server of the bot's: "
    return "\n".join([f"{notice}{withheld}. {fix}", *lines])
