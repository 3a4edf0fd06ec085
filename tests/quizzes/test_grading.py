from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizzes.grading import UnreadableAnswer, grade
from quizzes.questions import Question


def question(kind, *choices, text="?", **fields):
    return Question(id="q", text=text, kind=kind, choices=choices, **fields)


def outcome(asked, given):
    try:
        return "right" if grade(asked, given).correct else "wrong"
    except UnreadableAnswer:
        return "unsure"


def assert_outcomes(asked, right=(), wrong=(), unsure=()):
    lists = {"right": right, "wrong": wrong, "unsure": unsure}
    expected = {given: name for name, answers in lists.items() for given in answers}
    assert {given: outcome(asked, given) for given in expected} == expected


HALF = question("number", {"value": 50, "tolerance": 1, "right": True}, percent=True)
PLAIN = question("number", {"value": 0.5, "tolerance": 0.1, "right": True})
WORD = question("text", {"text": {"fr": "l’échantillonnage", "en": "sampling"}, "right": True})
SEVERAL = question(
    "multiple", {"text": "a", "right": True}, {"text": "b"}, {"text": "c", "right": True}
)


@pytest.mark.parametrize(
    ("asked", "right", "wrong"),
    [
        (HALF, ["50", "50 %", "0,5", ".5", " 49,2% ", "51", "0.49"], ["0,5 %", "52", "5", "-50"]),
        (PLAIN, ["0,5", "0.4", "0,6", "50 %"], ["50", "0,39"]),
        (WORD, ["L'ECHANTILLONNAGE", "l echantillonnage.", "« Sampling »"], ["glouton", "samp"]),
        (SEVERAL, ["0,2"], ["0", "0,1,2", "1"]),
        (question("text", {"text": ".", "right": True}), [".", " . "], ["'", "!"]),
    ],
)
def test_grading(asked, right, wrong):
    assert [given for given in right + wrong if grade(asked, given).correct] == right


def listing(*right, wrong=(), text="?"):
    choices = [{"text": it, "right": it in right} for it in (*right, *wrong)]
    return Question(id="q", text=text, kind="text", choices=choices)


