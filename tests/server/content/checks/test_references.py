"""Every name in a pack refers to something."""

from msgspec.structs import replace

from walkup_server.content.checks.references import faults
from walkup_server.content.loader import built_in

PACK = built_in()


def test_a_name_that_refers_to_nothing_is_a_fault():
    dog = replace(PACK.enemy["dog"], drops={"bone": 10})
    broken = replace(PACK, enemy=PACK.enemy | {"dog": dog})
    assert [one[:2] for one in faults(broken)] == [
        (("enemy", "dog"), "names 'bone', which is not defined")
    ]


def test_an_unknown_slot_names_its_key():
    pistol = replace(PACK.item["pistol"], slot="pistol")
    (fault,) = faults(replace(PACK, item=PACK.item | {"pistol": pistol}))
    assert str(fault).startswith("`item.pistol.slot` names 'pistol'")
