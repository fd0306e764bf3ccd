"""The numbers in the words for the tower's rules, favours and prizes are those of its data."""

import re

import pytest

from walkup_server.content.loader import built_in
from walkup_server.game.progress.floor_events import _LURED

PACK = built_in()
RULE, FAVOUR, PRIZE = PACK.tower_rule, PACK.favour, PACK.prize
SPELT = {
    "en": "one two three four five six seven eight nine ten eleven twelve",
    "es": "uno dos tres cuatro cinco seis siete ocho nueve diez once doce",
}
FAR = 5
"""The tiles from which a trigger's `far` holds."""


def event(rule):
    return PACK.event[RULE[rule].event]


def effect(rule):
    return PACK.effect[RULE[rule].enemy_effect or RULE[rule].player_effect]


def added(rule):
    return sum(RULE[rule].adds.values())


def first(favour):
    return FAVOUR[favour].then[0]


# Each in the order of its sentence. Whatever is not listed quotes no number.
QUOTED = {
    "tower_rule.paired_patrols": lambda: [added("paired_patrols")],
    "tower_rule.radio_checks": lambda: [event("radio_checks").every],
    "tower_rule.manhunt": lambda: [event("manhunt").every, event("manhunt").tracks],
    "tower_rule.reinforcements": lambda: [added("reinforcements")],
    "tower_rule.cameras": lambda: [added("cameras")],
    "tower_rule.vests": lambda: [effect("vests").stats["armour"]],
    "tower_rule.bloodhounds": lambda: [added("bloodhounds")],
    "tower_rule.danger_money": lambda: [effect("danger_money").triggers[0].then[0].benefit.turns],
    "tower_rule.sweep": lambda: [event("sweep").after[1]],
    "tower_rule.high_wind": lambda: [FAR, -effect("high_wind").modifiers[0].aim],
    "tower_rule.fire_drill": lambda: [event("fire_drill").every, _LURED],
    "tower_rule.short_notice": lambda: [RULE["short_notice"].minutes],
    "tower_rule.thin_air": lambda: [-effect("thin_air").stats["stamina"]],
    "prize.explosives": lambda: [len(PRIZE["explosives"].finds)],
    "prize.ammunition": lambda: [len(PRIZE["ammunition"].finds)],
    "prize.guests": lambda: [PRIZE["guests"].hostages],
    "prize.tricks": lambda: [len(PRIZE["tricks"].finds)],
    "favour.house_call": lambda: [FAVOUR["house_call"].saves],
    "favour.patrol_roster": lambda: [FAVOUR["patrol_roster"].shows],
    "favour.paging": lambda: [FAVOUR["paging"].pages],
    "favour.stalling": lambda: [FAVOUR["stalling"].freezes],
    "favour.small_talk": lambda: [FAVOUR["small_talk"].minutes] * 2,
    "favour.power_cut": lambda: [first("power_cut").benefit.turns],
    "favour.spiked_punch": lambda: [
        first("spiked_punch").within,
        first("spiked_punch").benefit.turns,
    ],
    "effect.in_a_vest": lambda: [effect("vests").stats["armour"]],
    "effect.in_goggles": lambda: [effect("night_shift").stats["sight"]],
    "effect.merry": lambda: [-effect("open_bar").stats["aim"], effect("open_bar").stats["attack"]],
    "effect.short_of_breath": lambda: [-effect("thin_air").stats["stamina"]],
}
ENTRIES = [
    f"{one}.{name}" for one in ("tower_rule", "prize", "favour") for name in getattr(PACK, one)
]


def numbers_in(text, language):
    """In figures or in words. One is a number only in "one more", since it is also a pronoun."""
    spelt = {word: number for number, word in enumerate(SPELT[language].split(), 1) if number > 1}
    words = re.findall(r"\w+", re.sub(r"\b(one|un \w+) (more|más)\b", "1", text.lower()))
    return [
        int(one) if one.isdigit() else spelt[one] for one in words if one.isdigit() or one in spelt
    ]


@pytest.mark.parametrize("language", SPELT)
def test_each_description_quotes_the_numbers_of_its_entry(language):
    words, entries = PACK.words[language], dict.fromkeys([*ENTRIES, *QUOTED])
    texts = {one: f"{words[f'{one}.about']} {words.get(f'{one}.call', '')}" for one in entries}
    said = {one: numbers_in(text, language) for one, text in texts.items()}
    assert said == {one: QUOTED.get(one, list)() for one in entries}