@pytest.mark.parametrize(
    ("asked", "right", "wrong", "unsure"),
    [
        (
            listing("perte", "loss"),
            ["La perte !", "« une perte ».", "the loss?", "a loss", "…perte", "(perte)",
             "la « perte »", "perte (loss)", "perte loss"],
            ["la", "()", "gain", "gain (profit)", "pas la perte", "non-perte", "not loss"],
            ["≠ perte", "lost", "perte (non)", "perte ou gain",
             "gain, perte", "perte gain", "perte (gain)", "c’est la perte", "pertes", "prete",
             "!perte", "**perte**", "train_loss", "loss=2"],
        ),
        (listing("l’entropie croisée"), ["entropie-croisee", "lentropie croisée"],
         ["entropie relative"], ["entropie croisé", "entropie", "divergence"]),
        (listing("décodage glouton"), ["decodage glouton"], ["décodage aléatoire"],
         ["decodage gluoton", "decodage gloutton"]),
        (listing("date"), [], [], ["datte"]),
        (listing("seed"), [], ["need"], ["sead", "sed"]),
        (listing("GPU"), [], ["CPU"], ["GPUs"]),
        (listing("autorégressif"), [], ["régressif"], ["auto regresif", "autoregrsif"]),
        (listing("Jules Verne"), ["jules-verne"], ["Victor Hugo"], ["Verne", "Hugo"]),
        (listing("descente de gradient"), [], ["montée de gradient"],
         ["descente du gradient", "descente gradient"]),
        (listing("0.5"), ["0,5"], ["5"], [".5", "0.50"]),
        (listing("0.5", wrong=["0,5"]), ["0.5"], ["0,5"], []),
        (listing("linéaire", "non convexe", "presque sûr"), [], ["non linéaire"],
         ["presque linéaire"]),
        (listing("glouton"), [], [], ["décodeur glouton"]),
        (listing("graine"), [], [], ["la graine du générateur aléatoire"]),
        (listing("glouton", "mode glouton", "greedy"), ["mode greedy"], ["mode"], []),
        (listing("la température"), ["température", "une température"], ["le température"], []),
        (listing("la température", "temperature"), [], ["le température"], []),
        (listing("la seed", "le seed"), ["le seed", "une seed"], [], []),
        (listing("encodeur"), [], ["décodeur"], []),
        (listing("nitrate"), [], [], ["nitrite"]),
        (listing("poisson"), [], [], ["poison"]),
        (listing("Louis XVIII"), ["louis xviii"], ["Louis XVI", "Louis XIV"], []),
        (listing("b c d"), ["b c d"], ["d c b"], []),
        (listing("float16"), [], ["float15"], []),
        (listing("TCP/IP"), ["tcp / ip"], ["UDP/IP"], ["TCP/IP/UDP"]),
        (listing("top-k"), ["top k", "topk", "le Top‑K", "top - k"], ["top-p", "top"], []),
        (listing("taux de la perte"), ["le taux de perte"], ["taux de gain"], ["taux"]),
        (listing("à Paris"), ["a paris"], ["à Lyon"], []),
        (listing("C++"), ["le c++", "C++ !"], ["C", "C#", "C+"], []),
        (listing("C"), ["c."], ["C#", "C++"], ["a c", "a, b, c"]),
        (listing("-5"), ["−5", "-5."], ["5"], []),
        (listing("5", text="Combien de tokens ?"), ["5 tokens", "le 5", "5!"],
         ["-5", ".5", "5,5", "6 tokens"], ["- 5", "5 ou 6", "5 mille", "5 5"]),
        (listing("80", text="Combien de jours ?"), ["80 jours"], ["800", "8j"], ["80j", "80%"]),
        (listing("25", text="Quel pourcentage ?"), ["25%", "25 %"], ["20 %"], []),
        (listing("25%", text="Quel pourcentage ?"), ["25", "25 %"], ["20"], []),
        (listing("25%"), ["25 %"], ["20"], ["25"]),
        (listing("5 km", text="Combien de km ?"), ["5", "5km"], ["6"], ["5 m"]),
        (listing("14 juillet"), ["le 14 juillet"], ["14", "14 août"], []),
        (listing("__init__"), ["`__init__`"], ["init"], []),
        (listing("-x"), ["- x"], ["x"], []),
        (listing("n-1"), ["n - 1"], ["n1", "n+1"], []),
        (listing("n!"), ["n!", "n !"], ["n"], []),
        (listing("k"), ["k!", "le k"], ["p"], []),
        (listing("="), ["« = »"], ["≠", "!="], []),
        (listing("?"), ["« ? »"], ["!", "."], []),
        (listing("les"), ["Les"], ["le"], ["le la les"]),
        (listing("où", wrong=["ou"]), ["où", "OÙ !", "ou\u0300"], ["ou", "Ou."],
         ["ou, où", "ou où"]),
        (listing("la tour", wrong=["le tour"]), ["La tour !"], ["le tour", "tour", "un tour"], []),
        (listing("l’eau", wrong=["eau"]), ["L'eau."], ["Eau !"], []),
        (listing("Paris", wrong=["paris"]), ["Paris."], ["paris", "paris !"], []),
        (listing("appeler", wrong=["apeler"]), ["Appeler"], ["apeler"], []),
        (listing("peut-être", wrong=["peut être"]), ["Peut-etre"], ["peut etre"], []),
    ],
)  # fmt: skip
def test_typed_words(asked, right, wrong, unsure):
    assert_outcomes(asked, right, wrong, unsure)


_AROUND = st.lists(
    st.sampled_from(["la ", "pas ", " ou ", ", ", " (", ")", "méthode ", "-", " ", "!", "beam "]),
    max_size=4,
).map("".join)


