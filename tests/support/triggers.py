"""Drawn maps with triggers and modifiers that are made up for a test."""

import msgspec
from msgspec.structs import replace

from tests.support.drawn import Table, drawn_pack
from walkup_protocol.actions import Stop
from walkup_server.content.schema.creatures import Perk
from walkup_server.content.schema.floors import Mark
from walkup_server.view.match import Match


def given(drawing, perk=None, **others):
    """A run whose player has a `perk`. Other tables are added to the enemy or item so named."""
    marks = {name: one for name, one in others.items() if isinstance(one, Mark)}
    pack = drawn_pack(drawing, **marks)
    tables = {"enemy": dict(pack.enemy), "item": dict(pack.item)}
    for table in tables.values():
        for name in table.keys() & others.keys() - marks.keys():
            added = msgspec.convert(others[name], Perk)
            table[name] = replace(table[name], triggers=added.triggers, modifiers=added.modifiers)
    pack = replace(pack, perk={"made_up": msgspec.convert(perk or {}, Perk)}, **tables)
    run = Table(Match.begin(pack, "1", "express", "normal"))
    run.me.body.perks.append("made_up")
    run.do(Stop())
    return run
