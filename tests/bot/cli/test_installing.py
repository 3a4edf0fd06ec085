"""Getting a lesson into the lessons folder."""

import asyncio
import tomllib
from pathlib import Path

import pytest

from quizzes.loading import load_course, shipped_text

FOLDER = Path("data/lessons")


@pytest.fixture
def install(minilab):
    def install(name, *flags, gift="Un ?{T}\n\nDeux ?{F}\n\nQuand ?{#1914..1918}", named=True):
        Path(name).parent.mkdir(exist_ok=True)
        Path(f"{name}.gift").write_text(gift, "utf-8")
        naming, where = ["--id", name] if named else [], [] if "-o" in flags else ["--install"]
        code, _, told = minilab("import", f"{name}.gift", *naming, *where, *flags)
        return code, told

    return install


def lesson_in(path):
    return tomllib.loads(path.read_text("utf-8-sig"))


async def test_one_command_and_a_reload_put_a_gift_file_into_service(install, teacher, learner):
    assert (await asyncio.to_thread(install, "quiz", "--title", "Mon quiz"))[0] == 0
    assert "- Mon quiz" in (await teacher.slash("course reload")).text
    assert "Question 1 sur 3" in (await learner.slash("quiz", lesson="quiz")).text
    assert (await asyncio.to_thread(install, "quiz", gift="Un ?{T}"))[0] == 0
    assert "- Mon quiz" in (await teacher.slash("course reload")).text
    assert "Question 1 sur 1" in (await teacher.slash("quiz", lesson="quiz")).text


def test_no_two_imports_take_the_same_slot(install):
    install("a")
    with (FOLDER / "a.toml").open("a") as file:
        file.write("broken =")
    assert install("b")[0] == 0
    for name in "cdc":
        install(name, "-o", f"{name}.toml")
    paths = FOLDER / "b.toml", Path("c.toml"), Path("d.toml")
    assert [lesson_in(path)["slot"] for path in paths] == [51, 52, 53]


