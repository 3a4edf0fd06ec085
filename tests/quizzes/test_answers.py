import itertools
import math
import re
import tomllib
from pathlib import Path

import pytest
from pydantic import ValidationError

from engine import Generation, generate, load_model, look_ahead
from engine.analysis import find_loop, invented_words
from engine.recorded import PROMPTS, RECORDED, load_recorded
from quizzes.escaping import INVISIBLE
from quizzes.faq.answers import Answer, shipped_answers
from quizzes.faq.checks import answer_problems
from quizzes.faq.demos import demonstrate
from quizzes.faq.figures import FIGURES
from quizzes.file_problems import causes_of
from quizzes.inline_code import token
from quizzes.loading import load_course
from quizzes.wording import LANGUAGES, NO_BREAK

ANSWERS = {answer.id: answer for answer in shipped_answers()}
DEMOS = [answer.id for answer in shipped_answers() if answer.demo]
LESSON = load_course().course.get("09")
MANUAL = (Path(__file__).parents[2] / "docs" / "answers.md").read_text(encoding="utf-8")
EDGES = {
    "temperature": [0, 1e-320, 0.01, 0.3, 1, 1.3, 2],
    "top_k": [0, 1, 2, 5, 1000, 2**53 - 1],
    "top_p": [0, 0.01, 0.48, 0.9, 0.999, 1],
    "min_p": [0, 0.05, 0.5, 1],
    "frequency_penalty": [-2, 0, 2],
    "presence_penalty": [-2, 0, 2],
    "seed": [0, 1, 2, 7, 43, 2**53 - 1],
    "max_tokens": [1, 67, 1000],
    "context": [0, 1, 3, 5, 8],
    "beams": [2, 8],
}


def caption(answer_id, language="fr", **asked):
    return demonstrate(ANSWERS[answer_id], asked).caption[language].replace(NO_BREAK, " ")


def settings(answer_id, name, **asked):
    panels = demonstrate(ANSWERS[answer_id], asked).panels
    return [getattr(panel.case.settings, name) for panel in panels]


def every_showing(answer_id):
    """Each edge of each setting that the demo follows, then the extremes together."""
    answer = ANSWERS[answer_id]
    follows = answer.demo.follows
    alone = [{name: float(value)} for name in follows for value in EDGES[name]]
    extremes = itertools.product(*((EDGES[name][0], EDGES[name][-1]) for name in follows))
    together = [dict(zip(follows, values, strict=True)) for values in extremes]
    return [demonstrate(answer, asked) for asked in [{}, *alone, *together]]


def own(**keys):
    return Answer.model_validate({"id": "mine", "title": "Pourquoi ?", "text": "Voilà."} | keys)


def test_the_ids_are_fixed():
    assert " ".join(answer.id for answer in shipped_answers()) == (
        "token logit softmax autoregressive greedy greedy-loop beam-search sampling rare-token "
        "seed seed-differs temperature temperature-maths temperature-zero temperature-high "
        "which-settings hallucination long-tail top-k top-p top-p-threshold top-k-or-top-p "
        "min-p renormalise greyed temperature-or-top-p stage-order penalties cut-off "
        "stop-sequence end-token nonsense context final-space real-llm summary quiz-help "
        "lost-progress"
    )


@pytest.mark.parametrize("answer", ANSWERS.values(), ids=ANSWERS)
def test_a_shipped_answer_is_sound_short_and_in_both_languages(answer):
    assert list(answer_problems(answer, LESSON, ANSWERS)) == []
    assert answer.related
    assert not answer.demo or max(len(answer.text.fr), len(answer.text.en)) <= 320
    assert bool(answer.practice) == bool(answer.section)
    assert bool(answer.demo) == bool(answer.section) or answer.id == "min-p"  # not in the lesson
    for text in filter(None, [answer.title, answer.text, answer.demo and answer.demo.caption]):
        assert text.fr != text.en
        assert max(len(text.fr), len(text.en)) <= 430
        assert not re.search(r"['\"{]|\d\.\d", re.sub(r"\{[\w.:/%]+\}", "", text.fr))


