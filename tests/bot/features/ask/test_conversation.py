"""One question after another: follow-ups, a learner's own numbers, and two questions at once."""

import pytest

from tests.bot.features.ask.asking import OFF_TOPIC

NUMBERS = "probas 0.4 0.3 0.2 0.1 avec top-p 0,8"


async def last_of(person, *questions):
    for question in questions:
        card = await person.slash("ask", question=question)
    return card


@pytest.mark.parametrize(
    ("first", "follow_up", "expected"),
    [
        ("que fait la température", "et avec 0,1 ?", "T = 0,1"),
        ("que fait top-k", "et si je mets 2 ?", "Il reste 2 tokens"),
        ("que se passe-t-il à T=0", "what about 1.3", "T = 1,3"),
        ("que fait la température", "et avec top-k 7 ?", "Il reste 7 tokens"),
        ("que fait la température", "et avec -1 ?", "température négative"),
        ("que fait la température", "et si elle vaut 0 ?", "T = 0"),
        (NUMBERS, "c quoi top p 0,6", "### Que fait top-p"),
        (NUMBERS, "et avec 0,5 ?", "Il reste 2 tokens sur 4"),
        (NUMBERS, "et T=2 ?", "T = 2, top-p = 0,8"),
        ("0,5 0,3 0,2 top k 2 et T=3", "et avec T=2 ?", "vos probabilités avec T = 2, top-k = 2"),
        ("logits 2 1 0 avec T=3", "1,5", "vos logits avec T = 1,5"),
    ],
)
async def test_a_value_goes_on_from_the_last_answer(learner, first, follow_up, expected):
    assert expected in (await last_of(learner, first, follow_up)).text


@pytest.mark.parametrize(
    ("first", "follow_up", "expected"),
    [
        ("que fait la température", "et chez Claude ?", "température chez Anthropic"),
        ("Comment obtenir du JSON chez Mistral ?", "et avec ollama ?", "du JSON avec Ollama"),
        (NUMBERS, "and in transformers?", "top-p avec transformers"),
        (
            "c'est quoi un logit",
            "et chez Claude ?",
            "**1.** Quels réglages existent chez Anthropic",
        ),
        (NUMBERS, "ok mais pourquoi ?", "### Que fait top-p"),
        ("que fait la température", "pourquoi ?", "**1.** Pourquoi diviser les logits par T"),
        ("une température négative ?", "plus simplement ?", "### Que fait la température"),
        ("que fait top-k", "explique plus simplement stp", "Visite guidée"),
        ("que fait top-k", "je ne comprends pas", "Visite guidée"),
        ("que fait top-k", "et avec Hugging Face ?", "top-k avec transformers"),
        ("que fait top-k", "c'est quoi Ollama ?", "Installez **Ollama**"),
        ("que fait top-k", "ok c'est plus clair", "pas sûr"),
        ("repetition_penalty je mets combien ?", "et avec 1,2 ?", "pas sûr"),
    ],
)
async def test_a_few_words_go_on_from_the_last_answer(learner, first, follow_up, expected):
    card = await last_of(learner, first, follow_up)
    assert expected in card.text or expected in card.buttons


async def test_an_unanswered_question_on_another_subject_ends_the_conversation(learner):
    card = await last_of(learner, "que fait top-k", "pourquoi ?", "merci", "et avec 2 ?")
    assert "Il reste 2 tokens" in card.text
    card = await last_of(learner, NUMBERS, "chat 0,7 / chien 0,2 avec T=0,5", "et avec 0,3 ?")
    assert "pas sûr" in card.text


async def test_what_was_not_read_is_said_before_any_result(world, learner):
    card = await last_of(learner, "logits [2, 1, -inf] T=0,5 puis T=2")
    assert "quoi faire de `-inf`" in card.text and "%" not in card.text
    await world.restart()
    worked = await card.press("1")
    assert "`A` 88,1 %" in worked.text and "`A` 62,2 %" in worked.text


