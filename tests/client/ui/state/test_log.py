"""The log of messages."""

from tests.support.drawn import drawn_pack, enemy
from walkup_client.ui.state.log import Log
from walkup_client.words import load_words
from walkup_protocol.events import Heard, Note
from walkup_protocol.messages import Frame
from walkup_server.game.model.outcomes import Refusal
from walkup_shared.language.templates import Words


async def test_a_noise_is_marked_on_the_map_and_told(desk):
    ui = await desk(drawn_pack("@#g.\n....", g=enemy("dog", "e", "patrol")))
    ui.app.run.follow(Frame(seq=0, checksum=0, events=(Heard("gunfire", (4, 1)),)))
    assert "♪" in ui.text
    assert "You hear gunfire to the east" in ui.text


async def test_a_hint_is_not_shown_again_in_a_later_run(desk):
    ui = await desk(drawn_pack("@g", g=enemy("bruiser")))
    assert "Slow, padded" in ui.text
    await ui.press(*"." * 14, "enter", "enter", "enter")
    assert (ui.view.turn, "Slow, padded" in ui.text) == (0, False)
    await ui.press("esc")
    await ui.choose("Save and go")
    await ui.choose("Enemies and items met")
    assert "Enemies: 1 of" in ui.text


async def test_the_log_shows_the_last_five_messages_with_repeats_folded(desk):
    ui = await desk()
    await ui.press("j", "j", "j", "r", "w", "g", ">")
    log = ui.text.split("\n")[18:23]
    assert log[0].strip() == "Something is in the way. x3"
    assert "No stairs" in log[4]
    await ui.press("M")
    assert "The doors are chained" in ui.text


def test_every_refusal_has_words():
    unreachable_alone = {Refusal.RUN_OVER}
    missing = {code for code in Refusal if f"refusal.{code}" not in load_words()}
    assert missing == unreachable_alone


def test_a_name_that_begins_a_message_keeps_its_own_case():
    words = {"note.joined": "{who.the} joins.", "seat.1.the": "bob", "seat.1.name": "bob"}
    log = Log(Words(words | {"kind.dog.the": "the dog"}))
    log.note(Note("joined", {"who": who}) for who in ("seat.1", "kind.dog"))
    assert [one.text for one in log.messages] == ["bob joins.", "The dog joins."]
