"""Floors that are drawn by hand."""

from msgspec.structs import replace

from walkup_server.content.schema.floors import Authored, Mark
from walkup_server.content.schema.pack import Pack
from walkup_server.engine.dice import Dice
from walkup_server.engine.stamp import Stamp
from walkup_server.game.generation.draft import Draft
from walkup_server.game.model.floor import Site
from walkup_shared.geometry.grid import DIRECTIONS


def draw(pack: Pack, plan: Authored, dice: Dice) -> Draft:
    varies = len(plan.drawings) > 1
    stamp = Stamp.drawn(dice.pick(plan.drawings) if varies else plan.drawings[0])
    legend = {".": Mark()} | pack.legend | plan.legend
    if varies and not plan.lessons and dice.percent(50):
        stamp, legend = stamp.mirrored(), {key: _mirrored(one) for key, one in legend.items()}
    draft = Draft(pack, dice, stamp.width, stamp.height)
    for at, character in stamp.pressed(draft.shell.x, draft.shell.y):
        draft.lay([at], plan.floor)
        draft.press(at, legend[character])
    for name, (x, y, width, height) in plan.lessons.items():
        draft.sites.append(
            Site((draft.shell.x + x, draft.shell.y + y, width, height), "lesson", name)
        )
    draft.room_count = plan.rooms
    return draft


def _mirrored(mark: Mark) -> Mark:
    return replace(mark, facing=DIRECTIONS[-DIRECTIONS.index(mark.facing)])
