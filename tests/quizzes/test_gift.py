import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.text import decode
from quizzes.gift.convert import import_gift
from quizzes.gift.syntax import blocks, parse
from quizzes.grading import grade
from quizzes.questions import Question

KINDS = {"MC": "choice", "TF": "true_false", "Short": "short", "Numerical": "numeric"}


def only(source):
    [question], skipped, _ = import_gift(source)
    assert skipped == []
    return Question.model_validate(question)


def texts(question):
    return [(choice.text.en, choice.right) for choice in question.choices]


def words(rich):
    text = rich["text"] if isinstance(rich, dict) else rich.text if rich else ""
    return "".join(text.split()).replace("\\\\", "\\")


def test_the_public_samples_parse_as_expected(public_data):
    files = sorted((public_data / "gift").glob("*.gift"))
    assert len(files) > 30
    for file in files:
        source = decode(file.read_bytes())
        expected = [
            it
            for it in json.loads(file.with_suffix(".json").read_bytes())
            if it["type"] != "Category"
        ]
        for block, wanted in zip(blocks(source), expected, strict=True):
            entry = parse(block)
            assert entry.kind == KINDS.get(wanted["type"], wanted["type"].lower()), file
            assert (block.title or None, words(entry.stem)) == (
                wanted["title"],
                words(wanted["stem"]),
            )
            assert words(entry.feedback) == words(wanted.get("globalFeedback"))
            if entry.kind == "true_false":
                assert bool(entry.answers[0].weight) == wanted["isTrue"]
            elif entry.kind in ("choice", "short"):
                assert [
                    (words(it.text), it.weight, words(it.feedback)) for it in entry.answers
                ] == [
                    (
                        words(it["text"]),
                        100 * it["isCorrect"] if it["weight"] is None else it["weight"],
                        words(it["feedback"]),
                    )
                    for it in wanted["choices"]
                ]
        questions, skipped, _ = import_gift(source)
        assert len(questions) == sum(it["type"] in KINDS for it in expected), skipped
        assert len(questions) + len(skipped) == len(expected)


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"::T::T\=0 est glouton{T}", "T=0 est glouton"),
        ("Oui ?{V} // à revoir", "Oui ?"),
        ("Le token <eos> est <b>spécial</b>{Vrai.}", r"Le token \<eos> est **spécial**"),
        ("::K::Top-k : k = 3 ?{T}", "Top-k : k = 3 ?"),
        ("2 * 3 * 4 et <eos>\nsur deux lignes{VRAI}", "2 \\* 3 \\* 4 et \\<eos>\nsur deux lignes"),
        ("[html]<p>a &lt; <b>b </b>x<sup>2</sup></p><p>c</p>{T}", "a \\< **b** x²\nc"),
    ],
)
def test_stems(source, text):
    question = only(source)
    assert (question.text.en.replace("\u00a0", " "), texts(question)) == (
        text,
        [("True", True), ("False", False)],
    )


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("0,5:0,1", ["0,4", "0.6"], ["0,61", "5"]),
        ("-5..-1", ["-5", "-1"], ["0"]),
        ("0", ["0"], ["1"]),
        ("=%0%5:0 =%100%5:2", ["4", "6"], ["5"]),
        ("=1822:0 =%50%1822:2", ["1822"], ["1821"]),
    ],
)
def test_numbers(answer, right, wrong):
    question = only(f"Combien ?{{#{answer}}}")
    assert [given for given in right + wrong if grade(question, given).correct] == right


def test_the_first_true_false_feedback_is_for_the_wrong_answer():
    question = only("Oui ?{T#Raté#Bravo}")
    assert [choice.feedback.fr for choice in question.choices] == ["Bravo", "Raté"]


def test_shared_marks_make_a_several_right_question():
    question = only("?{~%50%a ~%50%b ~%-100%c}")
    assert (question.kind, texts(question)) == (
        "multiple",
        [("a", True), ("b", True), ("c", False)],
    )


def test_a_catch_all_is_feedback():
    assert only("?{=oui =%0%*#Non.}").otherwise.fr == "Non."


