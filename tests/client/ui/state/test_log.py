"""The log of messages."""

from tests.support.drawn import drawn_pack, enemy
from walkup_client.ui.state.log import Log
from walkup_client.words import load_words
from walkup_protocol.events import Heard, Note
from walkup_protocol.messages import Frame
from walkup_server.content.loader import built_in
from walkup_server.game.model.outcomes import Refusal
from walkup_server.view.catalogue import describe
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


def _log_of(notes, *, recalled=False):
    log = Log(Words(load_words() | describe(built_in()).words))
    (log.recall if recalled else log.note)(notes)
    return [one.text for one in log.messages]


def _fired(*perks):
    return [Note("you_triggered", {"what": f"perk.{one}"}) for one in perks]


def test_the_triggers_of_one_action_share_a_line():
    other = Note("you_shut_out")
    lines = _log_of([*_fired("momentum"), other, *_fired("ricochet", "momentum")])
    assert lines == ["Momentum x2, Ricochet!", *_log_of([other])]


def test_a_long_chain_of_triggers_is_cut_short():
    perks = "momentum", "ricochet", "sparks", "angles", "marathon"
    assert _log_of(_fired(*perks)) == ["Momentum, Ricochet, Sparks, +2!"]


def test_somebody_elses_triggers_have_a_line_of_their_own():
    theirs = [Note("they_triggered", {"who": "kind.dog", "what": "perk.sparks"})] * 2
    assert _log_of([*theirs, *_fired("momentum")]) == ["The dog: Sparks x2!", "Momentum!"]


def test_a_recalled_history_is_not_taken_for_one_action():
    notes = [*_fired("momentum"), Note("you_shut_out"), *_fired("ricochet")]
    assert _log_of(notes, recalled=True)[::2] == ["Momentum!", "Ricochet!"]
