import json
import shlex

import pytest

from bot.config import load_config
from bot.errors import OperatorError
from bot.store.connecting import postgres_engine
from corpus.storage import load_counts


def test_generate_json(minilab):
    result = json.loads(
        minilab("generate", "Phileas Fogg ", "--seed", 42, "--top-p", "90 %", "--json")[1]
    )
    assert result["text"] == "seraille passeparty, qu'un comme se de de de travec arrêt à Bombay"
    assert (result["finish_reason"], result["seed"]) == ("stop", 42)


@pytest.mark.parametrize(
    ("flags", "text"),
    [
        (["--stop", "la", "--stop", " "], "et"),
        (["--no-stop", "--max-tokens", 5], "et de"),
        (["--presence-penalty", "-0,01", "--stop", "-x", "--max-tokens", 2], "et"),
    ],
)
def test_generate_flags(minilab, flags, text):
    code, out, _ = minilab("generate", "--temperature", 0, *flags)
    assert (code, out.splitlines()[0]) == (0, f"Phileas Fogg {text}")


def test_temperature_on_the_recording(minilab):
    code, out, _ = minilab("temperature", "--model", "recorded", "--top-p", "0.9")
    assert code == 0
    assert "After “Le Tour du monde en quatre-vingts”" in out
    assert "Recorded logits of a real LLM: SmolLM2" in out


def test_temperature(minilab):
    tokens = json.loads(minilab("temperature", "Passepar", "--top-k", 3, "--json")[1])["tokens"]
    assert [(it["token"], round(it["base"], 2), round(it["final"], 2)) for it in tokens[:4]] == [
        ("e", 0.24, 0.5),
        (" ", 0.14, 0.28),
        ("a", 0.1, 0.22),
        ("i", 0.08, 0),
    ]
    assert "52.33%" in minilab("temperature", "--temperature", "0,5")[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["generate", "--temperature", "nan"], "from 0 to 2"),
        (["generate", "--context", 6], "from 0 to 5"),
        (["temperature", "--context", 9], "from 0 to 5"),
        (["temperature", "Salut", "--model", "recorded"], "Il était une"),
        (["generate", "--model", "recorded"], "minilab temperature --model recorded"),
        (["corpus", "add", "any.txt", "--name", "Recorded"], "cannot be a model's name"),
        (["generate", "--stop", ""], "empty"),
        (["generate", "--stop", "a", "--no-stop"], "not allowed with"),
        (["temperature", "a" * 2001], "2001 characters"),
        (["corpus", "rebuild", "absent.txt"], "absent.txt"),
        (["run"], "DISCORD_TOKEN"),
    ],
)
def test_bad_input_gets_one_message(minilab, arguments, cause):
    code, out, error = minilab(*arguments)
    assert (code != 0, out, len(error.splitlines())) == (True, "", 1)
    assert cause in error


def test_rebuild(minilab, public_data, tmp_path):
    assert minilab("corpus", "rebuild", public_data / "800-8.txt", "--output", "v.npz")[0] == 0
    assert load_counts(tmp_path / "v.npz").characters == 155_064


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_env_files_as_people_save_them(tmp_path, encoding):
    lines = 'DISCORD_TOKEN = "a.b$c" \r\n# clé\r\nMINILAB_LANGUAGE=EN-gb\r\nMINILAB_DATA_DIR=x\r\n'
    (tmp_path / ".env").write_bytes(lines.encode(encoding))
    config = load_config()
    assert (config.token, config.language, config.data_dir) == ("a.b$c", "en", tmp_path / "data")


@pytest.mark.parametrize(
    ("name", "value"),
    [("MINILAB_LANGUAGE", "de"), ("MINILAB_SECRET", "short"), ("MINILAB_DISCORD_API_URL", "proxy")],
)
def test_a_bad_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(OperatorError, match=name):
        load_config()


@pytest.mark.parametrize("flags", [["--no-stop"], ["--stop", "-", "--stop", "' "], ["--beams", 3]])
def test_the_printed_command_replays_the_run(minilab, flags):
    first = minilab("generate", *flags, "--", "-$(l'un) ")[1]
    command = next(line for line in first.splitlines() if line.startswith("replay"))
    assert minilab(*shlex.split(command)[2:])[1] == first


def test_beams(minilab):
    result = json.loads(minilab("generate", "--beams", 4, "--json")[1])
    assert result["text"] == result["beams"][0]["text"] == "était les pas Fogg"
    assert (len(result["beams"]), "temperature" in result["ignored"]) == (4, True)


@pytest.mark.parametrize(
    "line",
    [
        "MINILAB_COURSE_GUILDS: 200",
        "MINILAB_COURSE_GUILDS:200",
        "MINILAB_COURSE_GUILDS 200",
        "MINILAB_COURSE_GUILDS:=200",
        'MINILAB_COURSE_GUILDS="200',
        "OTHER='a\nMINILAB_COURSE_GUILDS=200\n# l'",
        "a.token.on-its-own-line",
    ],
)
def test_an_unreadable_env_line_is_an_error_that_does_not_quote_it(tmp_path, line):
    (tmp_path / ".env").write_text(f"# settings\n\nDISCORD_TOKEN=\n\n{line}\n")
    with pytest.raises(OperatorError, match="line 5, cannot be read") as caught:
        load_config()
    assert line not in str(caught.value)


@pytest.mark.parametrize("password", ["a[b", "a]b", "[ab]", "a#b?c"])
def test_any_postgres_password_is_read(monkeypatch, password):
    monkeypatch.setenv("MINILAB_SECRET", "a secret for the tests")
    monkeypatch.setenv("MINILAB_DATABASE_URL", f"postgresql://me:{password}@localhost/name")
    assert postgres_engine(load_config().database_url, writer=True).url.password == password


def test_running_out_of_memory_is_one_line(minilab, monkeypatch, tmp_path):
    def exhausted(*arguments):
        raise MemoryError

    monkeypatch.setattr("bot.cli.corpora.count_text", exhausted)
    (tmp_path / "a.txt").write_text("Un texte. " * 20)
    assert minilab("corpus", "add", "a.txt", "--name", "a")[::2] == (
        1,
        "minilab: out of memory. Free some, or use a smaller file.\n",
    )
