"""Entries that can never do what they were written to do."""

import pytest

from tests.support.packs import warned


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('item.pistol.slot = ""', "`item.pistol` has no `slot`, so its `gun`"),
        ('item.vest.slot = ""', "`item.vest` has no `slot`, so its `stats`"),
        ("item.pistol.gun.damage = 0", "`item.pistol.gun` has no `damage`"),
        ("enemy.dog.stats.speed = 0", "`enemy.dog` has no `speed`"),
        ("item.shells.rounds = 0", "`item.shells` is ammunition with no `rounds`"),
        ('item.bandage.benefit.effect = "slowed"', "an `effect` of no `turns`"),
        ('item.vest.traits = ["boss"]', "`boss`, which only an enemy can use"),
        ("perk.slide.stamina = 0", "`perk.slide` has an `ability` of no `stamina`"),
        ("perk.slide.stamina = 900", "more `stamina` than a player can have"),
        ("perk.brawler.stamina = 2", "has no `ability`"),
        ("perk.creeper = { traits = [], modifiers = [] }", "`perk.creeper` does nothing"),
        ('enemy.dog = { tactics = ["shoot"], carries = ["pistol"] }', "`shoot` without a gun"),
        ('enemy.dog.tactics = ["flush_out"]', "`flush_out` without a thrown device"),
        ('enemy.dog = { tactics = ["lay_trap"], carries = ["grenade"] }', "without a trap"),
        ('enemy.dog.traits = ["rooted"]', "without legs"),
        ("enemy.dog.tactics = []", "has no `tactics`"),
        ('enemy.dog.deploys = "dog"', "`enemy.dog.deploys` is never used"),
        ('enemy.dog.traits = ["tidy"]', "`tidy`, which only a player can use"),
        ('kit.waiter.wears = ["pistol", "magnum"]', "'pistol' and 'magnum' in one slot"),
        ("kit.guest = false", "`kit.waiter` is the default, but"),
    ],
)
def test_it_loads_with_a_warning(tmp_path, text, told):
    assert told in warned(tmp_path, text)


def test_a_gun_that_only_stuns_is_not_warned_of(tmp_path):
    text = 'item.pistol = { gun.damage = 0, inflicts = { effect = "stunned", turns = 2 } }'
    assert "pistol" not in warned(tmp_path, text)
