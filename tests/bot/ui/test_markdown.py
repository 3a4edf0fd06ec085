from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.ui import markdown as md

PARSER = MarkdownIt("commonmark").enable("strikethrough")
hostile = (
    st.lists(
        st.sampled_from(
            [*"`*_~|\\<>[]()#-+:&@ a1.", "```", "<@1>", "@everyone", "&lt;", "https://a.fr"]
        ),
        min_size=1,
        max_size=12,
    )
    .map("".join)
    .filter(str.strip)
)


def parsed(markdown):
    """The kinds of element that Markdown finds, and the text that it shows."""
    tokens = [part for token in PARSER.parse(markdown) for part in token.children or [token]]
    kinds = {token.type.split("_")[0] for token in tokens} - {"paragraph", "text"}
    return kinds, "".join(token.content for token in tokens).replace("\u200b", "").strip()


@given(hostile)
def test_text_stays_text(text):
    assert parsed(md.quote(md.escaped(text))) == ({"blockquote"}, text.strip())
    assert parsed(md.quote(md.styled(text, "*") + "x"))[0] == {"blockquote", "em"}
    assert parsed(md.code(text)) == ({"code"}, text.strip())
    assert parsed(md.block(text)) == ({"fence"}, text.strip())
    assert "@everyone" not in md.escaped(text)
    assert md.block(text).count("```") == 2
