"""Floors that are drawn by hand."""

from walkup_server.content.schema.floors import Authored, Mark
from walkup_server.content.schema.pack import Pack
from walkup_server.engine.dice import Dice
from walkup_server.engine.stamp import Stamp
from walkup_server.game.generation.draft import Draft
from walkup_server.game.model.floor import Site


def draw(pack: Pack, plan: Authored, dice: Dice) -> Draft:
    stamp = Stamp.drawn(plan.drawing)
    draft = Draft(pack, dice, stamp.width, stamp.height)
    legend = {".": Mark()} | pack.legend | plan.legend
    for at, character in stamp.pressed(draft.shell.x, draft.shell.y):
        draft.lay([at], plan.floor)
        draft.press(at, legend[character])
    for name, (x, y, width, height) in plan.lessons.items():
        draft.sites.append(
            Site((draft.shell.x + x, draft.shell.y + y, width, height), "lesson", name)
        )
    draft.room_count = plan.rooms
    return draft
