from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from quizzes.faq import prebuilt
from quizzes.faq.answers import shipped_answers
from quizzes.faq.finding import UNANSWERED, Finder
from quizzes.faq.replies import off_topic_examples, shipped_replies
from quizzes.faq.settings_in_question import in_range
from quizzes.faq.spelling import words_of
from quizzes.loading import load_course
from quizzes.shipped import read_shipped


@pytest.fixture(scope="module")
def finder():
    return Finder(load_course().course)


def reply(finder, question):
    found = finder.find(question)
    return found.nearest[0] if found.confident else None


def topic(finder, question):
    found = reply(finder, question)
    return found and found.partition(".")[0]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("LOGITS ???", "logit"),
        ("à koi sa ser le sotfmax", "softmax"),
        ("la tempréature elle fait quoi", "temperature"),
        ("Seed ?", "seed"),
        ("longue traîne ?", "long-tail"),
        ("température pour coder", "which-settings"),
        ("tu peux m'expliquer top-k comme si j'avais 8 ans", "top-k"),
        ("what's EOS", "end-token"),
        ("eli5 top-k", "top-k"),
        ("does the Claude API have a seed param", "seed"),
        (
            "Mon manager dit qu'en montant la température l'IA devient plus intelligente et "
            "trouve de meilleures idées de campagne. Il a raison ?",
            "temperature",
        ),
        ("top k 5", "top-k"),
        ("Top_P ou Top_K pour vous ?", "top-k-or-top-p"),
        ("avec T=0 il hallucine encore ?", "hallucination"),
        ("<@80351110224678912> une bonne temp pour traduire des sous-titres ?", "which-settings"),
        ("new browser and my progress is gone", "lost-progress"),
        (
            "Bonsoir ! Je suis infirmière et je fais ce cours entre deux gardes, donc j'avance "
            "doucement. Pourquoi les lettres du bas sont-elles grises ? Bonne soirée à vous.",
            "greyed",
        ),
    ],
)
def test_a_question_is_understood_as_typed(finder, question, expected):
    assert topic(finder, question) == expected


@pytest.mark.parametrize(
    "frame",
    [
        "c koi {}",
        "comment marche {} ?",
        "{} ça fonctionne comment",
        "à quoi sert {}",
        "jcomprends rien à {}",
        "how does {} work",
        "I don't get {}",
    ],
)
def test_each_term_of_the_glossary_is_explained_however_it_is_asked(finder, frame):
    for expected, names in read_shipped("09/glossary.toml", dict)["terms"].items():
        assert {reply(finder, frame.format(name)) for name in names} == {expected}


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("la seed marche pas", "seed-differs"),
        ("top-p ne fait rien", "top-k-or-top-p.no-effect"),
        ("tokens in a word", "token.size"),
        ("temperature does not work", "temperature.no-effect"),
    ],
)
def test_another_question_on_a_term_does_not_get_its_definition(finder, question, expected):
    assert reply(finder, question) == expected


def test_a_reply_is_not_sure_when_it_lacks_the_telling_words(finder):
    assert reply(finder, "Does a wider beam help with protein folding or crystal lattices?") is None


def test_a_question_is_found_in_the_middle_of_a_full_message(finder):
    chat = "Hier je suis allé au marché avec ma sœur, il pleuvait. " * 17
    assert topic(finder, f"{chat}À quoi sert la fonction softmax ? {chat}") == "softmax"


@pytest.mark.parametrize(
    "question",
    [
        "",
        " \n",
        "🤔🔥",
        "<:softmax:80351110224678912>",
        "https://example.org/softmax",
        "?" * 2000,
        "a" * 2000,
        "Bonjour !",
        "qui vient au bowling samedi",
        "quelle température pour cuire des meringues au four",
        "pourquoi mon gradient explose",
    ],
    ids=lambda question: question[:30],
)
def test_what_has_no_answer_is_declined(finder, question):
    assert reply(finder, question) is None


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        ("sof", "softmax"),
        ("tempér", "temperature"),
        ("top", "top-k-or-top-p"),
        ("see", "seed"),
        ("ça désigne quoi les log", "logit"),
        ("pourquoi le texte se rép", "greedy-loop"),
    ],
)
def test_a_half_typed_question_suggests_its_topic(finder, start, expected):
    assert expected in [it.partition(".")[0] for it in finder.suggest(start)]


@settings(max_examples=150)
@given(st.text())
@example("ﷺ" * 2000)
@example("\ud800 logit\0")
@example("1 " * 1000)
@example("logits " + "9" * 400 + " 1 2")
def test_any_text_ranks_every_topic(finder, question):
    topics = finder.find(question).topics
    assert sorted(topics) == sorted(it.id for it in shipped_answers())
    assert list(topics.values()) == sorted(topics.values(), reverse=True)
    assert sum(topics.values()) == pytest.approx(1, abs=1e-4)


