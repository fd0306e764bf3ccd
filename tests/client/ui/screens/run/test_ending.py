"""The end of a run."""

from tests.support.drawn import drawn_pack, enemy
from tests.support.screens import sit
from tests.support.towers import act
from walkup_protocol.actions import Wait
from walkup_protocol.messages import Resume, Snapshot, Start


async def test_a_death_leads_to_the_recap_and_on_to_a_new_run(desk):
    ui = await desk(drawn_pack("@g", g=enemy("bruiser")))
    await ui.press(*"." * 12)
    assert ui.screen == "Play"
    await ui.press("enter")
    assert "Killed by a bruiser on floor 1" in ui.text
    assert ui.text.count("up close") == 3
    await ui.press("enter", "enter")
    assert (ui.screen, ui.view.turn) == ("Play", 0)


async def test_the_same_tower_again_is_the_same_from_a_fresh_page(hosted):
    await hosted.open(drawn_pack("@g", g=enemy("bruiser")))
    ada = await hosted.visit("ada")
    await ada.ask(Start(difficulty="hard", seed="x"), Snapshot)
    while not ada.mirror.summary:
        await act(ada, Wait())
    ui = await sit(hosted, "ada")
    ui.remote.send(Resume(ada.mirror.run))
    await ui.settle()
    await ui.press("enter", "r", "enter")
    assert hosted.db.execute("SELECT difficulty, seed FROM run").fetchall() == [("hard", "x")] * 2
