"""/ask, answering a message, /help and the welcome card."""

from quizzes.faq.answers import shipped_answers
from tests.bot.features.ask.asking import pick_message, questions_report


async def ask(world):
    learner, friend, teacher = *world.people[:2], world.people[-1]
    yield "welcome", await teacher.slash("course welcome")
    yield "help", await learner.slash("help")
    yield "ask-list", await learner.slash("ask")
    yield "ask", (card := await learner.slash("ask", question="c quoi top k 5 ?"))
    yield "ask-shown", await card.press("Partager")
    yield "ask-not-mine", await card.press("pas ma question")
    yield "ask-unsure", (card := await friend.slash("ask", question="c’est quoi l’attention ?"))
    yield "ask-sent", await card.press("Demander")
    yield "ask-emoji", await learner.slash("ask", question="🤔")
    card = await pick_message(teacher, "T=0 = plus d'hallucinations ?", friend)
    yield "ask-message", card
    yield "ask-reply", await card.press("Publier")
    yield "ask-report", await questions_report(teacher)


async def conversation(world):
    learner = world.people[0]
    for name, question in {
        "specific": "on peut avoir une température sous zéro ?",
        "follow-up": "et avec 0,1 ?",
        "numbers": "chat 0,5 / chien 0,3 / rat 0,2 avec T=2 et top-p 0,7",
        "numbers-unclear": "chat 0,7 / chien 0,2 avec top-k 1",
        "api": "où je mets la température dans ollama",
        "unknown-name": "c’est quoi top-p dans vLLM ?",
        "two": "c’est quoi un logit ? et à quoi sert la seed ?",
        "lost": "je comprends rien",
    }.items():
        yield f"ask-{name}", await learner.slash("ask", question=question)
    card = await learner.slash("ask", question="une recette de crêpes")
    yield "ask-list-typed", await card.press("Voir tout")


async def answers(world):
    learner = world.people[0]
    for answer in shipped_answers():
        yield f"answer-{answer.id}", await learner.slash("ask", question=answer.title.fr)


async def answers_in_english(world):
    learner = world.people[2]
    await learner.slash("language", language="en")
    for number, question in enumerate(["top-k or top-p?", "what does T=5 do", "what is a logit"]):
        yield f"answer-en-{number}", await learner.slash("ask", question=question)
    await learner.slash("language", language="fr")


WALKS = [ask, conversation, answers, answers_in_english]