def test_a_blank_line_among_the_answers_splits_nothing():
    assert texts(only("?{\n=a\n\n~b\n\n}")) == [("a", True), ("b", False)]


def test_an_unescaped_equals_sign_is_kept_and_mentioned():
    source = "?{=T=0 ~k = 2}"
    assert [text.replace("\u00a0", " ") for text, _ in texts(only(source))] == ["T=0", "k = 2"]
    assert "read as text" in import_gift(source).notes[0]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("a{=x -> y =z -> t}", "matching"),
        ("a{}", "essay"),
        ("a", "description"),
        ("a{T}\nb{F}", "blank line between"),
        ("a{=x", "one pair"),
        ("a{~x ~y}", "no right choice"),
        ("a{#1.000}", "a thousand or a one"),
        ("a{= ~x}", "is empty"),
        ("a{#dix}", "not a number"),
        ("a{=gl*}", "wildcard"),
        ('[html]<img src\\="a.png">{T}', "picture"),
    ],
)
def test_what_is_skipped_is_named(source, cause):
    questions, [skipped], _ = import_gift(f"ok{{T}}\n\n::Titre::{source}\n\nok{{F}}")
    assert [question["text"] for question in questions] == ["ok", "ok"]
    assert skipped.startswith("line 3, “Titre”")
    assert cause in skipped


@given(
    st.lists(
        st.sampled_from(
            [
                *"{}=~#:\\%\n aT1.<>",
                "::",
                "####",
                "\n\n",
                "%50%",
                "[html]",
                "..",
                "->",
                "<![",
                "1e999",
                *["<ol>", "<li>", "</ol>", "<pre>", "</pre>", "<sup>", "</sup>", "<!--", "-->"],
                *["$$", "^", r"\frac", "&", "[markdown]"],
            ]
        ),
        max_size=25,
    ).map("".join)
)
def test_every_block_is_imported_or_named(source):
    for text in (source, f"q{{{source}}}"):
        questions, skipped, _ = import_gift(text)
        assert len(questions) + len(skipped) == len(list(blocks(text)))


@pytest.mark.parametrize("source", ["Combien, en % ?{#25:1}", "Combien ?{#25%:1}"])
def test_percentages(source):
    assert all(grade(only(source), given).correct for given in ("25", "25 %", "0,25"))


@pytest.mark.parametrize(
    "source",
    ["?{\n=environ ~50\n~10\n}", "?{=C# ~Java}", "?{t}", "Texte.\n\n?{T}", "x\n// y\nz{T}"],
)
def test_a_doubtful_reading_is_mentioned(source):
    assert len(import_gift(source).notes) == 1


def stem(text):
    """The text as imported, and the notes. GIFT's own signs are escaped, as in Moodle's export."""
    source = re.sub(r"[\\{}=~#:]", r"\\\g<0>", text) + "{T}"
    [question], _, notes = import_gift(source)
    return question["text"], notes


