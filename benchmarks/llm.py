"""With the `llm` extra: the sampler on real logits, each model's speed, and the bot beside it."""

import asyncio
import time
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from benchmarks.serving import running, visit
from benchmarks.timing import duration, faster, in_turn, percentile, row
from engine import Settings, generate
from engine.distribution import Candidates
from engine.llm import load_llm
from engine.sampler import land, shape

NAMES = ["distilbert/distilgpt2", "HuggingFaceTB/SmolLM2-135M-Instruct"]


def one_step():
    import torch
    import transformers as hf

    model = hf.AutoModelForCausalLM.from_pretrained("openai-community/gpt2")
    ids = hf.AutoTokenizer.from_pretrained("openai-community/gpt2")(
        "Phileas Fogg left London at a quarter to nine, "
        "with his new servant and a carpet bag full of",
        return_tensors="pt",
    ).input_ids
    with torch.inference_mode():
        logits = model(ids).logits[0]
    stages = hf.LogitsProcessorList([hf.TemperatureLogitsWarper(0.8), hf.TopPLogitsWarper(0.9)])
    settings, arrays = Settings(), logits.numpy()

    def ours(n):
        candidates = Candidates.from_logits(arrays[n % len(arrays)])
        return candidates[land(shape(candidates, settings).wheel, n / 301)]

    def theirs(n):
        return torch.multinomial(stages(ids, logits[None, n % len(arrays)]).softmax(-1), 1).item()

    return faster(
        "One sampling step on GPT-2's logits", in_turn(ours, theirs, 300), "transformers", 10
    )


def children_megabytes(pid):
    children = [
        it
        for task in Path(f"/proc/{pid}/task").glob("*/children")
        for it in task.read_text().split()
    ]
    return sum(int(Path(f"/proc/{it}/statm").read_text().split()[1]) for it in children) / 256


async def beside_the_llm(name):
    async with running(MINILAB_LLM=name) as bot:
        discord = bot.discord
        await discord.slash(1, "generate", model="llm", max_tokens=1, wait=120)
        idle = [await visit(discord, learner) for learner in range(100, 160)]
        job = asyncio.ensure_future(
            discord.slash(1, "generate", model="llm", max_tokens=200, stop="none", seed=1, wait=120)
        )
        busy = []
        while not job.done():
            busy.append(await visit(discord, 1000 + len(busy)))
            await asyncio.sleep(0.1)
        assert "finish_reason" in job.result().text
        megabytes = children_megabytes(bot.process.pid)

    def figures(visits):
        seconds = [it[kind] for it in visits for kind in ("answer", "generate")]
        return f"median {duration(median(seconds))}, p99 {duration(percentile(seconds, 0.99))}"

    return row(
        "Quiz clicks and /generate while it writes", figures(busy), f"idle: {figures(idle)}"
    ), megabytes


async def rows():
    if not find_spec("transformers"):
        yield row("Rows on a real model", "skipped: they need the `llm` extra")
        return
    yield one_step()
    for name in NAMES:
        model, started = load_llm(name), time.perf_counter()
        run = generate(model, "Phileas Fogg", Settings(seed=1, stop=()))
        speed = len(run.tokens) / (time.perf_counter() - started)
        latency, megabytes = await beside_the_llm(name)
        yield row(f"`{name}`", f"{speed:.0f} tokens a second, {megabytes:.0f} MB")
        yield latency