@pytest.mark.parametrize("answer_id", DEMOS)
def test_a_demo_holds_for_any_value_in_the_question(answer_id):
    for shown in every_showing(answer_id):
        cases = [panel.case for panel in shown.panels]
        assert len(set(cases)) == len(cases)
        assert shown.case in cases
        assert bool(shown.note) == any(case.model == RECORDED for case in cases)
        texts = [shown.caption, *(panel.label for panel in shown.panels)]
        for text, language in itertools.product(texts, LANGUAGES):
            assert len(text[language]) < 170
            assert not re.search(r"[{}]|\b(None|nan|inf)\b|\d[.,]\d{4}", text[language])
            assert text[language].count("`") % 2 == 0
        for name, value in shown.used.items():
            assert value in [getattr(case.settings, name) for case in cases] or (
                shown.panels[0].top_k_alone.distribution.kept == min(value, 49_152)
            )


@pytest.mark.parametrize("answer_id", DEMOS)
def test_the_lab_opens_on_what_a_panel_shows(answer_id):
    for panel in demonstrate(ANSWERS[answer_id], {"top_k": 7, "temperature": 1.3}).panels:
        case = panel.case
        model = load_recorded() if case.model == RECORDED else load_model(case.model)
        if isinstance(panel.result, Generation):
            assert generate(model, case.prompt, case.settings).text == panel.result.text
        else:
            again = look_ahead(model, case.prompt, case.settings)
            assert (again.distribution.final == panel.result.distribution.final).all()


@pytest.mark.parametrize(
    ("answer_id", "asked", "expected"),
    [
        ("logit", {}, "ln(1 981) ≈ 7,59"),
        ("temperature", {}, "52 % à T = 0,5, et 15 % à T = 1,5"),
        ("temperature", {"temperature": 0}, "100 % à T = 0, et 15 %"),
        ("temperature-maths", {}, "0,57 ÷ 0,5 ≈ 1,14. Part de `e` : 24 % avant, 52 % après"),
        ("top-k", {"top_k": 1}, "1 token sur 41. Part de `e` : 24 % avant, 100 % après"),
        ("top-k", {"top_k": 1000}, "41 tokens sur 41. Part de `e` : 24 % avant, 24 % après"),
        ("top-p", {"top_p": 0}, "1 token sur 41, et couvre 24 %"),
        ("top-p", {"top_p": 1}, "41 tokens sur 41, et couvre 100 %"),
        (
            "top-p-threshold",
            {},
            "n° 4, `i` (8 %). Sans lui, le total est de 48 % ; avec lui, de 56",
        ),
        ("renormalise", {}, "24,1 % ÷ 48,2 % ≈ 50 %"),
        ("renormalise", {"top_p": 0.5}, "24,1 % ÷ 55,8 % ≈ 43 %"),
        ("greedy-loop", {}, "`de la partout`"),
        ("top-k-or-top-p", {}, "garde 5 tokens les deux fois"),
        ("top-k-or-top-p", {}, "en garde 1, puis 3 245"),
        ("cut-off", {}, "13 (`length`), le second 67 (`stop`)"),
        ("token", {}, "`␣fr` `atern`, et propose `ité`"),
    ],
)
def test_the_engine_fills_in_the_figures(answer_id, asked, expected):
    assert expected in caption(answer_id, **asked)


def test_english_writes_its_numbers_its_own_way():
    assert "ln(1,981) ≈ 7.59" in caption("logit", "en")