@pytest.mark.parametrize("format", ["", "[html]"])
@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("2<sup>n+1</sup>, H<sub>2</sub>O, le 1<sup>er</sup>", "2ⁿ⁺¹, H₂O, le 1ᵉʳ"),
        ("e<sup>z<sub>i</sub>/T</sup> p<sub>max</sub>", r"e^(zᵢ/T) p\_(max)"),
        ("Soit<ol><li>a</li><li><p>b</p></li></ol>Alors", "Soit\n1. a\n2. b\nAlors"),
        ('<ol start="3"><li>a<ul><li>z</li></ul><li>b</ol>', "3. a\n   - z\n4. b"),
        ('<ol type="a">\n<li>x</li>\n<li>y</li>\n</ol>', "a. x\nb. y"),
        ('<ol style="list-style-type: upper-roman"><li>x</li><li>y</li></ol>', "I. x\nII. y"),
        ('<ol><li>x</li><li value="5">y</li></ol>', "1. x\n5\\. y"),
        ("<pre>if a_b:\n\tc *= 2\n  d</pre>", "```\nif a_b:\n    c *= 2\n  d\n```"),
        ("<pre><code>a &lt; b<br>  $$c$$</code></pre>", "```\na < b\n  $$c$$\n```"),
        ("<s>faux</s> <u>pas</u> <del>x</del>", "~~faux~~ __pas__ ~~x~~"),
        ('<span style="text-decoration: line-through;">faux</span>', "~~faux~~"),
        ('a<span style="display: none">b</span><!-- c -->', "a"),
        ("<b>a</b><strong>b <i>c</i></strong>", "**ab** ***c***"),
        ("a&nbsp;b<br>&nbsp;&nbsp;c", "a b\n\u00a0\u00a0c"),
        ("<code>a`b</code>", "`` a`b ``"),
        ("a &lt; b &amp; c&#39;est R&D, x&copy", r"a \< b & c'est R\&D, x\&copy"),
        ("<b>a</b> <s> <think>b</think>", r"**a** \<s> \<think>b\</think>"),
        ("si a<b et c>d", r"si a\<b et c>d"),
        (r"\(2^{n+1} \neq \frac{a+b}{c}\)", "2ⁿ⁺¹ ≠ ((a+b)/c)"),
        (r"$$p_i = \frac{e^{z_i/T}}{\sum_j x_j}$$", "pᵢ = (e^(zᵢ/T))/(∑ⱼ xⱼ)"),
        (r"\(2\frac{1}{2}x\), $\sqrt{x}<\alpha$", r"2(1/2)x, √(x)\<α"),
        ("5 $ ou 6 $, $my_var et $b", r"5 $ ou 6 $, $my\_var et $b"),
    ],
)
def test_markup_keeps_its_meaning(format, source, text):
    assert stem(format + source) == (text, [])


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("[plain]<b>a</b> &lt;", r"\<b>a\</b> \&lt;"),
        ("[markdown]**2**<sup>n</sup> &lt; `<b>&lt;</b>`", "**2**ⁿ < `<b>&lt;</b>`"),
        ("[markdown]- a\n  - b\n```\nif a:\n\tb\n```", "- a\n  - b\n```\nif a:\n    b\n```"),
    ],
)
def test_other_formats(source, text):
    assert stem(source) == (text, [])


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (r"\(\binom{n}{k}\)", "stays in LaTeX"),
        (r"\(\sqrt[3]{x}\)", "stays in LaTeX"),
        (r"Soit \frac{a}{b}", "LaTeX"),
        ('Le mot <span style="color: red">rouge</span>', "colours"),
        ('<a href="@@PLUGINFILE@@/a.pdf">Lisez</a>', "link"),
        ("<ol reversed><li>a</li></ol>", "counted down"),
        ('<span lang="fr" class="multilang">Oui</span>', "languages"),
    ],
)
def test_what_markup_loses_is_noted_with_its_line(source, cause):
    [note] = stem(source)[1]
    assert note.startswith("line 1, ")
    assert cause in note


def test_files_joined_end_to_end_read_as_one():
    first, second = "// question: 1\n::Un::a{T}\n\n", "// question: 2\n::Deux::b{F}\n"
    assert import_gift(f"{first}\ufeff{second}") == import_gift(first + second)


def test_a_numeric_entity_starts_no_feedback():
    assert texts(only("?{=l&#39;un ~deux}")) == [("l'un", True), ("deux", False)]


@pytest.mark.parametrize(
    ("choice", "shuffled"),
    [
        ("Toutes les réponses ci-dessus", False),
        ("Aucune des réponses précédentes", False),
        ("Les deux premières", False),
        ("None of the above", False),
        ("A et B", False),
        ("Ni a ni b", False),
        ("Les réponses 1 et 2", False),
        ("c) trois", False),
        ("1 et 2", False),
        ("I et II", False),
        ("Les deux", False),
        ("Toutes ces réponses", False),
        ("Tout ce qui précède", False),
        ("Ni l’un ni l’autre", False),
        ("Both", False),
        ("B seulement", False),
        ("Les précédentes sont vraies", False),
        ("Comme la première, mais en plus lent", False),
        ("Celle du dessus", False),
        ("Rien de ce qui précède", False),
        ("Une combinaison des deux premières", False),
        ("Seule la B est vraie", False),
        ("Même chose que A", False),
        ("C est fausse", False),
        ("The former, not the latter", False),
        ("Any of the above is fine", False),
        ("Calculer la première étape du décodage", True),
        ("1,5 et 2,5", True),
        ("Deux tokens", True),
        ("trois#Non, c’est la réponse B.", False),
        ("Le token précédent", True),
        ("Les tokens au-dessus du seuil", True),
        ("Tokens above the threshold", True),
        ("La réponse a changé", True),
    ],
)
def test_choices_cited_by_place_stay_in_order(choice, shuffled):
    assert only(f"?{{=un ~deux ~{choice}}}").shuffle == shuffled