async def test_a_second_list_is_quoted_with_plain_spaces(learner):
    card = await last_of(learner, "je trouve 66% 24% 10% avec T=0.5 sur 50% 30% 20%")
    assert "quoi faire de `50 30 20`" in card.text


async def test_a_long_unread_setting_is_cut(learner):
    card = await last_of(learner, "logits 2 1 0 top_k=2 T=" + "x" * 1900)
    assert f"quoi faire de `T={'x' * 27}…`" in card.text


async def test_another_example_differs_each_time(learner):
    cards = [await last_of(learner, it) for it in ("que fait top-p", *["un autre exemple ?"] * 3)]
    assert all(card.text.startswith("### Que fait top-p") for card in cards)
    assert len({card.text for card in cards}) == 4


async def test_a_follow_up_outlasts_a_restart_but_not_a_day_and_is_ones_own(world, learner, other):
    await last_of(learner, "que fait top-k")
    await world.restart()
    assert "pas sûr" in (await last_of(other, "et avec 2 ?")).text
    assert "Il reste 2 tokens" in (await last_of(learner, "et avec 2 ?")).text
    world.clock.pass_days(1)
    assert "pas sûr" in (await last_of(learner, "et avec 2 ?")).text


async def test_someone_who_is_lost_gets_the_summary_and_the_tour(learner):
    card = await last_of(learner, "que fait top-k", "je comprends rien")
    assert "par où commencer" in card.text
    assert "Étape 1" in (await card.press("Visite guidée")).text


async def test_the_next_question_comes_under_the_answer(learner):
    card = await last_of(learner, "que fait top-k")
    following = await (await card.press("Autre question")).submit(question="et avec 4 ?")
    assert following.id != card.id and following.private and "Il reste 4 tokens" in following.text


async def test_browsing_keeps_the_typed_question(learner):
    listed = await (await last_of(learner, OFF_TOPIC)).press("Voir tout")
    assert OFF_TOPIC in listed.text
    elsewhere = await (await listed.pick("Que fait top-k")).pick("Que fait top-p")
    assert OFF_TOPIC not in (await elsewhere.press("Partager")).text
    elsewhere.put_back()
    again = await elsewhere.pick("Toutes les questions")
    assert OFF_TOPIC in (await again.press("Demander au salon")).text


async def test_own_numbers_are_worked_through_and_open_in_the_lab(learner, other):
    card = await last_of(learner, NUMBERS)
    assert "Il reste 3 tokens sur 4" in card.text and "J’ai lu 4 probabilités" in card.text
    post = (await card.press("Partager")).seen_by(other)
    for lab in (await card.press("Essayer"), await post.press("Essayer")):
        assert "**3 tokens** sur 4" in lab.text and "44 %" in lab.text


async def test_the_longest_calculation_fits_a_card_and_a_post(learner):
    logits = ", ".join(f"{'𠀀' * 18}{place} 1.{place}23456" for place in range(20))
    card = await last_of(learner, f"logits {logits} T=1.9 T=2 T=1 top_p=0.99 top_k=19 min_p=0.01")
    assert "J’ai lu 20 logits" in card.text
    assert "J’ai lu 20 logits" in (await card.press("Partager")).text


async def test_ambiguous_numbers_are_asked_about(learner):
    card = await last_of(learner, "chat 0,7 / chien 0,2 avec T=0,5")
    assert "Comment lire vos nombres" in card.text and "`chien` 0,2" in card.text
    assert "`chat` 92,5 %" in (await card.press("1")).text


async def test_two_questions_each_have_a_way_in(learner):
    card = await last_of(learner, "c'est quoi un logit ? et à quoi sert la seed ?")
    assert card.text.startswith("### Qu’est-ce qu’un logit")
    second = await card.press("Voir cette réponse")
    assert second.text.startswith("### À quoi sert la seed") and "un logit" in second.text

    card = await last_of(learner, f"c'est quoi un logit ? et où trouver {OFF_TOPIC} ?")
    leads = await card.press("Voir les pistes")
    assert OFF_TOPIC in leads.text and "Demander au salon" in leads.buttons