@pytest.mark.parametrize(("newline", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig")])
def test_a_second_import_keeps_what_was_added_above_the_questions(install, newline, encoding):
    install("a", "--slot", 12)
    path = (FOLDER / "a.toml").rename(FOLDER / "renamed.toml")
    edited = "# À moi\nnumber = 12\n" + path.read_text("utf-8")
    path.write_text(edited, encoding, newline=newline)
    assert install("a", "--slot", 12, gift="Autre ?{T}")[0] == 0
    lesson = lesson_in(path)
    assert (lesson["number"], lesson["slot"], len(lesson["questions"])) == (12, 12, 1)
    assert (path.read_text("utf-8")[:7], list(FOLDER.iterdir())) == ("# À moi", [path])


MINE = '''# À moi
requires = ["09"]  # d’abord
number = 12
notes = """
[[questions]]
title = "dans un texte"
# Imported questions, digest 0.
"""
'''
ANSWERS = '\n# Pour /ask\n[[answers]]\nid = "mine"\ntitle = "Why?"\ntext = "Because."\n'


@pytest.mark.parametrize("flags", [(), ("--replace",)])
def test_a_new_title_changes_that_line_only(install, flags):
    install("a")
    path = FOLDER / "a.toml"
    edited = MINE + path.read_text("utf-8").replace('title = "a"', 'title = "a" # court') + ANSWERS
    path.write_text(edited, "utf-8")
    code, told = install("a", "--title", "B", *flags)
    assert (code, "Its title was 'a'" in told) == (0, True)
    assert path.read_text("utf-8") == edited.replace('title = "a"', 'title = "B"')


@pytest.mark.parametrize(
    "questions",
    [
        '[[questions]]\nid = "m"\ntext = "?"\nanswer = true\n',
        'questions = [{ id = "m", text = "?", answer = true }]\nchannel = "c"\n',
    ],
)
def test_replacing_a_hand_written_lesson_replaces_its_questions_only(install, questions):
    header = f'id = "a"\nslot = 12\ntitle.fr = "Un"\ntitle.en = "One"\n{MINE}'
    install("a")
    (path := FOLDER / "a.toml").write_text(header + questions + ANSWERS, "utf-8")
    before = lesson_in(path)
    assert install("a", "--replace", "--title", "B", gift="Autre ?{T}")[0] == 0
    after = lesson_in(path)
    assert [it["text"] for it in after["questions"]] == ["Autre ?"]
    assert after == before | {"title": "B", "questions": after["questions"]}


def test_a_broken_file_keeps_its_header_and_the_loss_is_told(install):
    install("a")
    path = FOLDER / "a.toml"
    path.write_text("number = 12\n" + path.read_text("utf-8") + "broken =", "utf-8")
    assert "only in the copy" in install("a", "--replace")[1]
    assert lesson_in(path)["number"] == 12


def test_a_files_name_makes_a_title_whatever_it_is(install):
    assert install("le\udce7on " + "long " * 20 + "10", named=False)[0] == 0
    [title] = (lesson_in(path)["title"] for path in FOLDER.iterdir())
    assert (title[:6], title[39], title[-3:], len(title)) == ("le?on ", "…", " 10", 80)


def test_a_slot_in_quotes_is_taken_too(install):
    install("a")
    path = FOLDER / "a.toml"
    path.write_text(path.read_text("utf-8").replace("slot = 50", 'slot = "50"'), "utf-8")
    install("b")
    assert lesson_in(FOLDER / "b.toml")["slot"] == 51


def test_long_names_that_start_alike_make_two_lessons(install):
    for number in (10, 11):
        name = f"questions-Cours-Défaut pour Leçon {number}-20270102-1530"
        assert install(name, named=False)[0] == 0
    course, problems, _ = load_course(list(FOLDER.iterdir()))
    assert (problems, len(list(course))) == ([], 4)


@pytest.mark.parametrize(
    "flags", [(), ("--replace",), ("-o", FOLDER / "questions.toml"), ("-o", FOLDER / "b.toml")]
)
def test_only_an_import_that_names_a_lesson_replaces_it(install, flags):
    install("ch1/questions", named=False)
    first = (path := FOLDER / "questions.toml").read_bytes()
    code, told = install("ch2/questions", *flags, gift="Autre ?{T}", named=False)
    assert (code, "--id questions" in told) == (1, True)
    assert install("09", *flags, named=False)[0] == 1
    assert install("other", "--replace", "-o", path)[0] == 1
    assert (list(FOLDER.iterdir()), path.read_bytes()) == ([path], first)


async def test_a_new_lesson_does_not_inherit_a_deleted_ones_passes(install, teacher, learner):
    await asyncio.to_thread(install, "quiz", named=False)
    await teacher.slash("course reload")
    await learner.take_quiz(lesson="quiz")
    (FOLDER / "quiz.toml").unlink()
    assert "already a lesson quiz" in (await asyncio.to_thread(install, "quiz", named=False))[1]


@pytest.mark.parametrize("flags", [(), ("-o", "a.toml")])
def test_a_lesson_too_large_to_load_is_not_written(install, monkeypatch, flags):
    monkeypatch.setattr("bot.cli.importing.MAX_FILE_BYTES", 200)
    code, told = install("a", *flags)
    assert (code, "Split it" in told, list(Path().rglob("*.toml"))) == (1, True, [])


def test_too_many_questions_are_refused_before_any_is_converted(install, monkeypatch):
    monkeypatch.delattr("quizzes.gift.convert.parse")
    code, told = install("a", gift="Vrai ?{T}\n\n" * 10_001)
    assert (code, "over 10,000 questions. Split it" in told) == (1, True)


def test_a_linked_lesson_stays_linked_and_keeps_its_permissions(install):
    install("a")
    target = (link := FOLDER / "a.toml").rename("kept-in-git.toml").absolute()
    target.chmod(0o640)
    link.symlink_to(target)
    assert install("a", gift="Autre ?{T}")[0] == 0
    assert (link.is_symlink(), target.stat().st_mode & 0o777) == (True, 0o640)
    assert len(lesson_in(target)["questions"]) == 1


@pytest.mark.parametrize("flags", [(), ("-o", FOLDER / "a.toml")])
@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text.replace("Deux ?", "Trois ?"),
        lambda text: text.replace("[[questions]]", "[[questions]] # à revoir"),
        lambda text: text.replace("# Imported", "# "),
        lambda text: "broken =\n" + text,
    ],
)
def test_an_edited_file_is_never_lost(install, edit, flags):
    install("a")
    path = FOLDER / "a.toml"
    edited = edit(path.read_text("utf-8"))
    for copy in ("a.toml.1.bak", "a.toml.2.bak"):
        path.write_text(edited, "utf-8")
        code, told = install("a", *flags)
        assert (code, "--replace" in told, path.read_text("utf-8")) == (1, True, edited)
        assert install("a", "--replace", *flags)[0] == 0
        assert (FOLDER / copy).read_text("utf-8") == edited != path.read_text("utf-8")


