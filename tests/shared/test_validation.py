"""Tables as people write them, fitted to a type."""

from typing import Annotated, Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Meta, Struct

from walkup_shared.validation import validate


class Cave(Struct, tag="cave", tag_field="sort"):
    depth: Annotated[int, Meta(ge=1, le=9)]


class Hall(Struct, tag="hall", tag_field="sort"):
    light: Literal["dim", "very_bright"] = "dim"


class Plan(Struct):
    rooms: Annotated[tuple[Cave | Hall, ...], Meta(min_length=1)]
    first_name: str = ""
    legend: dict[str, bool] = {}


HALL = {"sort": "hall"}


def fitted(table, **options):
    faults = []
    return validate(Plan, table, faults, **options), faults


def test_keys_names_and_values_may_be_written_loosely():
    rooms = [{"sort": "Cave", "Depth": " 3 "}, HALL | {"light": "Very Bright"}]
    table = {"Rooms": rooms, "first-name": 7, "legend": {"G": "TRUE", "Big Door": False}}
    plan = Plan((Cave(3), Hall("very_bright")), "7", {"G": True, "big_door": False})
    assert fitted(table) == (plan, [])


def test_one_entry_needs_no_list():
    assert fitted({"rooms": HALL}) == (Plan((Hall(),)), [])


def test_a_number_is_not_text_where_that_is_asked():
    plan, faults = fitted({"rooms": HALL, "first_name": 7}, numbers_as_text=False)
    assert (plan.first_name, [fault.where for fault in faults]) == ("", [("first_name",)])


def test_every_fault_is_named_and_the_rest_is_kept():
    rooms = [{"sort": "cave"}, {"sort": "cave", "depth": 10}, {"sort": "hal"}, HALL]
    plan, faults = fitted({"rooms": rooms, "legnd": {}, "first_name": "a", "First Name": "b"})
    assert plan == Plan((Hall(),), "a")
    assert [str(fault) for fault in faults] == [
        "`First Name` is set twice. Remove one of the two.",
        "`rooms.1.depth` is missing. Add it.",
        "`rooms.2.depth` cannot be 10. Give it a whole number from 1 to 9.",
        '`rooms.3.sort` cannot be "hal". Did you mean `hall`?',
        "`legnd` is not a key here. Did you mean `legend`?",
    ]


@pytest.mark.parametrize(("value", "shown"), [("sí", '"sí"'), ("a\u202e", '"a\\u202e"')])
def test_a_value_is_quoted_as_it_was_typed_unless_it_would_not_show(value, shown):
    _, (fault,) = fitted({"rooms": HALL, "legend": {"a": value}})
    assert fault.cause == f"cannot be {shown}"


def test_a_fault_can_be_told_in_spanish():
    _, (fault,) = fitted({"rooms": {"sort": "cave", "depth": 0}})
    told = "`rooms.1.depth` no puede ser 0. Dale un número entero de 1 a 9."
    assert fault.in_language("es") == told


@pytest.mark.parametrize("table", [{}, {"rooms": []}, {"rooms": [3]}, "text"])
def test_without_a_part_that_it_needs_there_is_no_value_and_one_fault(table):
    plan, faults = fitted(table)
    assert (plan, len(faults)) == (None, 1)


WORDS = st.sampled_from(["rooms", "Rooms", "sort", "cave", "hall", "depth", "legend", "3", ""])
ANYTHING = st.recursive(
    WORDS
    | st.none()
    | st.booleans()
    | st.integers(-1, 10)
    | st.floats()
    | st.builds(dict, sort=WORDS),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=8,
)


@given(st.fixed_dictionaries({"rooms": ANYTHING}, optional={"legend": ANYTHING}))
def test_any_table_gives_a_value_or_a_fault(table):
    plan, faults = fitted(table)
    assert isinstance(plan, Plan) or faults
