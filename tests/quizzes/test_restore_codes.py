import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizzes.restore_codes import CodeError, read_code, write_code

KEY = b"a key for the tests"
CODE = write_code(KEY, "10AB01", {9})


def fault(typed, key=KEY):
    with pytest.raises(CodeError) as caught:
        read_code(key, typed)
    return caught.value.fault


@given(
    st.sets(st.integers(0, 199)),
    st.text("0123456789ABCDEFGHJKMNPQRSTVWXYZ", min_size=6, max_size=6),
)
def test_a_code_carries_its_lessons(slots, handle):
    code = write_code(KEY, handle, slots)
    assert read_code(KEY, code) == (handle, slots)
    assert code.startswith("MINILAB-0-") == (not slots)


@pytest.mark.parametrize(
    "typed",
    [
        CODE.lower(),
        f"{CODE} merci",
        f"Mon code : ```{CODE}```\n",
        " ".join(CODE),
        CODE.replace("-", ""),
        CODE.replace("-", "—"),
        CODE.replace("-", "\u2011"),
        CODE.replace("0", "O").replace("1", "l"),
        CODE.replace("1", "I"),
        f"{CODE[:-4]}-{CODE[-4:]}",
    ],
)
def test_copying_by_hand_is_forgiven(typed):
    assert read_code(KEY, typed) == ("10AB01", {9})


def test_any_one_slip_or_another_key_fails_the_proof():
    for place in range(len("MINILAB-"), len(CODE)):
        if CODE[place] != "-":
            slip = "7" if CODE[place] != "7" else "8"
            assert fault(CODE[:place] + slip + CODE[place + 1 :]) == "proof"
            assert fault(CODE[:place] + CODE[place + 1 :]) == "proof"
    assert fault(CODE, b"another bot's key") == "proof"


@pytest.mark.parametrize(
    "typed", ["MINILAB-0-1C", "minilab 0 1c", "MINILAB01C", "MINILAB-1FF3A-K7"]
)
def test_the_sites_codes_are_recognised(typed):
    assert fault(typed) == "site"


@given(st.one_of(st.text(), st.text("MINLAB-0U1 é", max_size=40).map("MINILAB-".__add__)))
def test_anything_else_is_refused_cleanly(typed):
    assert fault(typed) in ("shape", "site", "proof")
