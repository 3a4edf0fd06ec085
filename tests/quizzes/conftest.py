import pytest


@pytest.fixture
def own_environment():
    """`quizzes` reads no variable and no data folder, so its many tests need none of their own."""
