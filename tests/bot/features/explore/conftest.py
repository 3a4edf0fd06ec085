import pytest


@pytest.fixture
async def run(learner):
    return await learner.slash("generate", seed=42)
