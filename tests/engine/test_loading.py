import gc
import random
import tracemalloc
import weakref

import pytest

from corpus.counts import count_text
from corpus.storage import save_counts
from engine import Settings, generate, generate_many, load_model, loading


@pytest.fixture(autouse=True)
def no_collector():
    """A model must go as soon as it is dropped, not at some later collection."""
    gc.disable()
    yield
    gc.enable()


def add(folder, name, text="le chat dort. "):
    save_counts(count_text(text * 20, 3), folder / f"{name}.npz")


def used(folder, name):
    model = load_model(name, folder)
    for settings in (Settings(), Settings(frequency_penalty=1), Settings(beams=2)):
        assert generate(model, "le ", settings).steps
    return weakref.ref(model)


def test_a_replaced_model_is_freed_and_read_again(tmp_path):
    add(tmp_path, "a")
    old = used(tmp_path, "a")
    assert load_model("a", tmp_path) is old()
    add(tmp_path, "a", "le train part vite. ")
    assert generate(load_model("a", tmp_path), "le ").text == "train part vite"
    assert old() is None


def test_a_removed_model_is_freed(tmp_path):
    add(tmp_path, "a")
    old = used(tmp_path, "a")
    (tmp_path / "a.npz").unlink()
    load_model()
    assert old() is None


def test_the_least_recently_used_models_make_room(tmp_path, monkeypatch):
    for name in "abc":
        add(tmp_path, name)
    monkeypatch.setattr(loading, "_BYTES_KEPT", 2.5 * load_model("a", tmp_path).most_bytes)
    a, b, _, c = (used(tmp_path, name) for name in "abac")
    assert [model() is not None for model in (a, b, c)] == [True, False, True]


def test_a_model_over_the_bound_stays_beside_the_shipped_one(tmp_path, monkeypatch, verne):
    add(tmp_path, "a")
    monkeypatch.setattr(loading, "_BYTES_KEPT", 1)
    large = used(tmp_path, "a")
    assert load_model() is verne
    assert load_model("a", tmp_path) is large()


def test_a_model_in_full_use_takes_about_what_it_declares(tmp_path):
    add(tmp_path, "a")
    used(tmp_path, "a")  # what numpy imports on first use is not the model's
    text = "".join(random.Random(1).choices("abcdefghij ", k=40_000))
    save_counts(count_text(text, 8), tmp_path / "b.npz")
    tracemalloc.start()
    model = load_model("b", tmp_path)
    model.knows_word("a")
    for context in range(9):
        generate_many(model, "", Settings(context=context, top_p=1), range(40))
    taken, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert model.most_bytes / 2 < taken < model.most_bytes
