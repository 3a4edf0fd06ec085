from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizzes.loading import load_course

EXAMPLE = (Path(__file__).parents[2] / "docs" / "examples" / "10-training.toml").read_text("utf-8")
GATED = 'requires = ["09"]\n' + EXAMPLE


def problems_of(folder, *texts):
    files = [folder / f"{name}.toml" for name in "ab"[: len(texts)]]
    for file, text in zip(files, texts, strict=True):
        file.write_text(text, "utf-8")
    course, problems, _ = load_course(files)
    assert course.get("09")
    return [str(problem) for problem in problems]


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("channel =", "chanel =", "a.toml: chanel: unknown key"),
        (
            ', right = true },\n  { text = "Faire monter',
            ' },\n  { text = "Faire monter',
            "question goal: no right choice",
        ),
        ('id = "weights"', 'id = "goal"', "question goal: duplicate id"),
        ('["09"]', '["10"]', "prerequisite cycle: 10 → 10"),
        ('["09"]', '["9"]', "requires '9'"),
        ("Au départ", "x" * 3000, "question weights: too long for Discord"),
        ("slot = 10", "slot = 9", "duplicate slot 9: lesson 09 has it"),
        ('skill = "loss"', 'skill = "los"', "question goal: skill 'los'"),
        ('{ text = "Agrandir le vocabulaire" },', '{ text = "x" },' * 9, "11 choices"),
        ('title = "L’entraînement"', 'title.de = "Training"', "unknown key 'de'"),
        ('id = "weights"\n', "", "question #2: id: this key is required"),
        ("slot = 10\n", "", "slot: this key is required. Give a number up to 99"),
        ("[skills]\n", '[skills]\nplan = [["loss"]]\n', "skills plan: this key is the lesson's"),
        ("[skills]\n", '[skills]\nurl = "https://example.org"\n', "skills url: this key is"),
        ("[skills]\n", '[sections]\nnotes = "x"\n[skills]\n', "Move it to the top"),
        ('id = "goal"\n', 'id = "goal"\nnotes = "x"\n', "goal: notes: this key is the lesson's"),
        ("value = 25", 'value = "0,5"', "no quotes, and a dot for decimals"),
        ("value = 25", "value = nan", "question chance: choices #1 value"),
    ],
)
def test_a_problem_names_file_question_and_cause(tmp_path, old, new, problem):
    assert old in GATED
    assert problem in problems_of(tmp_path, GATED.replace(old, new))[0]


def test_one_problem_does_not_hide_the_others(tmp_path):
    broken = (
        EXAMPLE.replace("channel =", "chanel =")
        .replace("answer = true", "")
        .replace(", right = true }", " }")
    )
    other = GATED.replace('"10"', '"11"').replace("= 10", "= 11").replace('["09"]', '["11"]')
    causes = "\n".join(problems_of(tmp_path, broken, other))
    for cause in (
        "chanel",
        "goal: no right",
        "weights: choices",
        "chance: no right",
        "b.toml: prerequisite cycle",
    ):
        assert cause in causes


def test_an_unknown_key_hides_neither_a_missing_answer_nor_a_cycle(tmp_path):
    broken = GATED.replace('skill = "loss"', 'skil = "loss"').replace(
        ", right = true },\n", " },\n"
    )
    causes = "\n".join(problems_of(tmp_path, "colour = 1\n" + broken.replace('["09"]', '["10"]')))
    for cause in ("colour: unknown", "skil: unknown", "goal: no right", "cycle"):
        assert cause in causes


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_lesson_saved_on_windows_reads_the_same(tmp_path, encoding):
    (tmp_path / "a.toml").write_bytes(EXAMPLE.replace("\n", "\r\n").encode(encoding))
    assert load_course([tmp_path / "a.toml"]).course.get("10").title.en == "L’entraînement"


@given(st.data())
def test_a_mangled_file_loads_or_is_explained(tmp_path_factory, data):
    lines = EXAMPLE.splitlines()
    place = data.draw(st.integers(0, len(lines) - 1))
    value = data.draw(
        st.sampled_from(
            ["1", "-1", "[]", "[1]", "[[]]", "{}", "{ a = 1 }", '""', "true", "inf", "1979-05-27"]
        )
    )
    key = data.draw(
        st.sampled_from(
            [lines[place].partition("=")[0], "lab", "computed", "choices", "questions", "notes"]
        )
    )
    lines[place] = f"{key} = {value}"
    assert all(
        it.startswith("a.toml")
        for it in problems_of(tmp_path_factory.mktemp("lesson"), "\n".join(lines))
    )


def test_a_missing_answer_does_not_hide_an_unknown_skill(tmp_path):
    broken = EXAMPLE.replace('skill = "loss"', 'skill = "los"\nsection = 4')
    causes = "\n".join(problems_of(tmp_path, broken.replace(", right = true },\n", " },\n")))
    for cause in ("goal: no right", "goal: skill 'los'", "goal: section 4"):
        assert cause in causes


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("a." * 15_000 + "a = 1", "too many dots"),
        ("[" + '"a" . ' * 15_000 + "a]", "too many dots"),
        ("x = { " + "a." * 15_000 + "a = 1 }", "too many dots"),
        ("id" + ".a" * 3000 + " = 1", "too many dots"),
        ("id = " + "[" * 3000 + "]" * 3000, "nested too deeply"),
        ("id = " + "{ a.a.a.a.a.a.a.a.a.a = " * 200 + "1" + "}" * 200, "question #4: id"),
    ],
    ids=range(6),
)
def test_deep_keys_and_values_are_refused(tmp_path, line, cause):
    assert cause in problems_of(tmp_path, f"{EXAMPLE}\n[[questions]]\n{line}\n")[0]


def test_the_copy_is_at_fault_and_every_lesson_left_out_is_named(tmp_path):
    def lesson(name, slot, requires=()):
        return f'id = "{name}"\nslot = {slot}\ntitle = "T"\nrequires = {list(requires)}\n{question}'

    question = '[[questions]]\nid = "q"\ntext = "?"\nanswer = true\n'
    texts = {
        "a - Copie": lesson("a", 1),
        "a": lesson("a", 1),
        "b": lesson("b", 2, ["a"]).replace("answer", "answr"),
        "c": lesson("c", 3, ["b"]),
        "d": lesson("d", 4, ["c"]),
    }
    files = [tmp_path / f"{name}.toml" for name in texts]
    for file, text in zip(files, texts.values(), strict=True):
        file.write_text(text)
    _, problems, served = load_course(files)
    assert list(served) == ["a.toml"]
    assert {problem.file.stem for problem in problems} == {"a - Copie", "b", "c", "d"}
