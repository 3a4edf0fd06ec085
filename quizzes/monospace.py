"""Laying out tables in a monospace font."""

PHONE_COLUMNS = 22  # what a code block shows on a phone without wrapping


def monospace_table(rows: list[list[str]]) -> str:
    """The lines of a table, for a code block: labels on the left, other cells on the right.

    Columns are two spaces apart, or one if the table would be too wide for a phone.
    """
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    gap = "  " if sum(widths) + 2 * (len(widths) - 1) <= PHONE_COLUMNS else " "
    return "\n".join(
        gap.join([label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
        for label, *cells in rows
    )
