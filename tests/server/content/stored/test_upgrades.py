"""No change to a content record can change or damage a pack that a run has stored."""

import json
import sqlite3
import zlib
from contextlib import closing

import msgspec
import pytest

from tests.support.pack_fields import fields_of
from tests.support.releases import RELEASES, unpack_saves
from walkup_server.content.loader import built_in
from walkup_server.content.locations import BUILT_IN, folder_of
from walkup_server.content.schema.pack import Pack
from walkup_server.content.schema.progress import Heating
from walkup_server.content.stored import encoding
from walkup_server.content.stored.compressed import compressed
from walkup_server.content.stored.encoding import decode_pack, encode_pack, pack_version, upgraded
from walkup_server.content.stored.steps import Added, Converted, Removed, Renamed
from walkup_server.content.stored.upgrades import FIRST_FIELDS, UPGRADES
from walkup_shared.toml_files import read_table


def missing_steps(kind, upgrades):
    """The steps that it would take, after these, to lead from version 1 to a kind of pack."""
    first = json.loads(FIRST_FIELDS.read_text())
    stored, today = {*first["required"], *first["defaults"]}, fields_of(kind)
    for step in upgrades:
        if isinstance(step, Added):
            stored |= {step.path, *(f"{step.path}.{one}" for one in step.inner)}
        elif isinstance(step, Removed | Renamed):
            moved = {one for one in stored if f"{one}.".startswith(f"{step.path}.")}
            assert moved, f"{step} names no field"
            stored -= moved
            if isinstance(step, Renamed):
                new = ".".join([*step.path.split(".")[:-1], step.name])
                stored |= {new + one.removeprefix(step.path) for one in moved}
    gone = stored - set(today)
    return [
        f'steps.Added("{path}", {None if default is msgspec.NODEFAULT else default!r}),'
        for path, default in today.items()
        if path not in stored
    ] + [
        f'steps.Removed("{path}"),'
        for path in sorted(gone)
        if not any(path.startswith(f"{other}.") for other in gone)
    ]


def test_every_field_that_came_or_went_has_its_step():
    missing = missing_steps(Pack, UPGRADES)
    assert not missing, "\n".join(["Add to content/stored/upgrades.py:", *missing])


def test_a_field_without_its_step_is_named():
    class Later(Pack, frozen=True):
        morale: int = 3

    assert missing_steps(Later, UPGRADES) == ['steps.Added("morale", 3),']
    assert missing_steps(Later, [*UPGRADES, Added("morale", 0)]) == []
    assert missing_steps(Later, [*UPGRADES, Added("mood", 0), Renamed("mood", "morale")]) == []
    assert missing_steps(Pack, [*UPGRADES, Added("morale", 0)]) == ['steps.Removed("morale"),']


def stored_packs(release, folder):
    with closing(sqlite3.connect(unpack_saves(release, folder / "old"))) as db:
        return [zlib.decompress(one) for (one,) in db.execute("SELECT content FROM pack")]


def left_to_defaults(pack):
    """The paths of the fields that some record of a stored pack lacks."""
    lacking = []
    for path in fields_of(Pack):
        try:
            Converted(path, lambda value: value)(pack)
        except KeyError:
            lacking.append(path)
    return lacking


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_pack_is_stored_whole_so_that_no_later_default_can_change_it(name):
    data = encode_pack(built_in(name))
    assert left_to_defaults(msgspec.msgpack.decode(data)) == []
    assert decode_pack(data) == built_in(name)


def test_the_records_own_encoding_would_leave_fields_to_their_defaults():
    assert "enemy.*.plain" in left_to_defaults(msgspec.to_builtins(built_in()))


@pytest.mark.parametrize("release", RELEASES)
def test_a_releases_packs_keep_all_that_they_said_and_take_no_default_from_today(release, tmp_path):
    stored = stored_packs(release, tmp_path)
    assert {decode_pack(data).id for data in stored} >= {"tower", "outbreak", "courier"}
    for data in stored:
        assert left_to_defaults(upgraded(data)) == []
        old, pack = msgspec.msgpack.decode(data), decode_pack(data)
        assert (list(pack.terrain), list(pack.enemy)) == (list(old["terrain"]), list(old["enemy"]))


def test_the_first_releases_packs_get_no_clock_and_deal_nothing(tmp_path):
    for pack in map(decode_pack, stored_packs(RELEASES[0], tmp_path)):
        assert not (pack.tower_rule or pack.prize or pack.lieutenant or pack.finale or pack.favour)
        assert {one.event for one in pack.zone.values()} == {""}
        for mode in pack.mode.values():
            assert (mode.midnight.minutes, mode.favours, mode.hostage_health) == (0, 0, 0)
            assert mode.heat == Heating(by_time=True, gain=100, cooling=100)
            assert {(one.size, one.signed, one.lieutenant) for one in mode.floors} == {
                (100, False, 0)
            }


def test_a_pack_takes_the_steps_after_its_version_in_order(monkeypatch):
    later = [
        Added("item.*.gun.kick", 2),
        Converted("item.*.gun.kick", lambda kick: kick * 10),
        Renamed("item.*.gun.kick", "recoil"),
        Added("zone.*.plan.generator=caves.damp", True),
        Removed("rules.stroll"),
    ]
    old = encode_pack(built_in("undercroft")), encode_pack(built_in())
    monkeypatch.setattr(encoding, "UPGRADES", [*UPGRADES, *later])
    caves, tower = map(upgraded, old)
    assert {one["gun"]["recoil"] for one in tower["item"].values() if one["gun"]} == {20}
    plans = [zone["plan"] for pack in (caves, tower) for zone in pack["zone"].values()]
    assert {plan["generator"] for plan in plans if "damp" in plan} == {"caves"}
    assert "stroll" not in tower["rules"]
    assert "stroll" in upgraded(encode_pack(built_in()))["rules"]


@pytest.mark.parametrize(
    "stored", [[], {}, {"version": "2"}, {"version": 0}, {"rules": 1}, {"version": pack_version()}]
)
def test_what_is_not_a_pack_is_a_value_error(stored):
    with pytest.raises(ValueError, match=r"pack|Expected|missing"):
        decode_pack(msgspec.msgpack.encode(stored))


def test_a_pack_of_a_later_version_is_not_guessed_at():
    stored = msgspec.msgpack.decode(encode_pack(built_in())) | {"version": pack_version() + 1}
    with pytest.raises(ValueError, match="no stored pack has version"):
        decode_pack(msgspec.msgpack.encode(stored))


def test_every_id_that_the_tower_has_gained_since_its_first_release_is_listed_as_recent(tmp_path):
    packs = map(decode_pack, stored_packs(RELEASES[0], tmp_path))
    old, today = next(one for one in packs if one.id == "tower"), built_in()
    tables = [one for one in Pack.__struct_fields__ if one not in ("id", "rules", "words")]
    gained = {
        name
        for table in tables
        for name in getattr(today, table)
        if getattr(old, table) and name not in getattr(old, table)
    } | {
        f"{name}.{glyph}"
        for name, zone in old.zone.items()
        for glyph in getattr(today.zone[name].plan, "legend", ())
        if glyph not in zone.plan.legend
    }
    assert gained - set(read_table(folder_of("tower") / "pack.toml")["pack"]["recent"]) == set()


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_cached_form_of_a_built_in_pack_is_what_a_copy_of_it_gives(name):
    pack = built_in(name)
    stored = compressed(pack)
    assert stored == compressed(msgspec.structs.replace(pack))
    assert decode_pack(zlib.decompress(stored.content)) == pack