def test_what_captions_state_in_words_is_always_so():
    for shown in every_showing("greedy"):
        assert shown.panels[0].result.text == shown.panels[1].result.text
    for shown in every_showing("greedy-loop"):
        assert find_loop(shown.panels[0].result.text)
    for shown in every_showing("top-k-or-top-p"):
        sure, hesitant = shown.panels
        assert sure.top_k_alone.distribution.kept == hesitant.top_k_alone.distribution.kept
    for shown in every_showing("temperature-zero"):
        assert shown.panels[0].case.settings.temperature == 0
    for answer_id, favourite in [
        ("hallucination", " Sydney"),
        ("end-token", "<|endoftext|>"),
        ("which-settings", "vous"),
    ]:
        assert {it.panels[0].result.spell(0) for it in every_showing(answer_id)} == {favourite}


def test_the_comparisons_show_what_their_answers_say():
    def runs(answer_id):
        return [panel.result for panel in demonstrate(ANSWERS[answer_id]).panels]

    for answer_id in ("sampling", "seed", "seed-differs", "beam-search", "penalties"):
        assert len({run.text for run in runs(answer_id)}) == 2
    for answer_id in ("temperature-high", "context"):
        more, fewer = (len(invented_words(run)) for run in runs(answer_id))
        assert more > fewer
    assert not any(find_loop(run.text) for run in runs("penalties"))
    assert "3 % pour le faisceau, 1 % pour le glouton" in caption("beam-search")


def test_a_value_replaces_the_nearer_panels_and_that_one_opens_in_the_lab():
    assert settings("temperature", "temperature", temperature=1.3) == [0.5, 1.3]
    assert settings("temperature", "temperature", temperature=0.2) == [0.2, 1.5]
    assert settings("penalties", "frequency_penalty", frequency_penalty=0.1) == [0.1, 0]
    shown = demonstrate(ANSWERS["temperature"], {"temperature": 1.3})
    assert (shown.case.settings.temperature, shown.used) == (1.3, {"temperature": 1.3})


@pytest.mark.parametrize(
    ("answer_id", "asked"),
    [
        ("temperature", {"temperature": 3}),
        ("temperature", {"temperature": math.nan}),
        ("temperature", {"top_k": 5, "colour": 1}),
        ("top-k", {"top_k": 2.5}),
        ("top-k", {"top_k": -1}),
        ("top-k", {"top_k": math.inf}),
        ("context", {"context": 8}),
        ("temperature-maths", {"temperature": 0}),
        ("temperature-zero", {"temperature": 0}),
        ("greyed", {"top_p": 1}),
        ("greedy-loop", {"temperature": 2}),
    ],
)
def test_a_value_that_makes_no_sense_for_a_demo_is_left_out(answer_id, asked):
    assert demonstrate(ANSWERS[answer_id], asked).used == {}
    assert caption(answer_id, **asked) == caption(answer_id)


def test_one_bad_value_does_not_lose_the_others():
    shown = demonstrate(ANSWERS["stage-order"], {"temperature": 9, "top_k": 2.0, "top_p": 0.9})
    assert shown.used == {"top_k": 2, "top_p": 0.9}


def test_every_token_stays_inside_its_inline_code():
    for piece in [*load_recorded().pieces, b""]:
        code = token(piece.decode(errors="backslashreplace"))
        assert re.fullmatch(r"`[^`\s]+`|``(?:(?!``)\S)+``", code)
        assert code.replace(INVISIBLE, "").isprintable()


def test_filters_that_are_compared_each_give_their_own_share():
    demo = {"view": "temperature", "marks": "filters", "settings": {"top_k": 3, "top_p": 0.5}}
    shown = demonstrate(own(demo=demo | {"caption": "{top_k_mass} {kept_mass}"}))
    assert shown.caption.en == "48% 56%"


