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


def settings_file() -> Path:
    return home() / "settings.toml"


def write_private(path: Path, content: bytes) -> None:
    """Replace a file whole, readable by its owner only."""
    draft = path.with_suffix(".new")
    draft.unlink(missing_ok=True)
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
