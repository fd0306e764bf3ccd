"""The player's `settings.toml`."""

import tomllib

import msgspec

from walkup import folders
from walkup_shared.errors import UserError


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    blood: bool = True


def load_settings() -> Settings:
    path = folders.settings_file()
    try:
        return msgspec.convert(tomllib.loads(path.read_text("utf-8-sig")), Settings)
    except FileNotFoundError:
        return Settings()
    except (OSError, ValueError) as error:
        raise UserError(f"Cannot read {path}: {error}\nMend it, or remove it.") from error