def shuffled(*answers):
    source = "\n\n".join(f"Question {n} ?{{{it}}}" for n, it in enumerate(answers))
    return [question.get("shuffle", True) for question in import_gift(source).questions]


def test_choices_stay_in_order_whatever_their_words_unless_that_gives_the_answers_away():
    first, second, last = "=x ~y ~z", "~x =y ~z", "~x ~y =z"
    assert shuffled("~x ~y =Peu importe laquelle") == [False]
    assert shuffled("=x ~y ~Sowohl als auch", second, last) == [False, False, False]
    assert shuffled(first, first, "~x ~y =Chacune convient") == [True, True, False]
    assert shuffled(second, second, second, first) == [True, True, True, False]
    assert shuffled(last, last, last, "~x ~y =Les deux") == [True, True, True, False]


@pytest.mark.parametrize("format", ["", "[moodle]", "[plain]"])
def test_lines_and_their_indents_are_kept(format):
    code = "Que vaut u ?\nu = 0\nfor i in range(3):\n    u += i\nprint(u)"
    assert stem(format + code) == (code, [])


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("a<br>\nb{T}", "a\nb"),
        ("<p>a</p>\nb\n<b>c</b>\nd{T}", "a\nb\n**c**\nd"),
        ("a\n# b\n- c{T}", "a\n\\# b\n\\- c"),
        ("$$2 +\ne^2$${T}", "2 + e²"),
        (r"$$a \neq b$$\ne) c{T}", "a ≠ b\ne) c"),
    ],
)
def test_a_line_break_stays_one_line_break(source, text):
    assert import_gift(source).questions[0]["text"] == text


def ids(*questions):
    return [question["id"] for question in import_gift("\n\n".join(questions)).questions]


def test_an_id_depends_on_its_own_question_only():
    long = "Chapitre 9, le décodage et ses réglages, question"
    bank = [
        f"::{long} 1::a{{T}}",
        f"::{long} 2::a{{T}}",
        "::Même::a{T}",
        "::Même::b{T}",
        "Laquelle ?{=a ~b}",
        "// [id:Q 1]\nc{T}",
        "Laquelle ?{=c ~d}",
        "// [id:q-1]\nc{T}",
        "::猫::a{T}",
    ]
    assert ids(*bank) == [ids(question)[0] for question in bank]
    assert len(set(ids(*bank))) == len(bank)


def test_what_an_id_outlasts():
    assert ids("::Un::a b{=y ~x}") == ids("::Un::a\n b {~x#Non =y ####Voilà}") == ["un-af911609"]
    assert ids("// [id:12]\n::Un::a{T}") == ids("::Deux::b{=x}\n// [tag:a] [id:12]") == ["12"]


@pytest.mark.parametrize("twins", ["a{T}\n\na{T}", "// [id:1]\na{T}\n\n// [id:1]\nb{T}"])
def test_a_repeat_is_named(twins):
    [_], [skipped], _ = import_gift(twins)
    assert "it has the same" in skipped


def test_a_mixed_number_is_no_product_and_the_previous_choice_stays_so():
    question = only(r"Combien font \(2\frac\{1\}\{2\}\) ?{~2,5 =La précédente ~3}")
    assert ("2 1/2" in question.text.fr, question.shuffle) == (True, False)


def test_a_range_stays_a_range():
    [imported] = import_gift("Quand ? {#1918..1914}").questions
    assert imported["choices"] == [{"range": [1914, 1918], "right": True}]
