from hypothesis import strategies as st

from engine import Settings


def hundredths(low, high):
    return st.integers(low * 100, high * 100).map(lambda number: number / 100)


def or_off(values, off=0):
    return st.one_of(st.just(off), values)


prompts = st.one_of(
    st.sampled_from(["", "Phileas Fogg ", "Passepar", "語"]), st.text("aeirst .", max_size=8)
)
settings = st.builds(
    Settings,
    temperature=hundredths(0, 2),
    top_k=or_off(st.integers(0, 12)),
    top_p=or_off(hundredths(0, 1), 1),
    min_p=or_off(hundredths(0, 1)),
    frequency_penalty=or_off(hundredths(-2, 2)),
    presence_penalty=or_off(hundredths(-2, 2)),
    seed=st.integers(0, 2**53 - 1),
    max_tokens=st.integers(1, 60),
    stop=st.lists(st.sampled_from([".", ",", "de ", "e", "es", "é"]), max_size=3).map(tuple),
    context=st.integers(0, 5),
)