def test_braces_in_an_authors_text_stay_text():
    text = 'Envoyez {"top_k": 3}, {kept} ou {'
    assert demonstrate(own(text=text)).text.en == text
    shown = demonstrate(
        own(demo={"view": "generate", "prompt": "{a}", "caption": "{{x}} {prompt}"})
    )
    assert shown.caption.en == "{x} `{a}`"


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"title": "x" * 81}, "title: it has 81 characters: keep it to 80"),
        ({"title": "a\nb"}, "title: keep it to one line"),
        ({"text": "x" * 1501}, "keep it to 1500"),
        ({"phrasings": "one"}, "phrasings: expected a list"),
        ({"phrasings": [" "]}, "phrasings #1"),
        ({"demo": {}}, "demo view: this key is required"),
    ],
)
def test_a_faulty_answer_names_its_cause(keys, cause):
    with pytest.raises(ValidationError) as refusal:
        own(**keys)
    assert cause in "\n".join(causes_of(refusal.value))


@pytest.mark.parametrize(
    ("demo", "cause"),
    [
        ({"caption": "{favorite}"}, "Did you mean {favourite}?"),
        ({"caption": '{"a": 1}'}, "write it twice"),
        ({"caption": "un { seul"}, "a brace is left open"),
        ({"caption": "{}"}, "write it twice"),
        ({"caption": "{kept:>9}"}, "write {kept}, {kept:%}"),
        ({"caption": "{finish_reason}"}, "this view has no figure {finish_reason}"),
        ({"caption": "{other.kept}"}, "two panels"),
        ({"panels": [{"label": "{other.kept}"}, {}]}, "label: {other.kept} goes in the caption"),
        ({"panels": [{}, {}, {}]}, "give one or two"),
        ({"panels": []}, "give one or two"),
        ({"settings": {"temperature": 3}}, "from 0 to 2"),
        ({"settings": {"top-k": 3}}, "unknown setting 'top-k'"),
        ({"settings": {"stop": 3}}, "stop is a list of texts"),
        ({"settings": {"beams": 3}}, 'beams need view = "generate"'),
        ({"follows": ["stop"]}, "a question cannot give 'stop'"),
        ({"marks": "loop"}, "logits, filters"),
        ({"model": "recorded"}, "Choose from"),
        ({"model": "recorded", "view": "generate"}, "writes no text"),
    ],
)
def test_a_faulty_demo_has_one_cause(demo, cause):
    with pytest.raises(ValidationError) as refusal:
        own(demo={"view": "temperature"} | demo)
    (found,) = causes_of(refusal.value)
    assert cause in found


def test_a_faulty_panel_is_not_also_called_missing():
    with pytest.raises(ValidationError) as refusal:
        own(demo={"view": "generate", "panels": [{"colour": 1}]})
    assert causes_of(refusal.value) == ["demo panels #1 colour: unknown key"]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"skill": "flying"}, "skill 'flying'"),
        ({"section": 9}, "section 9"),
        ({"practice": ["nope"]}, "no question or computed family 'nope'"),
        ({"related": ["nope"]}, "no other answer has the id 'nope'"),
        ({"demo": {"view": "temperature", "caption": "{first_cut}"}}, "{first_cut} has no value"),
        ({"demo": {"view": "generate", "settings": {"context": 7}}}, "from 0 to 5"),
        ({"demo": {"view": "generate", "prompt": "a" * 2001}}, "2001 characters"),
        ({"demo": {"view": "generate", "prompt": "a" * 900, "label": "{prompt}"}}, "them to 800"),
    ],
)
def test_what_an_answer_points_to_is_checked(keys, cause):
    (problem,) = answer_problems(own(**keys), LESSON, ANSWERS)
    assert cause in problem


def test_the_manuals_example_runs_and_its_lists_are_whole():
    (table,) = tomllib.loads(re.search(r"(?s)```toml\n(.*?)```", MANUAL)[1])["answers"]
    shown = demonstrate(Answer.model_validate(table), {"min_p": 0.5})
    assert shown.caption.fr.replace(NO_BREAK, " ") == "Il reste 2 tokens sur 41, et `e` a 64 %."
    for name in [*FIGURES["generate"], *FIGURES["temperature"], *PROMPTS]:
        assert f"`{re.sub('_(before|after|logit|count)$', '', name)}`" in MANUAL or name in MANUAL
