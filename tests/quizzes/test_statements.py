import tomllib

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from quizzes.gift.statements import statements, with_keys
from quizzes.shipped import SHIPPED

TEXTS = st.lists(st.sampled_from([*"\"'\\[]{}#=\n a", '"""', "\ntitle = 1\n"])).map("".join)
TABLES = st.dictionaries(TEXTS, TEXTS | st.lists(TEXTS) | st.dictionaries(TEXTS, TEXTS))


@given(TABLES, st.booleans())
def test_setting_a_key_changes_no_other(table, multiline):
    text = tomli_w.dumps({"title": {"fr": "Un"}} | table, multiline_strings=multiline)
    assert tomllib.loads(with_keys(text, {"title": "B"})) == tomllib.loads(text) | {"title": "B"}


@pytest.mark.parametrize("name", ["lesson", "bonus", "tour"])
def test_statements_join_back_into_the_file(name):
    text = (SHIPPED / "09" / f"{name}.toml").read_text("utf-8")
    found = list(statements(text))
    assert "".join(map(str, found)) == text
    assert {it.key for it in found} == {*tomllib.loads(text), None}
