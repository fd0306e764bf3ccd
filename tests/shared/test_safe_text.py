"""Text from strangers."""

from walkup_shared.safe_text import folded, one_line


def test_text_from_strangers_is_one_plain_line():
    assert one_line("a\x1b[31m\nb\u202e  c\x9b") == "a[31m b c"


def test_names_that_differ_in_case_or_form_fold_together():
    assert folded("ZOË") == folded("zoe\u0308") == folded("ｚoë")