def test_each_title_finds_its_own_reply(finder):
    for _, answer, *_ in shipped_replies():
        assert {reply(finder, answer.title.fr), reply(finder, answer.title.en)} == {answer.id}


def test_the_phrasings_find_their_replies_and_the_off_topic_ones_find_none(finder):
    found = [reply(finder, it.answer.phrasings[0]) == it.answer.id for it in shipped_replies()]
    assert sum(found) / len(found) > 0.9
    declined = [reply(finder, it) is None for it in off_topic_examples()[::5]]
    assert sum(declined) / len(declined) > 0.97


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("chatgpt garde mes conversations ?", None),
        ("j'ai mis max_tokens à 3000 et la réponse fait deux phrases", "cut-off.longer"),
        ("quelle valeur pour repetition_penalty", "penalties.api-repetition-value"),
        ("Que fait une température de -1 ?", "temperature.negative"),
        ("T=-2 c'est possible ?", "temperature.negative"),
        ("la température chez Anthropic va jusqu'où", "temperature.anthropic-temperature"),
        ("ollama : je mets la seed où ?", "seed.ollama-seed"),
        ("je pige rien du tout", "summary.lost"),
    ],
)
def test_a_specific_question_gets_its_own_reply_and_not_its_topic(finder, question, expected):
    assert reply(finder, question) == expected


@pytest.mark.parametrize(
    ("question", "unknown"),
    [
        ("à quoi sert la température dans Gemini ?", "Gemini"),
        ("que fait top-k avec banana_cutoff ?", "banana_cutoff"),
        ("que fait top-p ? KeyError", "KeyError"),
        ("pourquoi top-k garde le 17 le 23 ou le 61 ?", "17 23 61"),
    ],
)
def test_a_name_that_the_reply_knows_nothing_of_stops_confidence(finder, question, unknown):
    found = finder.find(question)
    assert not found.confident and found.nearest and found.unknown_names == (unknown,)


@pytest.mark.parametrize("setting", ["T", "top_p", "top-k", "min_p", "seed", "max_tokens"])
@pytest.mark.parametrize("value", ["0,25", "0.5", "1", "2", "7"])
def test_a_bare_value_is_answered_or_out_of_range(finder, setting, value):
    found = finder.find(f"que fait {setting}={value} ?")
    [(name, asked)] = found.settings.items()
    assert found.confident or in_range(name, asked) is None


@pytest.mark.parametrize(
    "question", ["la température à Lyon ce soir ?", "je sème mes graines de radis quand"]
)
def test_another_sense_of_a_word_gets_no_suggestion(finder, question):
    assert finder.find(question).nearest == ()


def test_a_pasted_error_is_found_in_its_traceback(finder):
    error = "ValueError: `temperature` (=0) has to be a strictly positive float, otherwise"
    traceback = 'Traceback:\n  File "my_app.py", line 3\n    run_it(my_model)\n' * 60
    assert reply(finder, traceback + error) == "temperature-zero.hf-temperature-zero"


@pytest.mark.parametrize(
    ("message", "parts"),
    [
        ("c'est quoi un logit et à quoi sert la seed", ("logit", "seed")),
        ("Deux questions : 1) c'est quoi EOS 2) à quoi sert la seed", ("end-token", "seed")),
        ("C'est quoi un logit. Par ailleurs, à quoi sert la seed ?", ("logit", "seed")),
        ("What is a token? And what does top-k do?", ("token", "top-k")),
        ("c'est quoi un logit ? et où acheter des chaussures de ski ?", ("logit", UNANSWERED)),
        ("pourquoi ça répète de la partout ? c'est normal ?", ()),
    ],
)
def test_each_question_of_a_message_has_a_way_in(finder, message, parts):
    found = finder.find(message)
    assert found.confident and found.parts == parts


def test_threads_give_the_same_findings(finder):
    questions = [it.answer.phrasings[1] for it in shipped_replies()[::9]]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(finder.find, questions)) == list(map(finder.find, questions))


def test_spellings_of_one_question_have_the_same_words():
    assert words_of("Slt, pk TOP_P=0,5 c mieux stp") == words_of("Pourquoi top-p 0.5 c’est mieux ?")


def test_the_shipped_index_is_what_the_replies_give():
    """If this fails, run `python -m quizzes.faq.prebuilt`."""
    built = prebuilt.build()
    with np.load(prebuilt.FILE) as stored:
        assert stored["checksum"] == prebuilt.checksum()
    loaded = prebuilt.load()
    assert loaded.common_words == built.common_words
    assert all(
        np.allclose(*it, atol=0, rtol=1e-12)
        for it in zip(loaded.examples, built.examples, strict=True)
    )
