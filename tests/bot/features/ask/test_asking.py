from dataclasses import replace

import pytest
from simcord.components import validate_components

from bot.chat.render import render_card
from bot.chat.wording import POSTED
from bot.features.ask.answer_card import answer_card, posted_answer
from bot.features.ask.channel_answers import SHARES
from bot.features.ask.choice_cards import rejected_card
from bot.features.ask.inquiries import inquiry_from
from bot.store.asking import Inquiry
from bot.ui.cards import Card
from bot.ui.speaker import Speaker
from quizzes.faq.answers import shipped_answers
from quizzes.faq.catalogue import Catalogue
from quizzes.faq.finding import Finder
from quizzes.faq.follow_ups import LastAnswer
from quizzes.faq.replies import shipped_replies
from quizzes.loading import load_course
from tests import discord_limits as limits
from tests.bot.features.ask.asking import OFF_TOPIC


def sent(card):
    """The components and files that Discord would get, checked against its limits."""
    view, files = render_card(card)
    components = validate_components(view.to_components(), flags=limits.COMPONENTS_V2)
    limits.check_message(components)
    return components, files


async def test_a_beginners_question_gets_its_answer_in_private(learner):
    card = await learner.slash("ask", question="c quoi un logit")
    assert card.private
    assert card.text.startswith("### Qu’est-ce qu’un logit ?\nUn logit est la note")
    assert "Section 04 : la température" in card.text
    assert "À quoi sert softmax ?" in (await card.pick("softmax")).text


@pytest.mark.parametrize("language", ["fr", "en"])
def test_every_reply_opens_by_its_title(language):
    finder, last = Finder(load_course().course), None
    catalogue = finder.catalogue
    for _, answer, *_ in shipped_replies():
        finding = finder.find(answer.title[language], last=last)
        assert finding.confident, answer.id
        inquiry = replace(inquiry_from(finding), question=answer.title[language], id=2**63 - 1)
        last = LastAnswer(inquiry.nearest[0], inquiry.settings, inquiry.numbers)
        entry = catalogue.get(last.id, last.numbers, last.settings)
        related, parts = catalogue.titles(catalogue.around(entry)), catalogue.titles(inquiry.parts)
        components, files = sent(answer_card(Speaker(language), entry, inquiry, related, parts))
        first = limits.of_type(components, limits.TEXT)[0]["content"]
        assert first.startswith(f"### {answer.title[language]}")
        assert len(limits.of_type(components, limits.BUTTON)) <= 6 and len(files) <= 1


@pytest.mark.parametrize("language", ["fr", "en"])
def test_every_reply_fits_once_shared_or_rejected(language):
    say, catalogue, inquiry = Speaker(language), Catalogue(load_course().course), Inquiry()
    for entry in catalogue.entries.values():
        related = catalogue.titles(catalogue.around(entry))
        own = answer_card(say, entry, inquiry, related, {})
        sent(Card([say(POSTED, channel=f"<#{2**63 - 1}>"), *own.blocks]))
        sent(posted_answer(say, entry, inquiry, say(SHARES, who=f"<@{2**63 - 1}>")))
        sent(rejected_card(say, inquiry, related))


@pytest.mark.parametrize("language", ["fr", "en"])
async def test_replies_open_by_their_title_then_in_the_lab(world, learner, language):
    """Every French reply that has an example, and a sample of the others."""
    await learner.slash("language", language=language)
    for place, (_, answer, *_) in enumerate(shipped_replies()):
        tries_example = answer.demo and language == "fr"
        if place % 25 and not tries_example:
            continue
        world.clock.pass_days(1 / 24)  # the rate limit is not what is tested
        card = await learner.slash("ask", question=answer.title[language])
        assert card.text.startswith("### " + answer.title[language].replace("\u00a0", " "))
        assert len(card.buttons) <= 6 and len(card.files) <= 1
        if tries_example:
            lab = await card.press("Essayer")
            assert lab.private and lab.id != card.id and "⚠️" not in lab.text, answer.id


async def test_the_demo_and_the_lab_take_the_questions_setting(learner):
    card = await learner.slash("ask", question="ça fait quoi top k 5 ?")
    assert "Il reste 5 tokens" in card.text and "T = 1 · top-k 5" in card.text
    assert "**5 tokens**" in (await card.press("Essayer")).text


@pytest.mark.parametrize(
    ("question", "unused"),
    [("→temperature T=5", "T = 5"), ("→top-p top p 90", "top-p = 90")],
)
async def test_a_value_that_is_not_used_is_named(learner, question, unused):
    assert f"n’utilise pas {unused}." in (await learner.slash("ask", question=question)).text


async def test_recorded_figures_are_labelled(learner):
    card = await learner.slash("ask", question="T=0 = plus d'hallucinations ?")
    assert "Logits enregistrés de SmolLM2-360M" in card.text
    assert "Sydney" in (await card.press("Essayer")).text


async def test_test_me_asks_a_question_on_the_answer(world, learner):
    question = await (await learner.slash("ask", question="Que fait top-k ?")).press("Me tester")
    asked = await world.answer_key(learner, int(question.ids[0].split(":")[1]))
    assert asked.id in ("top-k-survivors", "top-k-draw", "top-k-one")


async def test_bare_it_lists_every_question_by_section(learner):
    card = await learner.slash("ask")
    assert len(card.options) == len(shipped_answers())
    assert card.menus[3]["placeholder"] == "04 · La température"
    assert "dose la part de hasard" in (await card.pick("Que fait la température")).text


