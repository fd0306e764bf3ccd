import difflib
import sqlite3
import zlib
from contextlib import closing

import pytest
from msgspec import defstruct, msgpack

from tests.support.drawn import table
from tests.support.releases import FIXTURES, RELEASES, unpack_saves
from tools.rules_pins import snapshot_fields
from tools.rules_pins.renewal import RefusedError, renew_snapshot_fields
from walkup_server.view import snapshots
from walkup_server.view.snapshots import SNAPSHOT_VERSION, NewerSnapshotError, Saved


def stored_snapshots(path):
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as db:
        return [zlib.decompress(row[0]) for row in db.execute("SELECT state FROM snapshot")]


def dropped(before, after, path=""):
    """The paths of what plain data held, and no longer does."""
    if isinstance(before, dict):
        for key, value in before.items():
            if key in after:
                yield from dropped(value, after[key], f"{path}.{key}")
            else:
                yield f"{path}.{key}"
    elif isinstance(before, list) and len(before) <= len(after):
        for value, kept in zip(before, after, strict=False):
            yield from dropped(value, kept, f"{path}[]")
    elif before != after:
        yield path


def test_the_saved_fields_change_only_with_an_upgrade_step():
    pinned, found = (
        snapshot_fields.FILE.read_text().splitlines(),
        snapshot_fields.listing(Saved, SNAPSHOT_VERSION).splitlines(),
    )
    changes = "\n".join(difflib.unified_diff(pinned, found, n=0, lineterm=""))
    assert not changes, f"See 'Changing what a run saves' in CONTRIBUTING.md.\n{changes}"


@pytest.mark.parametrize(
    "changed", [("hit_points", int, 0), ("health", int, 1), ("health", bool, 0), ("health", int)]
)
def test_a_changed_name_default_or_type_is_pinned_only_under_a_new_version(changed, tmp_path):
    def saved(field):
        return defstruct("Outer", [("bodies", dict[int, defstruct("Inner", [field]) | None])])

    renew_snapshot_fields(saved(("health", int, 0)), 1, file := tmp_path / "fields")
    first = file.read_text()
    with pytest.raises(RefusedError, match="Add a step"):
        renew_snapshot_fields(saved(changed), 1, file)
    assert file.read_text() == first
    renew_snapshot_fields(saved(changed), 2, file)
    assert file.read_text() == snapshot_fields.listing(saved(changed), 2)


def test_the_order_of_fields_counts_only_where_they_are_stored_by_position():
    def listing(names, **options):
        return snapshot_fields.listing(defstruct("S", [(n, int) for n in names], **options), 1)

    assert listing("ab") == listing("ba")
    assert listing("ab", array_like=True) != listing("ba", array_like=True)


@pytest.mark.parametrize("name", [*RELEASES, "format-1", "format-2", "format-5", "format-6"])
def test_loading_an_old_snapshot_drops_nothing_that_the_steps_left_in_it(name, tmp_path):
    path = unpack_saves(name, tmp_path / "old") if name in RELEASES else FIXTURES / f"{name}.db"
    found = stored_snapshots(path)
    assert found
    for data in found:
        plain = msgpack.decode(data)
        upgraded = snapshots.upgraded(plain, plain.get("version", 1))
        assert not set(dropped(upgraded, msgpack.decode(msgpack.encode(snapshots.decode(data)))))


def test_only_the_steps_after_a_snapshots_version_are_taken_and_in_order(monkeypatch):
    steps = [lambda saved, name=name: saved["taken"].append(name) for name in "abc"]
    monkeypatch.setattr(snapshots, "STEPS", steps)
    taken = [snapshots.upgraded({"taken": []}, version)["taken"] for version in (1, 2, 4)]
    assert taken == [["a", "b", "c"], ["b", "c"], []]


def test_a_newer_snapshot_is_refused_though_all_its_fields_could_be_read():
    plain = msgpack.decode(table("@").match.save())
    with pytest.raises(NewerSnapshotError):
        snapshots.decode(msgpack.encode(plain | {"version": SNAPSHOT_VERSION + 1}))


@pytest.mark.parametrize(
    "plain", [[], {}, {"version": 0}, {"version": "1"}, {"run": 3}, {"run": {"seats": [7]}}]
)
def test_what_is_no_snapshot_is_a_value_error(plain):
    with pytest.raises(ValueError, match=r"snapshot|Expected|missing"):
        snapshots.decode(msgpack.encode(plain))