@given(_AROUND, _AROUND, st.sampled_from(["", " ", "-"]))
def test_a_guess_that_could_count_as_right_can_also_count_as_wrong(before, after, inside):
    """Otherwise a learner could phrase guesses so that only the right one is ever counted."""
    asked = listing("glouton", "méthode gloutonne")
    right, wrong = (
        outcome(asked, f"{before}{word[:4]}{inside}{word[4:]}{after}")
        for word in ("glouton", "tirages")
    )
    assert wrong != "right"
    assert wrong == "wrong" or right == "unsure"


@pytest.mark.parametrize("form", ["{} ou beam", "beam, {}", "je dirais {}", "elle est dite {}"])
def test_a_list_or_a_sentence_is_not_graded_whether_or_not_it_holds_the_right_word(form):
    assert_outcomes(listing("glouton"), unsure=[form.format("glouton"), form.format("sampling")])


FIVE = question("number", {"value": 5, "right": True}, text="Combien de tokens restent ?")


@pytest.mark.parametrize(
    ("text", "read", "unsure"),
    [
        (
            "Combien de tokens restent ?",
            ["5 tokens", "5token.", "« 5 »", "5 !", "k = 5", "≈ 5,0"],
            ["pas 5", "5 ou 6", "5, 6", "5 6", "5-6", "5/6", "5 ou six", "5 non", "5 au moins",
             "> 5", "5 millions", "5k", "5½", "5 et demi", "k != 5", "5 tokens, 6 tokens", "5 M",
             "5b", "5 nope", "5 restent", "5 voire douze", "5 %"],
        ),
        ("Combien de jours font 120 heures ?", ["5 jours", "5 Jour"], ["5 heures", "5 j"]),
        ("Combien faut-il d’étapes ?", ["5 etapes"], ["5 pas"]),
        ("Que pèsent 0,005 Go, en **Mo** ?", ["5 Mo", "5mo"], ["5 Go"]),
        ("Il pèse 0,005 en Go. Combien en Mo ?", ["5 Mo"], ["5 Go"]),
        ("Les chances sont en %. Combien de tokens restent ?", ["5 tokens"], ["5 %"]),
        ("Quelle taille ? Répondez en Mo.", ["5 Mo"], ["5 Go"]),
        ("Quelle puissance (MW) ?", ["5 MW", "5 mw"], ["5 mW"]),
        ("Quelle durée, en ms ?", ["5 ms"], ["5 m"]),
        ("Quelle part, en pourcentage ?", ["5 %"], []),
        ("What percent is left?", ["5%", "5 percent"], []),
        ("Quel % reste-t-il ?", ["5 %"], []),
        ("What is the percentage left?", ["5%"], []),
        ("Quelle vitesse, en km/h ?", ["5 km/h"], ["5 km"]),
        ("How many billion parameters?", ["5 billion"], ["5 parameters", "5 million"]),
        (r"Il reste \_\_\_ tokens.", ["5 tokens"], ["5 mots"]),
        ("Quel pourcentage reste-t-il ?", ["5", "5 %", "5 pour cent"], ["5 points"]),
    ],
)  # fmt: skip
def test_a_number_takes_only_the_unit_asked_for_whether_it_is_right_or_not(text, read, unsure):
    def missed(answers):
        return [it.replace("5", "7") for it in answers]

    asked = question("number", {"value": 5, "right": True}, text=text)
    assert_outcomes(asked, read, missed(read), unsure + missed(unsure))


def test_a_large_number_grouped_the_foreign_way_is_not_counted_wrong():
    asked = question("number", {"value": 50257, "right": True})
    assert_outcomes(asked, ["50 257", "5,0257e4"], ["50"], ["50.257", "50,257", "32.000"])


def test_a_decimal_comma_typed_under_an_english_discord_is_no_miss():
    asked = question("number", {"value": 2.303, "right": True})
    for typed in ("2,303", "4,605"):
        with pytest.raises(UnreadableAnswer):
            grade(asked, typed, "en")
    assert not grade(asked, "2303", "en").correct


def test_a_percentage_is_a_share_unless_one_is_asked_for():
    assert_outcomes(PLAIN, ["50 pour cent"], ["0,5 %"])
    assert_outcomes(HALF, ["50 percent"], ["0,5 percent"])
    small = question("number", {"value": 0.5, "right": True}, text="Quelle chance, en % ?")
    assert_outcomes(small, ["0,5", "0,5 %"], ["50 %", "50"])


