"""A question's HTML, LaTeX and line breaks, turned into Discord's Markdown."""

import re

import pytest

from quizzes.gift.convert import import_gift
from tests.quizzes.gift.importing import only, texts


def stem(text):
    """The text as imported, and the notes. GIFT's own signs are escaped, as in Moodle's export."""
    source = re.sub(r"[\\{}=~#:]", r"\\\g<0>", text) + "{T}"
    [question], _, notes = import_gift(source)
    return question["text"], notes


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


def test_a_mixed_number_is_no_product_and_the_previous_choice_stays_so():
    question = only(r"Combien font \(2\frac\{1\}\{2\}\) ?{~2,5 =La précédente ~3}")
    assert ("2 1/2" in question.text.fr, question.shuffle) == (True, False)
