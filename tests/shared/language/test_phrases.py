"""What a player is told outside the interface comes from a language file too."""

import ast
import pickle
import re
from pathlib import Path

import pytest

from tests.support.terminal import walkup
from walkup_client.link.errors import TowerError
from walkup_protocol.messages import Error
from walkup_shared.errors import UserError
from walkup_shared.language.phrases import Phrase, templates, worded
from walkup_shared.language.templates import BLANK

ROOT = Path(__file__).parents[3]
FOR_PLAYERS = [
    "client/walkup_client/link/*.py",
    "client/walkup_client/ui/**/*.py",
    "protocol/walkup_protocol/*.py",
    "server/walkup_server/store/*.py",
    "server/walkup_server/host/saving/*.py",
    "shared/**/*.py",
    "walkup/files/*.py",
    "walkup/fronts/terminal.py",
    *(f"walkup/commands/{name}.py" for name in ("play", "play_in_browser", "join")),
    *(f"walkup/commands/{name}.py" for name in ("replay", "scores")),
]


def calls(*patterns):
    assert [pattern for pattern in patterns if not any(ROOT.glob(pattern))] == []
    for path in sorted({one for pattern in patterns for one in ROOT.glob(pattern)}):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.args:
                yield f"{path.name}:{node.lineno}", node.func.id, node


def blanks(template):
    return {blank[2] for blank in BLANK.finditer(template)}


def test_spanish_has_every_phrase_with_the_same_blanks():
    english, spanish = (
        {key: blanks(text) for key, text in templates(one).items()} for one in ("en", "es")
    )
    assert spanish == english


def test_every_phrase_exists_and_is_given_what_it_needs():
    found = [
        (where, call.args[0].value, {one.arg for one in call.keywords})
        for where, name, call in calls("walkup/**/*.py", "*/walkup_*/**/*.py")
        if name == "Phrase" and isinstance(call.args[0], ast.Constant)
    ]
    assert len(found) > 100
    assert [where for where, key, given in found if blanks(templates("en")[key]) != given] == []


def test_no_failure_that_a_player_can_meet_has_its_words_in_the_code():
    assert [
        where
        for where, name, call in calls(*FOR_PLAYERS)
        if re.fullmatch("(User|Usage|Link|Recording|Damaged|Unreachable|FolderInUse)Error", name)
        and isinstance(call.args[0], ast.Constant | ast.JoinedStr)
    ] == []


def test_no_refusal_has_its_words_in_the_code():
    assert [
        where
        for where, name, call in calls("walkup/**/*.py", "*/walkup_*/**/*.py")
        if name == "Denied" and isinstance(call.args[1], ast.Constant | ast.JoinedStr)
    ] == []


def test_a_phrase_inside_another_follows_its_language_even_from_another_process():
    inner = UserError(Phrase("recording.short"))
    error = pickle.loads(pickle.dumps(UserError(Phrase("recording.unplayable", reason=inner))))
    assert worded(error, "es").endswith("la grabación: el archivo está incompleto.")
    assert worded(error, "fr") == "The recording cannot be played: the file is cut short."


def test_a_ban_is_in_the_players_language_with_the_hosts_own_reason():
    error = TowerError(Error("banned", "You are banned here. Reason: spam", True, reason="spam"))
    assert worded(error, "es") == "Tienes prohibida la entrada. spam"
    assert worded(error, "en") == "You are banned here. Reason: spam"


@pytest.mark.parametrize(
    ("arguments", "locale", "told"),
    [
        (["play", "--language", "ES", "--mode", "x"], "C", "No existe el modo 'x'. Elige entre"),
        (["replay", "last"], "es_MX.UTF-8", "ninguna partida"),
        (["join", "a b"], "es_ES.UTF-8", "no es la dirección de una torre"),
        (["join", "a b", "--language", "en"], "es_ES.UTF-8", "is not a tower's address"),
    ],
)
def test_the_command_line_fails_in_the_players_language(arguments, locale, told, monkeypatch):
    monkeypatch.setenv("LC_ALL", locale)
    monkeypatch.setenv("PYTHONUTF8", "1")
    assert told in walkup(*arguments).stderr


def test_a_fault_in_the_settings_and_a_runs_report_are_in_spanish(terminal, home):
    home.mkdir()
    (home / "settings.toml").write_text('language = "es"\nlanguag = 1')
    game = terminal("play", size=(120, 30)).until("Querías")
    game.send("\r").until(lambda text: "Querías" not in text).get_shot(until="HAS MUERTO")
    (report,) = (home / "local" / "reports").iterdir()
    assert "planta 1" in report.read_text()
