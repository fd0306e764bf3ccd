"""Blocks of text, laid out in rows."""

import random

import pytest
from wcwidth import wcswidth

from walkup_client.displays.cells.blocks import rows_of
from walkup_client.displays.cells.palette import TONES
from walkup_client.ui.descriptions.blocks import Column, Paragraph, Table, Terms
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_client.ui.descriptions.text import Text

WORDS = ["a", "desk", "north-east", "塔の猫", "Zoe\u0308", "x" * 30, "85%"]


def texts(block, width):
    return ["".join(span.text for span in row) for row in rows_of([block], width, DisplayStyle())]


@pytest.mark.parametrize("seed", range(20))
def test_wrapping_keeps_every_letter_in_its_own_tone(seed):
    chance = random.Random(seed)
    line = tuple(
        Text(
            " ".join(chance.choices(WORDS, k=chance.randint(1, 9))) + "  ", chance.choice([*TONES])
        )
        for _ in range(4)
    )
    width = chance.randint(8, 60)
    rows = rows_of([Paragraph((line,))], width, DisplayStyle())
    drawn = [(one, span.colour) for row in rows for span in row for one in span.text if one != " "]
    assert drawn == [(one, TONES[text.tone]) for text in line for one in text.text if one != " "]
    assert max(map(wcswidth, texts(Paragraph((line,)), width))) <= width


def test_a_table_cuts_its_longest_text_and_never_a_number():
    columns = Column("Who"), Column("Turn", numeric=True), Column("Idle", optional=True)
    table = Table(
        columns, ((Text("猫" * 20), Text("123456"), Text("3s")), (Text("ada"), Text("7"), Text("")))
    )
    assert texts(table, 14) == ["Who       Turn", "猫猫猫… 123456", "ada          7"]


def test_a_meaning_goes_under_its_term_where_there_is_no_room_beside_it():
    terms = Terms((((Text("Low furniture"),), (Text("blocks steps, not sight"),)),))
    assert texts(terms, 32) == ["Low furniture  blocks steps, not", "               sight"]
    assert texts(terms, 26) == ["Low furniture", "  blocks steps, not sight"]
