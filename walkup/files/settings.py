"""The player's `settings.toml`. A fault in it never stops the game, and is never written over."""

import locale
import os
from collections.abc import Mapping, MutableMapping
from typing import Any

import msgspec
from msgspec.structs import replace

from walkup.files import paths
from walkup.files.bindings import working_bindings
from walkup_client.ui.state.preferences import Preferences
from walkup_shared.errors import UserError
from walkup_shared.language.phrases import Phrase
from walkup_shared.toml_files import read_table, read_text
from walkup_shared.validation import Fault, normalised_key, validate

FAULTS_SHOWN = 3


class SettingsFile:
    def __init__(self, *, language: str = "", text_mode: bool = False) -> None:
        """Reads the file. The arguments overrule it for this visit, and are not saved."""
        self.path = paths.settings_file()
        self.faults: list[Fault] = []
        """Every one, where `trouble` names only the first few."""
        self.preferences, self.trouble = self._read(self.faults)
        if language:
            self.preferences = replace(self.preferences, language=language)
        if text_mode:
            self.preferences = replace(self.preferences, text_mode=True)

    def keep(self, preferences: Preferences) -> str:
        """Saves what has changed, and leaves comments be. Returns why not, if it cannot."""
        import tomlkit

        if trouble := self._read([])[1]:
            return trouble
        old, new = _as_written(self.preferences), _as_written(preferences)
        try:
            document = tomlkit.parse(read_text(self.path) if self.path.exists() else "")
            _update(document, old, new)
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            paths.write_private(self.path.resolve(), tomlkit.dumps(document).encode())
        except OSError as error:
            return Phrase("file.unwritable", path=self.path, reason=error.strerror)
        self.preferences = preferences
        return ""

    def _read(self, faults: list[Fault]) -> tuple[Preferences, str]:
        """As much as makes sense, and what is wrong with the rest."""
        try:
            preferences = validate(Preferences, read_table(self.path), faults) or Preferences()
        except (FileNotFoundError, NotADirectoryError):
            return Preferences(), ""
        except OSError as error:
            return Preferences(), Phrase("file.unreadable", path=self.path, reason=error.strerror)
        except UserError as error:
            return Preferences(), error.args[0]
        preferences = replace(preferences, keys=working_bindings(preferences.keys, faults))
        if faults:
            more = [f"(+{len(faults) - FAULTS_SHOWN})"] if faults[FAULTS_SHOWN:] else []
            shown = [*faults[:FAULTS_SHOWN], *more]
            return preferences, Phrase("file.faults", path=self.path, faults=shown)
        return preferences, ""


def _as_written(preferences: Preferences) -> dict[str, Any]:
    keys = {
        intent: ["space" if key == " " else key for key in keys]
        for intent, keys in preferences.keys.items()
    }
    return msgspec.structs.asdict(preferences) | {"keys": keys}


def _update(
    table: MutableMapping[str, Any], old: Mapping[str, Any], new: Mapping[str, Any]
) -> None:
    """Changes the entries of a table that differ between `old` and `new`, and no others."""
    spelt = {normalised_key(name): name for name in table}
    for name in old.keys() - new.keys():
        table.pop(spelt.get(name, name), None)
    for name, value in new.items():
        if isinstance(value, dict) and name in spelt:
            _update(table[spelt[name]], old[name], value)
        elif value != old.get(name):
            table[spelt.get(name, name)] = value


def system_locale() -> str:
    named = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    return next(filter(None, named), None) or locale.setlocale(locale.LC_CTYPE)


def chosen_language() -> str:
    return SettingsFile().preferences.language_in(system_locale())
