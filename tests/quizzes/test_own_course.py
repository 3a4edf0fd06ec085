from random import Random

import pytest

from quizzes.check import draw_check
from quizzes.lessons import SlotRecord
from quizzes.loading import load_course, shipped_text
from quizzes.wording import Text

QUESTIONS = "".join(f'[[questions]]\nid = "q{n}"\ntext = "?"\nanswer = true\n' for n in range(3))
PASSED = SlotRecord({"09": 9, "09-bonus": 0}, ["09"])


def lesson(lesson_id, *lines):
    return "\n".join([f'id = "{lesson_id}"', 'title = "Mine"', *lines, QUESTIONS])


@pytest.fixture
def load(tmp_path):
    def load(**texts):
        for name, text in texts.items():
            (tmp_path / f"{name}.toml").write_text(text, "utf-8")
        return load_course([tmp_path / f"{name}.toml" for name in texts], PASSED)

    return load


@pytest.mark.parametrize("slot", ["", "slot = 9"])
def test_an_authors_09_takes_the_place_of_the_shipped_one(load, slot):
    course, problems, texts = load(mine=lesson("09", slot))
    mine, bonus = course
    assert (problems, list(texts)) == ([], ["mine.toml"])
    assert (mine.name.fr, mine.slot, mine.skills) == ("Leçon 09 · Mine", 9, {})
    assert len(draw_check(mine, [], Random(1))) == 3
    assert course.lab_channel == "questions-generation"
    assert (course.missing_for(bonus, []), course.missing_for(bonus, ["09"])) == ([mine], [])
    assert (mine.needs_channel, bonus.needs_channel) == (True, False)
    assert course.shipped.get("09").title.fr == "Sampling et décodage"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (lesson("09", "slot = 12"), "Write slot = 9, or leave it out"),
        (lesson("9", "slot = 9"), 'replace it: id = "09"'),
        (lesson("09", "oops"), "not valid TOML"),
        (lesson("09", "colour = 1"), "unknown key"),
        (lesson("09", 'requires = ["08"]'), "requires '08'"),
        (lesson("09", 'requires = ["09-bonus"]'), "prerequisite cycle"),
        (lesson("09", 'plan = [["a"]]'), "plan: skill 'a' is not under [skills]"),
        (lesson("09", 'plan = [["a"]]', 'skills.a = "A"'), "'a' has no question for the check"),
        (lesson("09", "plan = [[]]"), "plan: give up to 3 lists"),
    ],
    ids=range(9),
)
def test_the_shipped_09_serves_while_the_authors_is_broken(load, text, cause):
    course, [problem, *_], texts = load(
        mine=text, next=lesson("10", "slot = 10", 'requires = ["09"]')
    )
    assert str(problem).startswith("mine.toml")
    assert cause in problem.cause
    assert [it.id for it in course] == ["09", "09-bonus", "10"]
    assert course.get("09") is course.shipped.get("09")
    assert list(texts) == ["next.toml"]


def test_the_shipped_text_loads_as_the_authors_own(load):
    course, problems, texts = load(mine=shipped_text())
    assert (problems, list(texts)) == ([], ["mine.toml"])
    assert dict(course.get("09")) == dict(course.shipped.get("09"))


def test_a_sound_file_can_be_previewed_while_the_one_it_requires_is_broken(load):
    loaded = load(
        a=lesson("a", "slot = 1", "oops"),
        b=lesson("b", "slot = 2", 'requires = ["a"]'),
        c=lesson("c", "slot = 3"),
        mine=lesson("09", 'requires = ["a"]'),
    )
    assert {it.id for it in loaded.course} == {"09", "09-bonus", "c"}
    assert {it.id for it in loaded.previewable if it.title.fr == "Mine"} == {"09", "b", "c"}


def test_a_section_links_to_its_page_or_else_to_the_lessons(load):
    lines = [
        'url = "HTTPS://example.org/leçon_(9)"',
        "[sections]",
        '1 = "Un"',
        '2 = { fr = "Deux", en = "Two", url = "http://example.org/a%20b#2" }',
        '3 = { title = { fr = "Trois", en = "Three" }, url = "https://example.org/?q=[x]<y>" }',
    ]
    mine = load(mine=lesson("09", *lines)).course.get("09")
    page = "https://example.org/le%C3%A7on_%289%29"
    assert [mine.link(it) for it in (None, 1, 7)] == [page] * 3
    assert mine.link(2) == "http://example.org/a%20b#2"
    assert mine.link(3) == "https://example.org/?q=%5Bx%5D%3Cy%3E"
    assert [Text.same("{t}").render("en", t=it) for it in mine.sections.values()] == [
        "Un",
        "Two",
        "Three",
    ]


@pytest.mark.parametrize("key", ["url = {}", "sections.1 = {{ title = 'A', url = {} }}"])
@pytest.mark.parametrize(
    "url",
    [
        "'example.org'",
        "'ftp://example.org'",
        "'https://example.org/a b'",
        "'https://'",
        "'https://a@example.org'",
        "1",
    ],
)
def test_only_a_web_address_is_a_url(load, key, url):
    [problem] = load(mine=lesson("09", key.format(url))).problems
    assert "expected a full address" in problem.cause


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("toml", "hint"),
    [
        ("a = “b”", "straight quotes"),
        ("a = « b »", "straight quotes"),
        ('a = "b”', "Close the text"),
        ('a = "b', "Close the text"),
        ("a = 'b", "Close the text"),
        ('a = """b', "Close the text"),
        ("a = 0,5", "with a dot"),
        ("a = [{ value = 0,5, right = true }]", "with a dot"),
        ("a = [{ value = 0,5 }]", "with a dot"),
        ("a = 25 %", "without %"),
        ("a = Bonjour à tous", 'in "quotes"'),
        ("a = 09-bonus", "in quotes"),
        ("a = 09", "in quotes"),
        ("a = [b]", 'in "quotes"'),
        ("a = True", "lower case"),
        ("a = { right = vrai }", "lower case"),
        ("a = 1\na = 2", "key is given twice"),
        ("a = { b = 1, b = 2 }", "key is given twice"),
        ("[questions]\n[questions]", "table is given twice"),
        ("[[questions]", "Close the heading"),
        ("a = [1, 2", "close the list"),
        ("a = [\n{ b = 1 },\n[[questions]]", "Close the list"),
        ("a = [\n{ b = 1 }\n{ b = 2 }\n]", "comma after"),
        ('a = { b = "x" c = 1 }', "comma between"),
        ("a = { b = 1", "close it with }"),
        (r'a = "\sqrt"', "backslash"),
        (r'a = "C:\Users"', "backslash"),
        ("a = 'l'eau'", "apostrophe"),
        ('a = "le "mot" juste"', "Inside a text"),
        ("a\u00a0= 1", "no-break space"),
        ("a =", "Give a value"),
        ("a: 1", "key = "),
    ],
)
def test_a_toml_error_gets_the_hint_that_fits(load, toml, hint, newline):
    [problem] = load(mine=f"{toml}\n".replace("\n", newline)).problems
    assert hint in problem.cause
