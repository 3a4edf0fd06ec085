"""The mistakes that wrong choices are made from, by id."""

from quizzes.questions import Name, Strict, Wording
from quizzes.shipped import read_shipped


class Mistake(Strict):
    """What a mistake is called, and the sentence that corrects it."""

    name: Wording
    correction: Wording


MISTAKES = read_shipped("09/mistakes.toml", dict[Name, Mistake])
