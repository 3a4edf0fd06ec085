import importlib
import pkgutil
from string import Formatter

import pytest

import bot
from quizzes.wording import Text, number, percent


def texts_in(value):
    if isinstance(value, Text):
        yield value
    elif isinstance(value, dict | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from texts_in(inner)


def test_both_languages_of_a_message_take_the_same_values():
    names = [module.name for module in pkgutil.walk_packages(bot.__path__, "bot.")]
    modules = [importlib.import_module(name) for name in names if not name.endswith("__main__")]
    texts = [
        text
        for module in modules
        for text in texts_in({k: v for k, v in vars(module).items() if k.isupper()})
    ]
    assert len(texts) > 100
    for text in texts:
        fr, en = ({part[1] for part in Formatter().parse(it)} - {None} for it in (text.fr, text.en))
        assert fr == en, text


@pytest.mark.parametrize(
    ("share", "written"),
    [
        (0, "0 %"),
        (1e-6, "< 0,1 %"),
        (0.004, "0,4 %"),
        (0.125, "13 %"),
        (0.997, "99,7 %"),
        (0.99999, "> 99,9 %"),
        (1, "100 %"),
    ],
)
def test_percentages(share, written):
    assert percent(share, "fr").replace("\u00a0", " ") == written


def test_numbers_follow_the_language():
    assert (number(-1234.5, "fr"), number(-1234.5, "en")) == ("−1\u00a0234,5", "−1,234.5")


def test_french_spacing_spares_code_and_values():
    text = Text("Oui : `a : b` {value} {n:mot/mots} !", "{n:word/words}")
    assert text.render("fr", value="c : d", n=0) == "Oui\u00a0: `a : b` c : d 0\u00a0mot\u00a0!"
    assert text.render("en", n=0) == "0\u00a0words"
