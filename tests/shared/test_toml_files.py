"""TOML files as people save them."""

import pytest

from walkup_shared.errors import UserError
from walkup_shared.toml_files import read_table


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("b =\xa02", "no-break space"),
        ("b\xa0= 2", "no-break space"),
        ("\xa0\xa0b = 2", "no-break space"),
        ("b = two", "straight quotes"),
        ("b =", "straight quotes"),
    ],
)
def test_a_no_break_space_is_blamed_only_where_it_is_the_cause(tmp_path, line, cure):
    (path := tmp_path / "pasted.toml").write_text(f'a = "in\xa0text"\n{line}\n', "utf-8")
    with pytest.raises(UserError, match=f"(?s)line 2.*{cure}"):
        read_table(path)
