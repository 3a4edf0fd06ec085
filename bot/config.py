"""The operator's settings, from the environment or a .env file."""

import io
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import partial
from pathlib import Path
from typing import Any

from dotenv.parser import parse_stream
from platformdirs import user_data_path

from bot.errors import OperatorError
from corpus.text import TextError, decode
from quizzes.wording import LANGUAGES, Language

_SHORTEST_SECRET = 16
_MAYBE_OURS = re.compile("MINILAB_(?!TEST_)", re.IGNORECASE)


def _path(given: str) -> Path:
    return Path(given).expanduser().absolute()


def _folder(given: str) -> Path:
    if not _path(given).is_dir():
        raise ValueError(f"is {_path(given)}, which is not a folder.")
    return _path(given)


def _language(given: str) -> Language:
    for language in LANGUAGES:
        if given.lower().startswith(language):
            return language
    raise ValueError(f"is {given!r}. Set it to fr or en.")


def _token(given: str) -> str | None:
    return given.strip("'\"").removeprefix("Bot ") or None


def _secret(given: str) -> str:
    if len(given) < _SHORTEST_SECRET:
        raise ValueError(
            f"could be guessed. Give it {_SHORTEST_SECRET} random characters or "
            "more, or unset it and the bot makes its own key."
        )
    return given


def _url(schemes: tuple[str, ...], given: str) -> str:
    if given.lower().partition("://")[0] not in schemes:
        raise ValueError(f"must start with {schemes[0]}:// or {schemes[1]}://.")
    return given


def _ids(listed: str) -> tuple[int, ...]:
    words = re.findall(r"[^\s,;]+", listed)
    for word in words:
        if not re.fullmatch(r"[0-9]{1,19}", word):
            raise ValueError(
                f"holds {word!r}, which is not a Discord id. With Developer Mode on, "
                "right-click the server, channel or role and choose Copy ID."
            )
    return tuple(map(int, words))


def _one_id(given: str) -> int | None:
    ids = _ids(given)
    if len(ids) > 1:
        raise ValueError(f"takes one id, and holds {len(ids)}.")
    return ids[0] if ids else None


def _pass_roles(listed: str) -> tuple[tuple[str, int], ...]:
    """(lesson id, role id) pairs."""
    pairs = re.findall(r"([^\s,;=]+)\s*(?:=\s*([^\s,;]*))?", listed)
    if not all(role for _, role in pairs):
        raise ValueError("takes lesson=role pairs, such as 09=123456789.")
    return tuple((lesson.lower(), _ids(role)[0]) for lesson, role in pairs)


def _variable(
    name: str, read: Callable[[str], object], default: object = None, *, portable: bool = False
) -> Any:
    """Declare a `Config` field that is read from the environment variable `name`.

    A `portable` setting holds no secret or local path, so backups and reprs may include it.
    """
    declared = {"variable": name, "read": read, "portable": portable}
    return field(default=default, repr=portable, metadata=declared)


