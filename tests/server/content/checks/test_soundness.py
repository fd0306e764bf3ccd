"""Packs that could not be played, or would never end."""

import pytest

from tests.support.drawn import table
from tests.support.packs import faults
from walkup_server.game.clock import run_clock
from walkup_server.game.creatures.effects import add_effect
from walkup_server.game.perception.witness import SeatReport


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("[enemy.rat]\nhealth = 5", "is also set in"),
        ("[enemy.Dog]\nhealth = 5\n[enemy.dog]\nhealth = 6", "is set twice"),
        ('[effect.braced]\nthen = { effect = "stunned", turns = 3 }', "leads back to itself"),
        ('[enemy.auditor_cornered]\nbecomes = "auditor"', "leads back to itself"),
        ("[zone.atrium.fittings]\nvents = 1000000000", "from 0 to 100"),
        ("[terrain.marble]\ncost = 0", "from 10 to 1000"),
        ('[enemy.dog]\nglyph = "\\u001b"', "not one column wide"),
        ('[enemy.dog]\nglyph = "犬"', "not one column wide"),
        ('[zone.basement.plan]\ndrawing = "####\\n#@.\\n####"', "has no wall beside it"),
        ("enemy = 3", "also set in"),
        ("[zone.loby.enemies]\ndog = 1", "Or did you mean `lobby`?"),
        ("[zone.atrium.enemies]\nlokout = false", "Or did you mean `lookout`?"),
        ('map = "x.txt"', "`map` is not a key here"),
        ("a = " + "9" * 5000, "not valid TOML"),
        ('[enemy.dog]\ntactics = ["build"]', "`enemy.dog.deploys` is needed"),
        ('[enemy.dog]\ntactics = ["strafe"]\ndeploys = "dog"', "`enemy.dog.deploys` names 'dog'"),
        ('[enemy.dog]\ntactics = ["bite"]', "strike"),
        ('[enemy.auditor_cornered]\ntactics = ["surrender"]', "may never fall"),
        ('[mode.express]\ndefeat = "auditor"', "may never fall"),
        ('[rules]\ncaptive = ""', "`rules.captive` is needed"),
        ('[rules]\nplayer = ""', "`rules.player` is needed"),
        ('[terrain.marble]\nbackground = "red"', "such as #203040"),
        ('[difficulty."x\\u001b[7m"]', "holds a control character"),
        ("a = " + "[" * 3000, "not valid TOML"),
    ],
)
def test_what_is_ambiguous_endless_or_unsafe_is_refused(tmp_path, text, told):
    assert told in faults(tmp_path, extra=text)


def test_numbers_that_never_give_a_player_a_move_fail_the_run_and_do_not_hang(monkeypatch):
    monkeypatch.setattr("walkup_server.game.clock._MOST_STEPS", 500)
    run = table("@..")
    add_effect(run.scene, run.me, "stunned", 2000)
    run.me.energy.stored = 0
    with pytest.raises(RuntimeError, match="never give a player a move"):
        run_clock(run.scene, [SeatReport()])
