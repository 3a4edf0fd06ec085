from concurrent.futures import ThreadPoolExecutor
from statistics import mean

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine import Settings
from quizzes.faq.phrasings import load_phrasings
from quizzes.faq.search import Index
from quizzes.faq.settings_in_question import settings_in
from quizzes.faq.spelling import words_of

EXAMPLES, OFF_TOPIC = load_phrasings()
OWN = {
    "loss": [
        "Qu’est-ce que la loss ?",
        "c'est quoi la fonction de perte",
        "la loss doit baisser ?",
    ],
    "training": ["Comment un modèle est-il entraîné ?", "comment marche l'entraînement"],
    "rate": ["Le taux d’apprentissage", "régler le learning rate", "learning rate trop grand"],
}
QUICK = settings(max_examples=150, derandomize=True, deadline=None)


@pytest.fixture(scope="module")
def index():
    return Index(EXAMPLES, OFF_TOPIC)


@pytest.fixture(scope="module")
def with_own():
    return Index(EXAMPLES | OWN, OFF_TOPIC)


def answer(index, question, prefer=()):
    found = index.search(question, prefer)
    return found.ids[0] if found.confident else None


def test_each_answer_has_many_phrasings_and_none_is_listed_twice():
    texts = [text for group in (*EXAMPLES.values(), OFF_TOPIC) for text in group]
    assert len(EXAMPLES) == 37
    assert min(map(len, EXAMPLES.values())) >= 30
    assert len(set(texts)) == len(texts)


def test_phrasings_held_out_are_mostly_found_and_other_topics_declined():
    def kept(texts):
        return [text for place, text in enumerate(texts) if place % 5]

    index = Index({key: kept(texts) for key, texts in EXAMPLES.items()}, kept(OFF_TOPIC))
    held_out = [(key, text) for key, texts in EXAMPLES.items() for text in texts[::5]]
    assert mean(key in index.search(text).ids[:3] for key, text in held_out) > 0.88
    assert mean(answer(index, text) is None for text in OFF_TOPIC[::5]) > 0.85


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("LOGITS ???", "logit"),
        ("à koi sa ser le sotfmax", "softmax"),
        ("la tempréature elle fait quoi", "temperature"),
        ("Seed ?", "seed"),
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
def test_a_question_is_understood_as_typed(index, question, expected):
    assert answer(index, question) == expected


def test_a_question_is_found_in_the_middle_of_a_full_message(index):
    chat = "Hier je suis allé au marché avec ma sœur, il pleuvait. " * 17
    assert answer(index, f"{chat}À quoi sert la fonction softmax ? {chat}") == "softmax"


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
def test_what_has_no_answer_is_declined(index, question):
    assert answer(index, question) is None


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
def test_a_half_typed_question_suggests_its_answer(index, start, expected):
    assert expected in index.search(start).ids[:2]


@QUICK
@given(st.text())
@example("ﷺ" * 2000)
@example("\ud800 logit\0")
def test_any_text_ranks_every_answer(index, question):
    found = index.search(question)
    assert sorted(found.ids) == sorted(EXAMPLES)
    assert list(found.scores) == sorted(found.scores, reverse=True)
    assert sum(found.scores) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        *((text, key) for key, texts in OWN.items() for text in texts),
        ("c koi la loss", "loss"),
        ("ma loss ne descend pas", "loss"),
        ("comment on entraîne un modèle", "training"),
        ("quel learning rate choisir", "rate"),
    ],
)
def test_an_authors_few_phrasings_overrule_the_off_topic_examples(
    index, with_own, question, expected
):
    assert answer(index, question) is None
    assert answer(with_own, question) == expected


def test_an_authors_answers_take_no_other_question(with_own):
    assert answer(with_own, "qu'est-ce que le top-p") == "top-p"
    assert answer(with_own, "qu'est-ce que la photosynthèse") is None