@dataclass(frozen=True)
class Config:
    data_dir: Path = _variable(
        "MINILAB_DATA_DIR", _path, user_data_path("minilab", appauthor=False)
    )
    own_lessons: Path | None = _variable("MINILAB_LESSONS_DIR", _folder)
    token: str | None = _variable("DISCORD_TOKEN", _token)
    secret: str | None = _variable("MINILAB_SECRET", _secret)
    database_url: str | None = _variable(
        "MINILAB_DATABASE_URL", partial(_url, ("postgresql", "postgres", "postgresql+asyncpg"))
    )
    api_url: str | None = _variable("MINILAB_DISCORD_API_URL", partial(_url, ("https", "http")))
    gateway_url: str | None = _variable("MINILAB_DISCORD_GATEWAY_URL", partial(_url, ("wss", "ws")))
    language: Language = _variable("MINILAB_LANGUAGE", _language, "fr", portable=True)
    course_guilds: tuple[int, ...] = _variable("MINILAB_COURSE_GUILDS", _ids, (), portable=True)
    teacher_roles: tuple[int, ...] = _variable("MINILAB_TEACHER_ROLE", _ids, (), portable=True)
    pass_roles: tuple[tuple[str, int], ...] = _variable(
        "MINILAB_PASS_ROLES", _pass_roles, (), portable=True
    )
    share_channel: int | None = _variable("MINILAB_SHARE_CHANNEL", _one_id, portable=True)
    llm: str | None = _variable("MINILAB_LLM", str, portable=True)

    own_corpora: Path | None = None
    own_answers: Path | None = None
    portable: dict[str, str] = field(default_factory=dict)  # the portable variables, as written
    unknown_names: tuple[str, ...] = ()

    @property
    def lessons_dir(self) -> Path:
        return self.own_lessons or self.data_dir / "lessons"

    @property
    def answers_dir(self) -> Path:
        """Where answers written in Discord are saved."""
        return self.own_answers or self.lessons_dir

    @property
    def corpora_dir(self) -> Path:
        return self.own_corpora or self.data_dir / "corpora"

    @property
    def database_file(self) -> Path:
        return self.data_dir / "minilab.sqlite3"

    @property
    def key_file(self) -> Path:
        return self.data_dir / "secret.key"

    @property
    def in_use_file(self) -> Path:
        """A marker file, which tells a lost database apart from a first start."""
        return self.data_dir / "in-use"

    @property
    def erasure_log_file(self) -> Path:
        return self.data_dir / "erasures.json"

    @property
    def backups_dir(self) -> Path:
        return self.data_dir / "backups"

    def required_token(self) -> str:
        if not self.token:
            raise OperatorError(
                "DISCORD_TOKEN is not set. Put it in the environment or in a .env file here, "
                "or try `minilab demo`, which needs none."
            )
        if not (self.token.isascii() and self.token.isprintable()):
            raise OperatorError("DISCORD_TOKEN holds a stray character. Copy it again.")
        return self.token

    def make_data_dir(self) -> None:
        self.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)


def demo_config(real: Config) -> Config:
    """The demo has the author's lessons and texts, but its own database, key and saved answers."""
    return Config(
        data_dir=real.data_dir / "demo",
        language=real.language,
        own_lessons=real.lessons_dir,
        own_answers=real.data_dir / "demo" / "answers",
        own_corpora=real.corpora_dir,
        llm=real.llm,
    )


def load_config() -> Config:
    values, read, portable = _values(), dict[str, Any](), {}
    for declared in fields(Config):
        name = declared.metadata.get("variable", "")
        if given := values.pop(name, None):
            try:
                read[declared.name] = declared.metadata["read"](given)
            except ValueError as error:
                raise OperatorError(f"{name} {error}") from None
            if declared.metadata["portable"]:
                portable[name] = given
    if "database_url" in read and "secret" not in read:
        raise OperatorError(
            "MINILAB_DATABASE_URL needs MINILAB_SECRET, since a host with no lasting disk would "
            "lose its key file. Give it 32 random characters, and keep it."
        )
    return Config(**read, portable=portable, unknown_names=tuple(filter(_MAYBE_OURS.match, values)))


def _values() -> dict[str, str]:
    """The variables of .env and of the environment, which wins. Blank values count as unset."""
    return {
        name: value.strip()
        for source in (_env_file(Path(".env")), os.environ)
        for name, value in source.items()
        if value.strip()
    }


def _env_file(file: Path) -> dict[str, str]:
    try:
        text = decode(file.read_bytes()) if file.is_file() else ""
    except TextError as error:
        raise OperatorError(f".env: {error}") from None
    values = {}
    for name, value, (written, line), unreadable in parse_stream(io.StringIO(text)):
        # An unclosed quote can pair with one on a later line, and swallow the settings in between.
        runs_on = "\n" in (value or "") and re.search("MINILAB_|DISCORD_", written)
        if unreadable or runs_on or (name and (value is None or name.endswith(":"))):
            line += written[: -len(written.lstrip())].count("\n")
            # The line itself stays out of the message, as it may hold the token.
            raise OperatorError(
                f".env, line {line}, cannot be read. Write NAME=value on one line, "
                "and close any quote."
            )
        if name and value:
            values[name] = value
    return values
