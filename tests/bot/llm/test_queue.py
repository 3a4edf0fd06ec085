import asyncio
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from bot.llm import queue as llm
from engine import Settings, generate
from tests.process.conftest import eventually
from tests.small_network import SmallNetwork


@pytest.fixture
async def run(learner, network):
    return await learner.slash("generate", model="LLM", seed=1, temperature="0,5")


async def test_a_run_is_private_whole_and_ends_on_its_end_token(run):
    assert run.private
    assert "*Phileas Fogg*\u200b dit : Ça va\n" in run.text
    assert "Token de fin `<|end|>` produit" in run.text
    assert "Espace final retiré" in run.text
    assert "contexte" not in run.text
    assert not [name for name in run.options if "Boucles" in name or "contexte" in name]


async def test_exploring_generates_nothing_again(run, network):
    network.calls.clear()
    card = await (await (await run.pick("Pourquoi")).press(" sur ")).submit(position="3")
    assert "Pourquoi `␣\\xc3`" in card.text
    assert "La roue" in card.files[0].description
    assert (await card.press("Retour")).text == run.text
    assert network.calls == {"quick": 2}


async def test_the_two_models_side_by_side(learner, network):
    card = await (await learner.slash("generate", seed=42)).pick("LLM")
    assert card.private
    assert "arrêt à Bombay" in card.text
    assert "3 006 tokens possibles. Ses premiers : `␣dit`" in card.text
    assert "modèle `llm`" in (await card.press("Ouvrir")).text


async def test_slow_views_are_scaled_down(learner, network):
    card = await learner.slash("generate", model="llm", beams=8, max_tokens=1000)
    assert "Ramené à 25 tokens" in card.text
    network.calls.clear()
    assert "8 pistes" in (await (await card.pick("En code")).press("Retour")).text
    assert not network.calls
    assert (
        "La limite est de 824"
        in (await learner.slash("generate", model="llm", prompt="a" * 900)).text
    )


async def test_it_is_for_the_classes_until_shared(world, run, learner, other):
    stranger = world.person("stranger", world.env.create_guild("Elsewhere"))
    assert "llm" in await learner.suggestions("generate", "model", "")
    assert "llm" not in await stranger.suggestions("generate", "model", "")
    assert "réservé aux classes" in (await stranger.slash("generate", model="llm")).text
    assert (await (await learner.slash("temperature", model="llm")).press("Générer")).private
    await (await (await run.pick("Partager")).press("Écrire")).submit()
    assert "Ça va" in (await other.last_post().press("Rejouer")).text


async def test_without_it_the_choice_is_absent(learner):
    assert list(await learner.suggestions("generate", "model", "")) == ["verne"]
    assert "pas de modèle `llm`" in (await learner.slash("generate", model="llm")).text


async def test_the_queue_is_bounded_and_shows_each_place(monkeypatch):
    monkeypatch.setattr(llm, "REPORT_EVERY", 0.01)
    release, places = threading.Event(), {}

    def join(learner):
        async def report(status):
            places.setdefault(learner, status)

        return queue.run(learner, release.wait, report)

    with closing(llm.LlmQueue(SmallNetwork())) as queue:
        jobs = [asyncio.ensure_future(join(learner)) for learner in range(llm.QUEUE_LENGTH)]
        await eventually(lambda: len(places) == len(jobs))
        refused = await asyncio.gather(join(3), join(99), return_exceptions=True)
        release.set()
        await asyncio.gather(*jobs)
    assert [error.reason for error in refused] == ["yours", "full"]
    assert (places[0], places[4]) == (("writing", 0, ""), ("waiting", 4, ""))


def test_nothing_imports_torch_unasked():
    script = (
        "import sys; sys.modules['torch'] = None; import bot.chat.client, bot.cli;"
        "sys.exit(bot.cli.main(['generate', '--model', 'llm']))"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert "--extra llm" in result.stderr


async def test_a_prompt_that_the_llm_refuses_is_kept_and_its_text_stays_private(learner, network):
    card = await learner.slash("generate", model="lm", prompt="a" * 900)
    card = await (await card.press("Corriger")).submit(model="llm")
    form = await card.press("Corriger")
    assert form.values["prompt"] == "a" * 900
    run = await form.submit(prompt="a")
    assert (run.private, "modèle `llm`" in run.text) == (True, True)


async def test_progress_carries_the_first_text_as_it_grows(monkeypatch):
    monkeypatch.setattr(llm, "REPORT_EVERY", 0.005)
    network, texts = SmallNetwork(), []
    network.delay = 0.03

    async def report(status):
        texts.append(status.text)

    with closing(llm.LlmQueue(network)) as queue:
        model = await queue.model(report)
        settings = [Settings(temperature=0), Settings(temperature=2, seed=1, max_tokens=5)]
        first, _ = await queue.run(1, lambda: [generate(model, "a", it) for it in settings], report)
    assert len(set(texts)) > 2
    assert texts == sorted(texts, key=len)
    assert all(first.text.startswith(text) for text in texts)