def test_the_preferred_answer_wins_only_a_close_match():
    twins = {"ours": OWN["loss"], "theirs": OWN["loss"]}
    index = Index(EXAMPLES | twins, OFF_TOPIC)
    for key in twins:
        assert answer(index, "c koi la loss", prefer={key}) == key
        assert answer(index, "c koi le softmax", prefer={key}) == "softmax"
        assert answer(index, "qui vient au bowling samedi", prefer={key}) is None


def test_preferring_another_lesson_leaves_a_clear_match_alone(with_own):
    assert with_own.search("c koi la loss", prefer=EXAMPLES) == with_own.search("c koi la loss")


def test_an_index_may_lack_answers_phrasings_or_off_topic_examples():
    assert Index({}, []).search("logit") == (False, (), ())
    assert Index({"mute": ["🤔"]}, []).search("logit") == (False, ("mute",), (1,))
    assert Index({"mute": []} | OWN, []).search("la loss").ids[0] == "loss"


def test_threads_and_a_second_build_give_the_same_rankings(index):
    questions = [texts[0] for texts in EXAMPLES.values()] * 5
    with ThreadPoolExecutor(4) as pool:
        rankings = list(pool.map(Index(EXAMPLES, OFF_TOPIC).search, questions))
    assert rankings == list(map(index.search, questions))


def test_spellings_of_one_question_have_the_same_words():
    assert words_of("Slt, pk TOP_P=0,5 c mieux stp") == words_of("Pourquoi top-p 0.5 c’est mieux ?")


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("top k 5", {"top_k": 5}),
        ("T=1,3", {"temperature": 1.3}),
        ("et avec la temp à 0.2 ?", {"temperature": 0.2}),
        ("un top-p de 90\u202f%", {"top_p": 0.9}),
        ("seed 7, max_tokens 20, contexte 2.", {"seed": 7, "max_tokens": 20, "context": 2}),
        ("k=3,p=.5", {"top_k": 3, "top_p": 0.5}),
        ("TOPK5", {"top_k": 5}),
        ("Température réglée sur **1,5**", {"temperature": 1.5}),
        ('{"temperature": 0.7, "top_p": 1}', {"temperature": 0.7, "top_p": 1.0}),
        ("temperature is set to 2", {"temperature": 2.0}),
        ("à température zéro", {"temperature": 0.0}),
        ("un contexte d’un caractère", {"context": 1}),
        ("min p = 0,1", {"min_p": 0.1}),
        ("pénalité de présence à −0,5", {"presence_penalty": -0.5}),
        ("graine 12 345", {"seed": 12345}),
        ("0,7 de température et 20 tokens max", {"temperature": 0.7, "max_tokens": 20}),
        ("T=5 ou T=0,5 ou T=1", {"temperature": 0.5}),
        ("top-p 0,5 garde 4 tokens, 56 %", {"top_p": 0.5}),
    ],
)
def test_settings_are_read_from_a_question(question, expected):
    found = settings_in(question)
    assert found == expected
    assert all(type(found[name]) is type(value) for name, value in expected.items())


@pytest.mark.parametrize(
    "question",
    [
        "température 3",
        "T=-1",
        "top k 2,5",
        "top k 10 %",
        "top-p 90",
        "contexte 8k",
        "une température de 0 à 2",
        "une température de 0,5 à 1,5",
        "une température 2 fois plus haute",
        "une température de 1 °C",
        "j'ai mis la seed 3 fois",
        "la température fait passer 24 % à 52 %",
        "il faut 2 essais, voir p 1",
        "it isn't 1",
        "mon top 5",
        "seed " + "9" * 1990,
    ],
    ids=lambda question: question[:40],
)
def test_other_numbers_are_not_settings(question):
    assert settings_in(question) == {}


@QUICK
@given(st.lists(st.sampled_from(["T", "top k", "top-p", "seed", *"= ,.-%e0129"]), max_size=12))
def test_what_is_read_is_always_accepted_by_the_engine(pieces):
    found = settings_in("".join(pieces))
    assert found.items() <= vars(Settings(**found)).items()
