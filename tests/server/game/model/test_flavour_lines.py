from msgspec.structs import replace

from tests.support.drawn import drawn_pack
from walkup_server.game.model.facts import subject_at
from walkup_server.game.model.flavour_lines import deal_line
from walkup_server.game.model.scene import scene_of
from walkup_server.view.match import Match


def dealt(pack):
    run = Match.begin(pack, "1", "express", "normal").run
    scene = scene_of(pack, run, run.seats[0])
    groups = ("hostage", "memo", "tenant", "chatter") * 5
    return [deal_line(scene, subject_at(0), group) for group in groups], run.digest()


def test_the_wording_of_a_line_changes_neither_what_is_dealt_nor_the_run():
    pack = drawn_pack("@")
    reworded = replace(pack, words=pack.words | {"en": dict.fromkeys(pack.words["en"], "Hello.")})
    lines, digest = dealt(pack)
    assert all(lines)
    assert dealt(reworded) == (lines, digest)
