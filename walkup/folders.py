"""Where files live."""

import os
from pathlib import Path


def home() -> Path:
    if chosen := os.environ.get("WALKUP_HOME"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("walkup", appauthor=False)


def local_saves() -> Path:
    return home() / "local"


def hosted_saves() -> Path:
    return home() / "tower"
