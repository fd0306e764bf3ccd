import gc

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

pytest_plugins = ["tests.support.towers", "tests.support.terminal", "tests.support.browser"]


def pytest_collection_finish():
    """Or every full collection of garbage would walk all the tests and all that they import."""
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the saves of whoever runs it."""
    folder = tmp_path / "home"
    monkeypatch.setenv("WALKUP_HOME", str(folder))
    for name in ("LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    # Hundreds of programs are started, and each would compile the whole source again.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    return folder
