"""Other games, through the real program."""

import json
import re
import shutil
from itertools import pairwise
from typing import get_args

import pytest

from tests.program.test_docs import page
from tests.support.terminal import QUICK, walkup
from walkup_server.content.checks.unworkable import ENEMY_TRAITS, PLAYER_TRAITS
from walkup_server.content.schema.base import Stat, Trait
from walkup_server.content.schema.creatures import Power, Tactic
from walkup_server.content.schema.items import GunTrait
from walkup_server.content.schema.triggers import Activity, Condition, Event, Reaction


def section(title):
    return page("docs/packs.md").split(f"## {title}")[1].split("\n## ")[0]


@pytest.fixture
def courier(tmp_path):
    """The pack that the manual builds: each block goes in the file last named before it."""
    folder = tmp_path / "my packs" / "courier"
    steps = section("A small pack")
    for prose, text in re.findall(r"(.*?)```\w+\n(.*?)```", steps, re.DOTALL)[:-1]:
        name = re.findall(r"`([\w/]+\.(?:toml|txt))`", prose)[-1]
        if name == "words/en.toml":
            assert "Under [kind.courier], add: name, about" in walkup("check", folder).stderr
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def test_the_manuals_pack_works_step_by_step(courier, terminal):
    commands = re.findall(r"^walkup (.*)", section("A small pack"), re.MULTILINE)
    check, drawn, bot = (walkup(*one.split(), cwd=courier.parent) for one in commands[:-1])
    in_the_tower = json.loads(walkup("check", "--json").stdout)["enemies"]
    assert f" {in_the_tower + 1} enemies" in check.stdout, check.stderr
    assert "Q courier" in drawn.stdout
    assert "won" in bot.stdout
    flags = [courier if one == "courier" else one for one in commands[-1].split()]
    terminal(*flags).until("Free the hostages")


def test_the_manuals_gun_perk_and_room_are_sound_and_can_be_tried(courier, terminal, home):
    for name, text in re.findall(r"`([\w/.]+)`:\n\n```toml\n(.*?)```", section("A gun"), re.DOTALL):
        (courier / name).write_text(text, "utf-8")
    checked = walkup("check", courier)
    assert (checked.stderr, "is sound" in checked.stdout) == ("", True)
    drawn, played = (
        [courier if before == "--pack" else word for before, word in pairwise(line.split())]
        for line in re.findall(r"^walkup .*", section("Trying"), re.MULTILINE)
    )
    legend = walkup(*drawn).stdout
    assert "stapler" in legend
    assert "Q courier" in legend
    game = terminal(*played).until("Floor 1/1").put_off_the_offer()
    game.send("i").until(lambda text: "stapler" in text.lower())
    assert not (home / "local").exists()


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        (r"^\| (`.*?) \|", get_args(Tactic)),
        (r"^\| an enemy's \|(.*)", ENEMY_TRAITS),
        (r"^\| a player's(.*)", PLAYER_TRAITS),
        (r"^\| anybody's(.*)", set(get_args(Trait)) - ENEMY_TRAITS - PLAYER_TRAITS),
        (r"^\| a gun's(.*)", get_args(GunTrait)),
        (r"^A perk's ability(.*)", get_args(Power)),
        (r"^The stats(.*)", get_args(Stat)),
    ],
)
def test_the_manual_lists_every_tactic_trait_ability_and_stat(lines, names):
    listed = "".join(re.findall(lines, section("Tactics"), re.MULTILINE))
    assert sorted(re.findall(r"`(\w+)`", listed)) == sorted(names)


def test_the_manuals_trigger_is_sound_and_it_lists_every_event_and_condition(courier):
    text = section("Triggers")
    (courier / "perks.toml").write_text(re.search(r"```toml\n(.*?)```", text, re.DOTALL)[1])
    (courier / "words/en.perks.toml").write_text('perk.second_wind = { name = "W", about = "W" }')
    checked = walkup("check", courier)
    assert (checked.stderr, "is sound" in checked.stdout) == ("", True)
    names = [*get_args(Event), *get_args(Activity), *get_args(Condition)]
    assert {*names, *Reaction.__struct_fields__} <= set(re.findall(r"`(\w+)`", text))


