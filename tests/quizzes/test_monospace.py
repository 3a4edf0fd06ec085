from quizzes.monospace import monospace_table


def test_labels_go_left_and_figures_right():
    assert monospace_table([["e", "24%"], ["others", "7%"]]) == "e       24%\nothers   7%"


def test_columns_close_up_only_when_a_phone_needs_it():
    assert monospace_table([["a" * 17, "24%"]]) == "a" * 17 + "  24%"
    assert monospace_table([["a" * 18, "24%"]]) == "a" * 18 + " 24%"
