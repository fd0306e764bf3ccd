"""Renews the pins, unless that would hide a change under an old version number."""

from pathlib import Path

from tools.rules_pins import pins, snapshot_fields
from tools.rules_pins.recording import record
from walkup_protocol.recording import Recording

_TESTS = Path(__file__).parents[2] / "tests"
_LARGEST_RECORDING = 10**8


class RefusedError(Exception):
    """Renewing would hide a change that needs a new version."""


def released_rules() -> int:
    """The newest version of the rules in any release, as that release itself recorded it."""
    releases = (_TESTS / "releases.txt").read_text().split()
    files = [_TESTS / "fixtures" / release / "finished.walkup" for release in releases]
    proofs = [Recording.read(file.read_bytes(), _LARGEST_RECORDING).proof for file in files]
    return max(proof.rules for proof in proofs if proof)


def renew_rules(version: int, folder: Path = pins.FOLDER) -> None:
    if version <= (released := released_rules()):
        raise RefusedError(f"Rules {released} are released. Raise RULES_VERSION first.")
    inputs = record()
    packs = {game: pins.pack_of(inputs, game) for game in inputs.packs}
    runs = {
        name: pins.digests_of(pins.begin(packs[opening.game], opening), entries)
        for name, (opening, entries) in inputs.runs.items()
    }
    pins.write(inputs, pins.Digests(version, runs), folder)


def renew_snapshot_fields(root: type, version: int, file: Path = snapshot_fields.FILE) -> None:
    found = snapshot_fields.listing(root, version)
    pinned = file.read_text() if file.exists() else "version 0"
    if found != pinned and version <= int(pinned.split()[1]):
        raise RefusedError("The saved fields have changed. Add a step to snapshot_upgrades.py.")
    file.write_text(found)