async def test_the_first_suggestion_is_what_was_typed(learner):
    (value, label), *others = (await learner.suggestions("ask", "question", "top k 5")).items()
    assert value == "top k 5" and others[0][1].startswith("Que fait top-k")
    for sent in (value, label, others[0][0]):
        assert "Il reste 5 tokens" in (await learner.slash("ask", question=sent)).text
    for value, label in others:
        for sent in (value, label):
            assert label.replace("\u00a0", " ") in (await learner.slash("ask", question=sent)).text


async def test_no_suggestion_takes_the_place_of_a_long_question(learner):
    assert await learner.suggestions("ask", "question", "la température " * 7) == {}
    assert len(await learner.suggestions("ask", "question", "")) == 25


async def test_off_the_lesson_it_says_so_and_suggests_nothing(learner):
    card = await learner.slash("ask", question=OFF_TOPIC)
    assert "pas sûr" in card.text and OFF_TOPIC in card.text
    assert list(card.buttons) == ["Voir tout", "Demander au salon", "Autre question"]
    assert "Si vous demandez au salon, votre nom y paraîtra" in card.text
    assert "posez votre question avec vos mots" in (await card.press("Voir tout")).text


async def test_a_name_that_the_reply_lacks_is_said_and_the_topic_is_background(learner):
    card = await learner.slash("ask", question="c'est quoi top-p dans vLLM ?")
    assert "pas sûr" in card.text and "ne traite de `vLLM`" in card.text
    assert "Demander au salon" in card.buttons
    assert (await card.press("1")).text.startswith("### Que fait top-p")


async def test_not_my_question_offers_three_others(learner):
    card = await (await learner.slash("ask", question="c quoi un logit")).press("pas ma question")
    assert "**3.**" in card.text and "Qu’est-ce qu’un logit" not in card.text
    assert "c quoi un logit" in (await card.press("Demander au salon")).text


@pytest.mark.parametrize("question", ["🤔🦆", "???", "<:pepe:123456789012345678>", "Bonjour !"])
async def test_a_question_without_words_gets_a_clear_reply(learner, question):
    card = await learner.slash("ask", question=question)
    assert card.private and "Écrivez-la en quelques mots" in card.text


async def test_the_form_takes_a_question_or_nothing(learner):
    for typed, expected in [
        (" \n ", "par section"),
        ("la seed\0 sert à quoi", "rejouer un tirage"),
    ]:
        form = await (await learner.slash("ask")).press("Poser ma question")
        assert expected in (await form.submit(question=typed)).text


async def test_two_thousand_characters_are_answered_and_can_be_shown(learner):
    card = await learner.slash("ask", question=("À quoi sert la seed ? " * 99)[:2000])
    assert "rejouer un tirage" in (await card.press("Partager")).text


async def test_only_a_long_demo_waits_with_the_heavy_work(world, learner, monkeypatch):
    queued, heavy = [], world.app.workers.heavy
    monkeypatch.setattr(world.app.workers, "heavy", lambda *it: queued.append(it) or heavy(*it))
    for answer in shipped_answers():
        if answer.demo and answer.demo.view == "generate":
            await learner.slash("ask", question=answer.title.fr)
    assert not queued
    await learner.slash("ask", question="→cut-off max_tokens=900")
    assert len(queued) == 1


async def test_buttons_work_after_a_restart(world, learner):
    card = await learner.slash("ask", question="ça fait quoi top k 5 ?")
    await world.restart()
    post = await card.press("Partager")
    assert "> ça fait quoi top k 5 ?" in post.text and "Il reste 5 tokens" in post.text


async def test_with_no_real_rival_the_others_offered_are_the_related_ones(learner):
    card = await (await learner.slash("ask", question="c quoi un logit")).press("pas ma question")
    assert "**1.** À quoi sert softmax ?" in card.text and "penalty" not in card.text


@pytest.mark.parametrize("question", ["c quoi T", "what is T", "kezako la température"])
async def test_temperature_is_known_by_its_letter_and_in_slang(learner, question):
    assert "### Que fait la température ?" in (await learner.slash("ask", question=question)).text


@pytest.mark.parametrize(
    ("question", "note", "shown"),
    [
        ("c quoi un logit", "`␣` est un espace", True),
        ("c quoi un token", "`␣` est un espace", True),
        ("que fait top-k", "`␣` est un espace", False),
        ("différence entre top k et top p", "pointillé", True),
        ("différence entre top k et top p = 1", "pointillé", False),
    ],
)
async def test_a_mark_is_explained_where_it_is_shown(learner, question, note, shown):
    assert (note in (await learner.slash("ask", question=question)).text) == shown


async def test_the_lab_shows_the_figures_of_both_cases_of_an_example(learner):
    answer = await learner.slash("ask", question="Que fait la température ?")
    assert "52 % à T = 0,5, et 15 % à T = 1,5" in answer.text
    first = await answer.press("Essayer")
    assert "de 24 % à 52 %" in first.text
    second = await first.press("L’autre cas")
    assert second.id == first.id and "de 24 % à 15 %" in second.text


async def test_the_lab_shows_the_logits_that_the_answer_showed(learner):
    answer = await learner.slash("ask", question="Qu’est-ce qu’un logit ?")
    assert "7,59" in answer.text and "7,59" in (await answer.press("Essayer")).text
