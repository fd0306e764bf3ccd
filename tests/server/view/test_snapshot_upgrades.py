import pytest
from msgspec import convert

from walkup_server.game.model.seat import Seat
from walkup_server.view.snapshot_upgrades import forget_steps_fled, group_seat_fields


def grouped(**fields):
    group_seat_fields({"run": {"seats": [seat := {"number": 0, **fields}]}})
    return seat


@pytest.mark.parametrize(
    ("flags", "condition", "becomes"),
    [
        ("", "standing", ("player", "standing")),
        ("", "down", ("player", "down")),
        ("", "captured", ("player", "mayday")),
        ("absent", "captured", ("player", "captured")),
        ("away", "standing", ("away", "standing")),
        ("away", "down", ("away", "down")),
        ("away absent", "standing", ("sheltered", "standing")),
        ("away absent", "captured", ("away", "captured")),
        ("deputy", "standing", ("bot", "standing")),
        ("deputy absent", "captured", ("bot", "captured")),
        ("gone absent", "standing", ("gone", "standing")),
        ("gone away absent", "standing", ("gone", "standing")),
        ("gone deputy absent", "standing", ("gone", "standing")),
    ],
)
def test_a_seats_flags_become_one_value(flags, condition, becomes):
    old = {name: name in flags.split() for name in ("away", "absent", "gone", "deputy")}
    seat = convert(grouped(condition=condition, **old), Seat)
    assert ((seat.control, seat.condition), seat.absent) == (becomes, old["absent"])


@pytest.mark.parametrize(
    ("dragging", "hauling", "grip"),
    [
        (None, None, None),
        (0, None, {"load": "teammate", "number": 0}),
        (None, 7, {"load": "body", "number": 7}),
        (1, 7, {"load": "teammate", "number": 1}),
    ],
)
def test_what_a_seat_drags_becomes_one_value(dragging, hauling, grip):
    assert grouped(dragging=dragging, hauling=hauling).get("grip") == grip


def test_a_seats_other_fields_keep_their_values_in_their_groups():
    groups = {
        "knowledge": {
            "memories": {1: {"tiles": b"\1"}},
            "in_view": {2: 3},
            "last_alias": 4,
            "attacked": 5,
            "heard": 6,
            "forewarned": b"\7",
            "met": ["kind.dog"],
        },
        "pacing": {"engaged": True, "timeouts": 1, "calm_since": 8},
        "captivity": {"remaining": 9, "escaped_alone": True},
    }
    flat = {name: value for group in groups.values() for name, value in group.items()}
    assert grouped(perks_owed=2, **flat) == {"number": 0, "perks_owed": 2, **groups}


def test_one_who_had_begun_to_flee_does_not_flee_again():
    minds = [{"fled": 3, "spent": ["radio"]}, {"fled": 7}, {}]
    here, coming = [{"mind": minds[0]}, {"mind": minds[2]}, {}], [{"enemy": {"mind": minds[1]}}]
    forget_steps_fled({"run": {"floors": {2: {"entities": {"members": here}, "incoming": coming}}}})
    assert minds == [{"spent": ["radio", "flee_when_hurt"]}, {"spent": ["flee_when_hurt"]}, {}]
