"""The operator's settings, from the environment or a .env file."""

import io
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from dotenv.parser import parse_stream
from platformdirs import user_data_path

from bot.errors import OperatorError
from corpus.text import TextError, decode
from quizzes.wording import LANGUAGES, Language

_SHORTEST_SECRET = 16
_PORTABLE = (
    "MINILAB_LANGUAGE",
    "MINILAB_COURSE_GUILDS",
    "MINILAB_TEACHER_ROLE",
    "MINILAB_PASS_ROLES",
    "MINILAB_SHARE_CHANNEL",
    "MINILAB_LLM",
)
_LOCAL = (
    "MINILAB_DATA_DIR",
    "MINILAB_LESSONS_DIR",
    "MINILAB_SECRET",
    "MINILAB_DATABASE_URL",
    "MINILAB_DISCORD_API_URL",
    "MINILAB_DISCORD_GATEWAY_URL",
)
_MAYBE_OURS = re.compile("MINILAB_(?!TEST_)", re.IGNORECASE)


@dataclass(frozen=True)
class Config:
    data_dir: Path
    language: Language = "fr"
    token: str | None = field(default=None, repr=False)
    secret: str | None = field(default=None, repr=False)
    api_url: str | None = None
    gateway_url: str | None = None
    share_channel: int | None = None
    course_guilds: tuple[int, ...] = ()
    teacher_roles: tuple[int, ...] = ()
    pass_roles: tuple[tuple[str, int], ...] = ()  # (lesson id, role id)
    own_lessons: Path | None = None
    own_corpora: Path | None = None
    llm: str | None = None
    database_url: str | None = field(default=None, repr=False)
    portable: dict[str, str] = field(default_factory=dict)  # the settings that a backup notes
    unknown_names: tuple[str, ...] = ()

    @property
    def lessons_dir(self) -> Path:
        return self.own_lessons or self.data_dir / "lessons"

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
        """It shows that there was a database here."""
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


def load_config() -> Config:
    values = _values()
    secret = values.get("MINILAB_SECRET")
    if secret and len(secret) < _SHORTEST_SECRET:
        raise OperatorError(
            f"MINILAB_SECRET could be guessed. Give it {_SHORTEST_SECRET} random characters or "
            "more, or unset it and the bot makes its own key."
        )
    database_url = _url(
        values, "MINILAB_DATABASE_URL", ("postgresql", "postgres", "postgresql+asyncpg")
    )
    if database_url and not secret:
        raise OperatorError(
            "MINILAB_DATABASE_URL needs MINILAB_SECRET, since a host with no lasting disk would "
            "lose its key file. Give it 32 random characters, and keep it."
        )
    data_dir = values.get("MINILAB_DATA_DIR") or user_data_path("minilab", appauthor=False)
    return Config(
        data_dir=Path(data_dir).expanduser().absolute(),
        language=_language(values.get("MINILAB_LANGUAGE", "fr")),
        token=values.get("DISCORD_TOKEN", "").strip("'\"").removeprefix("Bot ") or None,
        secret=secret,
        api_url=_url(values, "MINILAB_DISCORD_API_URL", ("https", "http")),
        gateway_url=_url(values, "MINILAB_DISCORD_GATEWAY_URL", ("wss", "ws")),
        share_channel=_one_id(values, "MINILAB_SHARE_CHANNEL"),
        course_guilds=_ids("MINILAB_COURSE_GUILDS", values.get("MINILAB_COURSE_GUILDS", "")),
        teacher_roles=_ids("MINILAB_TEACHER_ROLE", values.get("MINILAB_TEACHER_ROLE", "")),
        pass_roles=_pass_roles(values.get("MINILAB_PASS_ROLES", "")),
        own_lessons=_folder(values, "MINILAB_LESSONS_DIR"),
        llm=values.get("MINILAB_LLM"),
        database_url=database_url,
        portable={name: values[name] for name in _PORTABLE if name in values},
        unknown_names=tuple(
            name for name in values if _MAYBE_OURS.match(name) and name not in (*_PORTABLE, *_LOCAL)
        ),
    )


def _values() -> dict[str, str]:
    """The environment wins over .env, and a blank value is no value."""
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
        # An unclosed quote can run on to one further down, and swallow the settings in between.
        runs_on = "\n" in (value or "") and re.search("MINILAB_|DISCORD_", written)
        if unreadable or runs_on or (name and value is None):
            line += written[: -len(written.lstrip())].count("\n")
            # The line itself stays out of the message, as it may hold the token.
            raise OperatorError(
                f".env, line {line}, cannot be read. Write NAME=value on one line, "
                "and close any quote."
            )
        if name and value:
            values[name] = value
    return values


def _language(given: str) -> Language:
    for language in LANGUAGES:
        if given.lower().startswith(language):
            return language
    raise OperatorError(f"MINILAB_LANGUAGE is {given!r}. Set it to fr or en.")


def _url(values: dict[str, str], name: str, schemes: tuple[str, ...]) -> str | None:
    url = values.get(name)
    if url and url.lower().partition("://")[0] not in schemes:
        raise OperatorError(f"{name} must start with {schemes[0]}:// or {schemes[1]}://.")
    return url


def _ids(name: str, listed: str) -> tuple[int, ...]:
    words = re.findall(r"[^\s,;]+", listed)
    for word in words:
        if not re.fullmatch(r"[0-9]{1,19}", word):
            raise OperatorError(
                f"{name} holds {word!r}, which is not a Discord id. With Developer Mode on, "
                "right-click the server, channel or role and choose Copy ID."
            )
    return tuple(map(int, words))


def _one_id(values: dict[str, str], name: str) -> int | None:
    ids = _ids(name, values.get(name, ""))
    if len(ids) > 1:
        raise OperatorError(f"{name} takes one id, and holds {len(ids)}.")
    return ids[0] if ids else None


def _pass_roles(listed: str) -> tuple[tuple[str, int], ...]:
    pairs = re.findall(r"([^\s,;=]+)\s*(?:=\s*([^\s,;]*))?", listed)
    if not all(role for _, role in pairs):
        raise OperatorError("MINILAB_PASS_ROLES takes lesson=role pairs, such as 09=123456789.")
    return tuple((lesson.lower(), _ids("MINILAB_PASS_ROLES", role)[0]) for lesson, role in pairs)


def _folder(values: dict[str, str], name: str) -> Path | None:
    if name not in values:
        return None
    folder = Path(values[name]).expanduser().absolute()
    if not folder.is_dir():
        raise OperatorError(f"{name} is {folder}, which is not a folder.")
    return folder
