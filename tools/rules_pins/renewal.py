"""Renews the pins, unless their version of the rules has been released."""

from pathlib import Path

from tools.rules_pins import pins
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