def test_questions_added_by_hand_above_the_imported_ones_stay(install):
    install("a")
    path, mine = FOLDER / "a.toml", '[[questions]]\nid = "m"\ntext = "?"\nanswer = true\n'
    path.write_text(path.read_text("utf-8").replace("# Imported", f"{mine}# Imported"), "utf-8")
    assert install("a", gift="Autre ?{T}")[0] == 0
    assert [it["text"] for it in lesson_in(path)["questions"]] == ["?", "Autre ?"]


@pytest.mark.parametrize("flags", [("--slot", 9), ("--id", "../a"), ("--id", "09", "--slot", 3)])
def test_what_would_not_load_is_not_installed(install, flags):
    assert install("a", *flags)[0] == 1
    assert not list(Path().rglob("*.toml"))


def test_an_import_may_take_lesson_09s_place(install):
    assert install("site", "--id", "09")[0] == 0
    course, problems, _ = load_course([FOLDER / "09.toml"])
    assert (problems, course.get("09").slot, len(course.get("09").sources)) == ([], 9, 3)


def test_the_shipped_lesson_is_written_out_once(minilab):
    assert minilab("copy-lesson")[0] == 0
    assert (FOLDER / "09.toml").read_text("utf-8") == shipped_text("09")
    assert "No problem" in minilab("check")[1]
    (FOLDER / "09.toml").rename(FOLDER / "mine.toml")
    assert "mine.toml exists" in minilab("copy-lesson")[2]
    assert minilab("copy-lesson", "09-bonus", "-o", "b.toml")[0] == 0
    assert lesson_in(Path("b.toml"))["id"] == "09-bonus"


def test_check_counts_only_what_the_check_may_ask(minilab):
    families = '{ family = "greedy-choice" }, { family = "draw-lands", check = false }'
    Path("a.toml").write_text(f'id = "a"\nslot = 20\ntitle = "A"\ncomputed = [{families}]')
    with Path("a.toml").open("a") as file:
        file.write('\n[[answers]]\nid = "mine"\ntitle = "Why?"\ntext = "Because."\n')
    assert "2 computed, 1 answer(s); its check asks only 1" in minilab("check", "a.toml")[1]


def test_replacing_edited_questions_keeps_what_is_above_them(install):
    install("a", "--title", "Mon quiz")
    path = FOLDER / "a.toml"
    edited = "number = 12\n" + path.read_text("utf-8").replace("Deux ?", "Trois ?")
    path.write_text(edited, "utf-8")
    assert install("a", "--replace", gift="Autre ?{T}")[0] == 0
    lesson = lesson_in(path)
    assert (lesson["title"], lesson["number"], len(lesson["questions"])) == ("Mon quiz", 12, 1)
    assert (FOLDER / "a.toml.1.bak").read_text("utf-8") == edited


def test_an_import_says_that_it_replaces_a_shipped_lesson_and_takes_its_title(install):
    assert "takes the place of the shipped lesson 09" in install("09")[1]
    assert lesson_in(FOLDER / "09.toml")["title"] == "Sampling et décodage"


@pytest.mark.parametrize("command", ["check", "copy-lesson", "import a.gift --install"])
def test_the_lessons_folder_is_made_inside_a_private_data_folder(minilab, command):
    Path("a.gift").write_text("Un ?{T}", "utf-8")
    assert minilab(*command.split())[0] == 0
    assert (FOLDER.is_dir(), FOLDER.parent.stat().st_mode & 0o777) == (True, 0o700)


def test_the_author_is_told_which_choices_are_shuffled(install):
    gift = "Un ?{=chat ~chien}\n\nDeux ?{=thé ~café}\n\nTrois ?{~sel =sucre}\n\nQuatre ?{T}"
    _, told = install("quiz", gift=gift)
    assert "1 of them will show their choices in the file's order" in told
    assert "2 of them will shuffle their choices" in told
    _, told = install("other", gift="Un ?{=chat ~chien}\n\nDeux ?{~thé =café}")
    assert "2 of them will show" in told and "shuffle" not in told


def test_an_export_in_another_format_is_told_which_one_to_pick(install):
    code, told = install("quiz", gift='<?xml version="1.0"?>\n<quiz><question/></quiz>')
    assert code == 1 and "export in the GIFT format" in told
