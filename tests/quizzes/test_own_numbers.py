"""A learner's own list of numbers: reading it, and taking it through the sampler."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizzes.faq.number_lists import NumberList, list_in
from quizzes.faq.worked import work_through
from quizzes.wording import NO_BREAK


def worked(question, reading=None):
    numbers, settings = list_in(question)
    top_k = settings.get("top_k", 0)
    assert reading or numbers.is_clear(top_k)
    text = work_through(numbers, reading or numbers.readings(top_k)[0], settings).text
    return text.fr.replace(NO_BREAK, " ")


@pytest.mark.parametrize(
    "typed",
    [
        "[0.5, 0.3, 0.2]",
        "p = [0.5, 0.3, 0.2]",
        "0,5 0,3 0,2",
        "0,5, 0,3 et 0,2",
        "0.5,0.3,0.2",
        "0,5,0,3,0,2",
        ".5 ; .3 ; .2",
        "50% 30% 20%",
        "50/30/20",
        "50-30-20",
        "50 pour cent, 30 pour cent, 20 pour cent",
        "1/2, 3/10, 1/5",
        "5e-1 3e-1 2e-1",
        "1) 0.5\n2) 0.3\n3) 0.2\n",
        "1. A 0.5\n2. B 0.3\n3. C 0.2\n",
        "| A | 0.5 |\n| B | 0.3 |\n| C | 0.2 |",
        "P(A)=0.5, P(B)=0.3, P(C)=0.2",
        "A=0.5 B=0.3 C=0.2",
        '{"A": 0.5, "B": 0.3, "C": 0.2}',
        "A : 50 %\nB : 30 %\nC : 20 %",
        "50 % A, 30 % B et 20 % C",
    ],
)
@pytest.mark.parametrize("question", ["{} avec top-p 0,8 ?", "top_p=0.8 sur {}"])
def test_probabilities_are_read_however_they_are_typed(question, typed):
    assert "**Il reste 2 tokens sur 3 :** `A` 62,5 % · `B` 37,5 %." in worked(
        question.format(typed)
    )


@pytest.mark.parametrize(
    ("question", "result"),
    [
        ("P(oui)=0,6 ; P(peut-être)=0,4 avec top-k 2", "`oui` 60 % · `peut-être` 40 %"),
        ("5 tokens à 20% chacun, top-p 0,5", "Il reste 3 tokens sur 5"),
        ("four words at 25% each with T=0.3", "`A` 25 % · `B` 25 % · `C` 25 % · `D` 25 %"),
        ("livre 40, roman 35, BD 20, atlas 5, k=3. je trouve 42/37/21 ?", "`livre` 42,1 %"),
        ("I get [0.87, 0.12, 0.01] when I start from logits [2, 1, 0], T=0.5", "`A` 86,7 %"),
        ("j'ai trouvé A 60 %, B 40 % pour top-k 2 sur 0,5 0,3 0,2", "`A` 62,5 %"),
        ("probas : a 0.4, e 0.3, s 0.2, p 0.1, top-k 2", "`a` 57,1 % · `e` 42,9 %"),
        ("logits:\n1. 3.0\n2. 1.5\n3. 0.5\nAvec T = 2. Merci", "`A` 56,9 %"),
        ("top-k 2. 1) 0.5 2) 0.3 3) 0.2", "`A` 62,5 %"),
        ("logits 2 1 0 T=0.01", "`A` > 99,9 %"),
        ("tea 0.48, coffee 0.31, water 0.14, juice 0.07, nucleus p=0.9", "3 tokens sur 4"),
        ("0.5 0.3 0.2 min p 0.5", "2 tokens sur 3"),
        ("logits = floatArrayOf(2.0f, 1.0f, 0.0f), temperature = 0.5f", "`A` 86,7 %"),
        ("logits : 5, 4, 1. température 1,5 puis top k 2. résultat svp", "2 tokens sur 3"),
        ("T = 1. logits 2 1 0, top k 2. merci", "2 tokens sur 3"),
        ("[2, 1, 0] T=0,5", "`A` 86,7 % · `B` 11,7 % · `C` 1,6 %"),
        ("softmax de -1 -2 et -3", "`A` 66,5 % · `B` 24,5 % · `C` 9 %"),
        ("chien 0,2 / chat 0,8 en glouton", "1 token sur 2 :** `chat` 100 %"),
        ("les deux meilleurs de 60% 20% 15% 5%", "`A` 75 % · `B` 25 %"),
        ("0.6 0.4 0 à T=2", "`A` 55,1 % · `B` 44,9 %"),
        ("0.4 0.3 0.2 0.1, top-k 3 et top-p 0,75", "44,4 % · 77,8 % (parmi les survivants"),
        ("logits: 3, –1, - 2 avec T=2", "`A` 82,1 % · `B` 11,1 % · `C` 6,7 %"),
        ("logits +2 +1 -1 τ=2", "`A` 54,7 % · `B` 33,1 % · `C` 12,2 %"),
        ("softmax de [0. 1. 2.]", "`C` 66,5 % · `B` 24,5 % · `A` 9 %"),
        ("[2, 1, 0]", "`A` 66,5 %"),
        ("j'ai 3 logits : 2 1 0", "`A` 66,5 %"),
        ("e 0.4, t 0.3, a 0.2, o 0.1 top_k=2", "`e` 57,1 % · `t` 42,9 %"),
        ("logits a 2, b 1, c 0 T=1", "`a` 66,5 %"),
        ("chat a 0.6, chien a 0.4, T=1", "`chat` 60 %"),
        ("probas 1/3 2/3 T=1", "`A` 0,3333333 · `B` 0,6666667."),
        ("logits 2 / 1,5 / -1 avec T = 0,5", "`A` 73 % · `B` 26,8 % · `C` 0,2 %"),
        ("logits 2 1 0 top_k=1 vs top_k=2", "Le premier cas, étape par étape"),
        ("logits a=2 b=1 c=0 t=0.5", "`a` 86,7 %"),
        ("token 1 : 0.6, token 2 : 0.4 en glouton", "`token1` 100 %"),
        ("60% 30% 10%, noyau à 85 %", "2 tokens sur 3"),
        ("60% 30% 10% with nucleus sampling at 0.5", "1 token sur 3"),
        ("24 %, 14 %, 10 %, 8 %, top-k 2", "`A` 63,2 % · `B` 36,8 %"),
        (
            "T=0,5 et T=2 sur les logits 4, 2, 1",
            "T = 2 à la place :\n**Chances au tirage :** `A` 62,9",
        ),
        ("logits 4 2 1 à T=0,5 ou 2 ?", "T = 2 à la place :\n**Chances au tirage :** `A` 62,9"),
        ("logits 4 2 1 à T=0,5 puis T=9", "T = 9 est hors limites"),
        ("0.5 0.3 0.2 T=7", "T = 7 est hors limites"),
        ("0.5 0.3 0.2 top k 1.5", "nombre entier"),
        ("logits " + "1 " * 21, "au plus 20 nombres"),
    ],
)
def test_the_result_and_its_stages(question, result):
    assert result in worked(question)


def test_numbers_that_do_not_make_100_per_cent_have_several_readings():
    question = "chat 0,7 / chien 0,2 avec top-k 3"
    assert list_in(question)[0].readings() == ["rescaled", "completed", "logits"]
    assert "`chat` 77,8 % · `chien` 22,2 %" in worked(question, "rescaled")
    assert "`chat` 70 % · `chien` 20 % · `…` 10 %" in worked(question, "completed")
    assert "`chat` 62,2 % · `chien` 37,8 %" in worked(question, "logits")


@pytest.mark.parametrize(
    "question",
    [
        "52 + 17 + 10, c'est moins que 100 à T=0,5",
        "à T=0,5 le favori passe de 24 % à 52 %",
        "T = 0,2, 0,5, 1, 2 : laquelle ?",
        "température 0.7 sur llama 3 et mistral 7",
        "j'ai eu les notes 12, 15, 18 au quiz",
        "mon score est 2/3 avec T=0.5",
        "input_ids = [101, 2054, 2003, 102] temperature=0.7 ça plante",
        "logits.shape = (1, 12, 50257) pourquoi ?",
        "logits[0, -1] ça veut dire quoi ?",
        "softmax donne des valeurs dans [0, 1] ?",
        'stop=["1", "2", "3"] temperature=0',
        "frequency 0.5 presence 0.5 temperature 0.7",
        "repeat_penalty 1.1 repeat_last_n 64 mirostat 0 temperature 0.8",
        "j'ai essayé 0.2, 0.3 et 0.5 comme température avec top_p=0.9",
        "sections 4, 5 et 6 : pourquoi T=0.5 ?",
        "le 12/03/2026 j'ai mis T=0.7",
        "logits : trois tokens à 2 chacun et le favori à 5, T=0,5",
        "trois tokens à 10 % chacun, le favori a le reste, top-k 2",
        "fıve tokens at 20% each top k 2",
        "0.4 0.3 0.2 0.1 enlève les deux meilleurs",
        "48 et 52, ce n'est pas pareil",
    ],
)
def test_other_numbers_are_not_a_list(question):
    assert list_in(question) is None


@pytest.mark.parametrize(
    ("question", "unread"),
    [
        ("logits [2, 1, -inf] T=0.5", ["-inf"]),
        ("logits 1,000 999 998 T=1", ["1,000"]),
        ("logits 2, 1, 0, 10 tirages T=1", ["10"]),
        ("logits 2 1 0 en divisant par 2", ["2"]),
        ("logits 2 1 0 top_k=2 T=1/2", ["T=1/2"]),
        ("logits 2 1 0 top_k=2 et une température très haute", ["température"]),
        ("logits 2 1 0 T=1 repetition_penalty=1.2", ["repetition_penalty=1.2"]),
        ("softmax de [2,1,0] vs [12,11,10]", ["12"]),
        ("probas 0.5 -0.3 0.8 top_p 0.8", []),
        ("je trouve 66% 24% 10% avec T=0.5 sur 50% 30% 20%", ["50 30 20"]),
        ("les trois premiers tokens ont 30 %, 20 %, 10 %, top-p 0,5 garde quoi ?", []),
    ],
)
def test_a_list_that_may_be_misread_is_not_clear(question, unread):
    numbers, _ = list_in(question)
    assert numbers.unread == unread and not numbers.is_clear()


@given(
    st.lists(st.floats(-1e4, 1e4), min_size=2, max_size=20),
    st.sampled_from([0, 1e-320, 0.001, 1, 2]),
    st.sampled_from([0, 0.5, 1]),
)
def test_any_list_fits_a_card(values, temperature, top_p):
    names = [f"{'x' * 18}{place}" for place in range(len(values))]
    numbers = NumberList(
        names, values, False, None, (), [{"temperature": 0.3}, {"temperature": 1.5}]
    )
    for reading in numbers.readings():
        text = work_through(numbers, reading, {"temperature": temperature, "top_p": top_p}).text
        assert len(text.fr) < 3000 and "nan" not in text.fr and "inf" not in text.fr