@pytest.mark.parametrize(
    ("right", "wrong", "accepted", "refused"),
    [
        ((5, 2), (5, 0), ["4", "5,1"], ["5"]),
        ((10, 1), (11, 5), ["10,9"], ["12"]),
        ((5, 2), (8, 2), ["6,4", "6,5"], ["6,6"]),
    ],
)
def test_the_closest_number_wins(right, wrong, accepted, refused):
    choices = [{"value": v, "tolerance": t, "right": (v, t) == right} for v, t in (right, wrong)]
    for order in (choices, choices[::-1]):
        asked = question("number", *order)
        assert [it for it in accepted + refused if grade(asked, it).correct] == accepted


@given(st.text("5 ,.e-%()!'«la/ou²٣é", max_size=12), st.sampled_from([FIVE, HALF, WORD]))
def test_anything_typed_is_graded_or_refused(typed, asked):
    with suppress(UnreadableAnswer):
        verdict = grade(asked, typed)
        assert verdict.correct == any(choice.right for choice in verdict.matched)


@pytest.mark.parametrize(
    ("asked", "given"), [(HALF, "la moitié"), (HALF, "nan"), (WORD, " "), (SEVERAL, "3")]
)
def test_what_is_no_answer_is_not_graded(asked, given):
    with pytest.raises(UnreadableAnswer):
        grade(asked, given)


@pytest.mark.parametrize("given", ["le décodage « glouton »", "Décodage (glouton)"])
def test_a_word_may_be_quoted_inside_an_answer(given):
    assert grade(question("text", {"text": "décodage glouton", "right": True}), given).correct


@pytest.mark.parametrize(
    ("typed", "english", "french"),
    [
        ("1,500", 1500, 1.5),
        ("1,500.5", 1500.5, None),
        ("0,125", 0.125, 0.125),
        ("1,25", 1.25, 1.25),
    ],
)
def test_a_comma_before_three_digits_marks_thousands_in_english(typed, english, french):
    assert grade(question("number", {"value": english, "right": True}), typed, "en").correct
    if french:
        assert grade(question("number", {"value": french, "right": True}), typed, "fr").correct


@pytest.mark.parametrize("listed", ["1000", "1,000"])
def test_a_thousand_is_a_thousand_in_a_text_answer_too(listed):
    assert grade(question("text", {"text": listed, "right": True}), "1,000", "en").correct


@pytest.mark.parametrize("listed", ["O(n²)", "O(n^2)"])
def test_an_exponent_may_be_raised_or_follow_a_caret(listed):
    assert_outcomes(listing(listed), right=["O(n²)", "o(n^2)"], wrong=["O(n³)", "O(n^3)", "O(n)"])
    assert_outcomes(listing("10⁻³"), right=["10^-3"], wrong=["10^3"])


@pytest.mark.parametrize("listed", ["14/07/1789", "14/7/1789"])
def test_a_date_is_the_same_with_or_without_its_leading_zeros(listed):
    right = ["14/07/1789", "14/7/1789", "le 14/07/1789", "14-07-1789", "14.7.1789"]
    assert_outcomes(listing(listed), right, wrong=["04/07/1789", "14/08/1789", "7/14/1789"])


def test_a_date_format_that_is_listed_as_wrong_is_wrong():
    asked = listing("14/07/1789", wrong=["14-07-1789"])
    assert_outcomes(asked, right=["14/07/1789"], wrong=["14-07-1789"])


def test_other_leading_zeros_and_dots_still_count():
    assert_outcomes(listing("1.05"), wrong=["1.5"])
    assert_outcomes(listing("3.11.7"), wrong=["3/11/7"])


def test_a_listed_number_grouped_the_english_way_is_no_miss_in_french():
    assert_outcomes(listing("1024"), right=["1024", "1 024"], unsure=["1,024"], wrong=["2,048"])