def test_a_warning_names_its_file_and_does_not_fail_the_check(courier):
    (courier / "perks.toml").write_text("perk.listen.stamina = 0")
    checked = walkup("check", courier, "--json")
    assert (checked.returncode, json.loads(checked.stdout)["perks"] > 0) == (0, True)
    assert re.search("Warning: .*`perk.listen` has an `ability` of no `stamina`", checked.stderr)


@pytest.mark.parametrize(
    ("name", "text", "told"),
    [
        ("words/fr.toml", 'kind.courrier.name = "coursier"', "Did you mean `kind.courier.name`"),
        ("words/fr.toml", 'hint.help = "aide {quoi}"', "has the blank {quoi}"),
        (
            "boss.toml",
            'mode.delivery.defeat = "dog"',
            "boss.toml: `mode.delivery.defeat` is on none",
        ),
    ],
)
def test_check_finds_a_stray_word_and_a_game_that_cannot_be_won(courier, name, text, told):
    (courier / name).write_text(text)
    assert told in walkup("check", courier).stderr


def test_a_save_outlives_an_edit_to_its_pack_and_then_the_pack(courier, terminal):
    flags = ("play", "--pack", courier, "--mode", "delivery")
    terminal(*flags).until("Depot").send(".").until("Turn 1").send("\x03").exit_status()
    (courier / "maps/depot.txt").write_text("####\n#@&#\n####")
    terminal(*flags).until("Turn 1").until("Courier").send("\x03").exit_status()
    shutil.rmtree(courier)
    assert "There is no pack or folder" in walkup(*flags).stderr
    terminal("play").until("its own copy of the pack 'courier'").send(".").until("Turn 2")


def test_a_host_chooses_the_packs_and_a_joiner_needs_none_and_reads_spanish(
    courier, serve, terminal
):
    server = serve(QUICK + 'packs = ["Tower", "my packs/courier"]')
    refused = walkup("bot", server.address, "--pack", "outbreak")
    assert "Choose from: tower, courier" in refused.stderr
    assert "won" in walkup("bot", server.address, "--pack", "courier", "--mode", "delivery").stdout
    tables = json.loads(walkup("scores", server.address, "--json").stdout)["tables"]
    assert [one["pack"] for one in tables] == ["courier"]
    flags = ("join", server.address, "--name", "Ana", "--new", "--pack", "courier")
    terminal(*flags, env={"LANG": "es_ES.UTF-8", "LC_CTYPE": "C.UTF-8"}).until("Planta 1")


@pytest.mark.parametrize(
    ("presses", "title", "story", "place"),
    [(1, "Outbreak", "appendix", "Floor 1/5"), (2, "Undercroft", "Nether Sallow", "Cave 1/5")],
)
def test_each_shipped_game_is_on_the_new_run_screen(terminal, presses, title, story, place):
    game = terminal().until("New run").send("\r").until("Walk up").send("\r").until("Game")
    game.send("jjj" + "l" * presses).until(f"◄ {title} ►").send("\r").until(story)
    game.send("\r").until(f"{place}|Esc later")
    if "Esc later" in game.text:
        game.put_off_the_offer()
    game.until(place)


@pytest.mark.sweep
@pytest.mark.parametrize("pack", ["undercroft", "outbreak"])
def test_bots_win_and_lose_each_shipped_game_alone_and_finish_it_together(pack):
    runs = [
        walkup("bot", "--pack", pack, "--json", *flags)
        for flags in (("--seed", "1..8"), ("--seed", "1", "--party", "2"))
    ]
    alone, together = (
        {json.loads(line)["outcome"] for line in one.stdout.splitlines()} for one in runs
    )
    assert alone == {"won", "died"}
    assert together in ({"won"}, {"died"})


def test_a_trial_does_not_promise_to_save(terminal):
    game = terminal("play", "--try", "dog").put_off_the_offer()
    game.send("~\x1b").until("End the trial")
    assert "Save" not in game.text
    assert "Your run is saved" not in game.send("Q").until("It is not saved").text
