from hypothesis import given
from hypothesis import strategies as st

from corpus.text import decode
from quizzes.faq.saved import TypedAnswer, file_text, typed_in, version_of

PIECES = ['"""', "'''", "\\", "\r\n", "\n", "\t", "\0", "\u2028", "\ud83e", "é", "🦆", " ", "a"]
typing = st.lists(
    st.sampled_from([*PIECES, "\u200b", "a://b", "<@1>", "top_p", "# ", "[[answers]]"])
).map("".join)


@given(typing, typing, typing)
def test_whatever_is_typed_comes_back_from_the_file(title, text, phrasings):
    typed = TypedAnswer(title, text, phrasings).tidied()
    read = decode(file_text("a", typed).encode())
    assert version_of(read) and typed_in(read) == typed


def test_only_a_change_of_content_is_an_edit():
    text = file_text("a", TypedAnswer("Où ?", "Ici.\nOu là."))
    resaved = decode((text + "\n").replace("\n", "\r\n").encode("utf-8-sig"))
    assert version_of(resaved) == version_of(text) is not None
    for edited in (text + "# note", "# note\n" + text, text.replace("Ici.", "Ici.\n")):
        assert version_of(edited) is None
