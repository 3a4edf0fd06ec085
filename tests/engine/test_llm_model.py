from engine import Settings, generate, generate_many
from engine.llm.model import LlmModel
from tests.small_network import SmallNetwork


def test_the_text_is_reported_in_whole_characters_while_it_is_written():
    model, texts = LlmModel(SmallNetwork()), []
    model.on_text = texts.append
    run = generate(model, "Il", Settings(temperature=0))
    assert run.steps  # explaining the run writes nothing
    assert texts == ["", " dit", " dit :", " dit : ", " dit : Ça", " dit : Ça va"]


def test_runs_are_written_one_after_the_other():
    model, texts = LlmModel(SmallNetwork()), []
    model.on_text = texts.append
    generate_many(model, "Il", Settings(temperature=0, max_tokens=2), range(2))
    assert texts == ["", " dit", "", " dit"]
