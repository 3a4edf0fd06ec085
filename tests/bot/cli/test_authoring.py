import json
import tomllib
from pathlib import Path
from random import Random

import pytest

from corpus.own_texts import MAX_BYTES, read_text

STORY = "Il était une fois un œuf, « très » rond. " * 5


def test_import_then_check(minilab):
    Path("Été 1.gift").write_bytes(
        "// [id:un]\r\nÉlevé ?{=oui ~non}\r\n\r\nEssai{}\r\n".encode("cp1252")
    )
    code, out, error = minilab("import", "Été 1.gift")
    lesson = tomllib.loads(out)
    assert (code, lesson["id"], lesson["questions"][0]["text"]) == (0, "ete-1", "Élevé ?")
    assert "Skipped: line 4, “Essai{}”: it is an essay" in error
    assert minilab("import", "Été 1.gift", "-o", "a.toml")[0] == 0
    assert "ete-1: 1 written" in minilab("check", "a.toml")[1]
    Path("a.toml").write_text(out.replace("right = true", "rihgt = true"), "utf-8")
    code, _, error = minilab("check", "a.toml")
    assert (code, "a.toml, question un: choices #1 rihgt: unknown key" in error) == (1, True)


def test_a_text_becomes_a_model_and_goes(minilab):
    Path("a.txt").write_text(STORY, "cp1252")
    assert minilab("corpus", "add", "a.txt", "--name", "Conte")[0] == 0
    assert "--replace" in minilab("corpus", "add", "a.txt", "--name", "conte")[2]
    assert "conte" in minilab("corpus", "list")[1]
    out = minilab("generate", "Il é", "--model", "conte", "--context", 8, "--json")[1]
    assert json.loads(out)["text"] == "tait une fois un œuf, « très » rond"
    assert minilab("corpus", "remove", "conte")[0] == 0
    assert "no model named" in minilab("generate", "--model", "conte")[2]
    assert minilab("corpus", "remove", "verne")[0] == 1


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (b"", "a", "is empty"),
        (b"Bonjour.", "a", "only 8 characters"),
        (Random(1).randbytes(5000), "a", "not a text file"),
        (b"%PDF-1.4\n" + bytes(range(1, 128)) * 9, "a", "not a text file"),
        (b"a" * (MAX_BYTES + 1), "a", "over 20 MB"),
        (STORY.encode(), "../a", "cannot be a model's name"),
        (STORY.encode(), "verne", "cannot be a model's name"),
    ],
    ids=range(7),
)
def test_what_cannot_be_counted(minilab, data, name, cause):
    Path("a.txt").write_bytes(data)
    code, _, error = minilab("corpus", "add", "a.txt", "--name", name)
    assert (code, cause in error) == (1, True)


@pytest.mark.parametrize(
    "line",
    [
        "Съешь же ещё этих булок. ",
        "吾輩は猫である。",
        "Ξεσκεπάζω την ψυχή. ",
        "نص عربي قصير. ",
        "नमस्ते दुनिया। ",
    ],
)
def test_any_script_is_read_whole(line):
    Path("a.txt").write_text((line + "\n") * 30, "utf-8")
    assert read_text(Path("a.txt")) == (line * 30).strip()


def test_gutenbergs_conventions_are_undone_in_its_books_only():
    line = "Call my_func --flag, or _this_. " * 5
    Path("a.txt").write_text(line, "utf-8")
    assert read_text(Path("a.txt")) == line.strip()
    Path("a.txt").write_text(f"*** START OF THE PROJECT GUTENBERG EBOOK A ***\n{line}", "utf-8")
    assert read_text(Path("a.txt")) == ("Call myfunc —flag, or this. " * 5).strip()


def test_gutenbergs_wrapping_goes_from_each_book(public_data):
    book = (public_data / "800-8.txt").read_bytes()
    Path("two.txt").write_bytes(book * 2)
    one = read_text(public_data / "800-8.txt")
    assert one.startswith("Jules Verne LE TOUR")
    assert "gutenberg" not in one.lower()
    assert read_text(Path("two.txt")) == f"{one} {one}"
