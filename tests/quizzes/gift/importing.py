from quizzes.gift.convert import import_gift
from quizzes.questions import Question


def only(source):
    [question], skipped, _ = import_gift(source)
    assert skipped == []
    return Question.model_validate(question)


def texts(question):
    return [(choice.text.en, choice.right) for choice in question.choices]
