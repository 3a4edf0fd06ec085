from collections import Counter
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus import storage, verne
from corpus.counts import count_text
from corpus.text import TextError, clean, clean_gutenberg, decode


def contents(counts):
    levels = [[array.tolist() for array in level] for level in counts.levels]
    return counts.alphabet, levels, counts.word_frequencies, counts.text_sha256


@given(st.text("ab é語😀", min_size=1, max_size=60), st.text("ab é語😀z", max_size=4))
def test_followers_match_a_naive_count(text, context):
    size = len(context)
    expected = Counter(
        text[i + size] for i in range(len(text) - size) if text[i : i + size] == context
    )
    counts = count_text(text, 4)
    tokens, seen = counts.followers(context) or ([], [])
    assert {counts.alphabet[t]: n for t, n in zip(tokens, seen, strict=True)} == expected


@given(st.text("aB Σ語", min_size=1, max_size=60), st.integers(1, 20))
def test_counting_in_parts_changes_nothing(text, at_once):
    steps = []
    with patch("corpus.counts._AT_ONCE", at_once):
        in_parts = count_text(text, 4, lambda: steps.append(1))
    assert contents(in_parts) == contents(count_text(text, 4))
    assert in_parts.word_frequencies == Counter(text.lower().split())
    assert len(steps) == 5


def test_the_shipped_statistics_are_the_excerpts(verne):
    assert (verne.counts.characters, len(verne.counts.alphabet)) == (155_064, 96)
    assert verne.counts.max_context == 5
    assert verne.counts.text_sha256.startswith("7b57c4885719dc9f")


def test_the_shipped_file_equals_the_rebuilt_one(public_data):
    rebuilt = verne.count_excerpt((public_data / "800-8.txt").read_bytes())
    assert contents(rebuilt) == contents(storage.load_counts(storage.SHIPPED / "verne.npz"))


def test_another_edition_is_refused():
    with pytest.raises(TextError, match="800-8"):
        verne.excerpt(b"I\n\nUn autre texte.\n\nXVI\n")


def test_counts_survive_saving(tmp_path):
    counts = count_text("L'été, l'été 語 encore.", 8)
    storage.save_counts(counts, tmp_path / "a.npz")
    assert contents(storage.load_counts(tmp_path / "a.npz")) == contents(counts)


def test_damaged_and_newer_files_are_named(tmp_path):
    (tmp_path / "bad.npz").write_bytes(b"nonsense")
    with pytest.raises(TextError, match="damaged"):
        storage.load_counts(tmp_path / "bad.npz")
    np.savez(tmp_path / "new.npz", format=storage.FORMAT + 1)
    with pytest.raises(TextError, match="newer"):
        storage.load_counts(tmp_path / "new.npz")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("text", ["« L’œuf » à 3 €\nÉté\n", "é\n", "a=b\nc=d\n"])
def test_files_read_alike_however_they_were_saved(text, encoding, line_end):
    assert decode(text.replace("\n", line_end).encode(encoding)) == text


def test_cleaning():
    text = " _Oui_--dit\n  l’e\u0301te\u0301\u00a0! "
    assert (clean(text), clean_gutenberg(text)) == ("_Oui_--dit l'été !", "Oui—dit l'été !")


def test_valid_utf_8_is_read_as_such_whatever_its_scripts():
    text = (
        "[[answers]]\n"
        'id = "min-p"\n'
        'title = "阀甲黎垛阀甲黎垛阀甲黎垛阀甲黎垛"\n'
        'text = "Il coupe les tokens trop loin derrière le favori."\n'
        'phrasings = ["c quoi min p", "à quoi sert min_p"]\n'
        'related = ["top-p"]\n'
        "\n"
        "[answers.demo]\n"
        'view = "temperature"\n'
        "settings = { min_p = 0.3 }\n"
        'follows = ["min_p"]\n'
        'caption = "Il reste {kept:token/tokens} sur {candidates}, '
        'et {favourite} a {favourite_after}."\n'
    )
    assert decode(text.encode()) == text
