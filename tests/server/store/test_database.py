import sqlite3
from contextlib import closing

import pytest

from walkup_server.store.accounts import Accounts
from walkup_server.store.database import FILE_NAME, migrate, open_folder
from walkup_server.store.schema import FORMAT, MIGRATIONS
from walkup_shared.errors import UserError


@pytest.fixture
def saved(tmp_path):
    with open_folder(tmp_path) as db:
        Accounts(db).claim("Ada", "token")
    return tmp_path / FILE_NAME


def refusal(path):
    """What opening says, having checked that it changed nothing."""
    before = path.read_bytes()
    with pytest.raises(UserError) as raised, open_folder(path.parent):
        pass
    assert path.read_bytes() == before
    return str(raised.value)


def test_a_folder_has_one_owner_at_a_time(saved):
    with open_folder(saved.parent):
        assert "already open" in refusal(saved)
    with open_folder(saved.parent) as db:
        assert Accounts(db).find("ada").name == "Ada"


def test_saves_are_for_their_owners_eyes_only(saved):
    assert saved.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    "damage", [lambda data: b"junk" * 999, lambda data: data[: len(data) // 2]]
)
def test_a_damaged_file_is_named_and_left_alone(saved, damage):
    saved.write_bytes(damage(saved.read_bytes()))
    assert f"{saved} is damaged" in refusal(saved)


def test_another_programs_database_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.execute("CREATE TABLE recipes (name)")
    assert "not a Walkup save" in refusal(tmp_path / FILE_NAME)


def test_a_newer_format_is_refused_untouched(saved):
    with closing(sqlite3.connect(saved)) as db:
        db.execute(f"PRAGMA user_version = {FORMAT + 1}")
    assert "newer Walkup" in refusal(saved)


def test_a_migration_keeps_the_data_and_backs_it_up_first(saved):
    with closing(sqlite3.connect(saved, isolation_level=None)) as db:
        migrate(db, saved, [*MIGRATIONS, "ALTER TABLE account ADD COLUMN motto DEFAULT 'up'"])
        assert db.execute("SELECT name, motto FROM account").fetchall() == [("Ada", "up")]
    with closing(sqlite3.connect(saved.with_name(f"walkup.format-{FORMAT}.db"))) as backup:
        assert backup.execute("PRAGMA user_version").fetchone() == (FORMAT,)


def test_a_migration_that_fails_changes_nothing(saved):
    with closing(sqlite3.connect(saved, isolation_level=None)) as db:
        with pytest.raises(sqlite3.Error):
            migrate(db, saved, [*MIGRATIONS, "DELETE FROM account; SELECT * FROM nowhere"])
        assert db.execute("PRAGMA user_version").fetchone() == (FORMAT,)
        assert Accounts(db).find("Ada")


def test_an_old_sqlite_is_named_before_anything_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(UserError, match=r"SQLite 3\.35"), open_folder(tmp_path / "saves"):
        pass
    assert not (tmp_path / "saves").exists()


def test_a_sync_goes_past_the_drives_cache(tmp_path):
    with open_folder(tmp_path) as db:
        assert db.execute("PRAGMA fullfsync").fetchone() == (1,)
