"""The other built-in games show none of the tower's terms, in any language."""

import re
from typing import get_args

import pytest

from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_client.ui.state.wording import words_for
from walkup_client.words import load_words
from walkup_server.content.loader import built_in
from walkup_server.content.schema.creatures import Tactic
from walkup_server.view.catalogue import describe

STYLES = {
    "terminal": DisplayStyle(),
    "drawn": DisplayStyle(graphical=True),
    "touch": DisplayStyle(graphical=True, touch=True),
}
TOWER = {
    "en": r"towers?|auditor|gunm[ae]n|hostages?|captors?|heat|radio|takedowns?|squads?|lookouts?",
    "es": r"torres?|auditor|pistoleros?|reh[eé]n\w*|captor|azotea|radio(?! de)|derribos?|vigías?",
}
OFFICES_AND_GUNS = {
    "en": r"(?<!the )(?<!clear )floors?|floor's|stairs?|perks?|shots?|shoot\w*|guns?|reload\w*",
    "es": r"plantas?|pl(?=\.)|escaleras?|ventajas?|dispar\w+|tiros?|balas?|recargar|nivel(?= #)",
}
OF_THE_SERVER = ("audience.", "chat.", "error.", "host.", "link.", "page.slow", "sign_in.")
"""Here a tower is the server, whichever game it serves."""


def never_shown(pack):
    """How the keys begin of the words for rules that a game has no use for."""
    used = {tactic for one in pack.enemy.values() for tactic in one.tactics}
    traits = {trait for one in pack.enemy.values() for trait in one.traits}
    needs = {
        "lesson.": any(one.practice for one in pack.mode.values()),
        "side.countdown note.countdown note.execution": "threaten" in used,
        "note.they_surrendered": "surrender" in used,
        "note.lieutenant": "lieutenant" in traits,
        "squad. side.plan facts.leads facts.follows help.squads": "follow_plan" in used,
        "trait.relays": "relays" in traits,
        "trait.powered": "powered" in traits,
        "hint.fit use.fit note.you_fitted": any(one.attachment for one in pack.item.values()),
        "header.barred refusal.barred": pack.objective,
        "route.found": "service_stairs" in pack.terrain,
        "note.lieutenant_named": pack.lieutenant,
        "kind.roof_charges.": pack.finale,
        "note.heat_near": any(one.heat.rules for one in pack.mode.values()),
        "note.midnight note.hostage_taken": any(one.midnight.minutes for one in pack.mode.values()),
        "help.builds.earned note.perk_earned": any(one.earned_perks for one in pack.mode.values()),
        "overtime.": any(one.overtime for one in pack.mode.values()),
        "note.tracked": any(one.tracks for one in pack.event.values()),
        "refusal.may_hurt_hostage": any(one.hostage_health for one in pack.mode.values()),
        "kind.strafing.": "strafing" in pack.device,
    } | {f"note.they_{tactic}": tactic in used for tactic in get_args(Tactic)}
    return tuple(key for keys, is_met in needs.items() if not is_met for key in keys.split())


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("game", ["undercroft", "outbreak"])
@pytest.mark.parametrize("style", STYLES)
def test_no_word_that_a_game_can_show_is_the_towers(game, language, style):
    pack = built_in(game)
    terms = TOWER[language] + (f"|{OFFICES_AND_GUNS[language]}" if game == "undercroft" else "")
    skipped = ("drawn.", "touch.", *OF_THE_SERVER, *never_shown(pack))
    words = words_for(STYLES[style], load_words(language), describe(pack, language).words)
    assert {
        key: text
        for key, text in words.items()
        if not key.startswith(skipped)
        and re.search(rf"\b({terms})\b", re.sub(r"\{[^}]*\}", "#", text), re.IGNORECASE)
    } == {}
