"""Where the built-in packs are, and which folder a pack's name stands for."""

from pathlib import Path

from walkup_shared.errors import UsageError
from walkup_shared.language.phrases import Phrase
from walkup_shared.validation import normalised_key

DEFAULT_PACK = "tower"
CONTENT = Path(__file__).parent
PACKS, COMMON = CONTENT / "packs", CONTENT / "common"


def packs_in(folder: Path) -> tuple[str, ...]:
    """The names of the packs in a folder, the default first. A stray file or folder is no pack."""
    names = {one.parent.name for one in folder.glob("[!._]*/[!._]*.toml")}
    return (DEFAULT_PACK, *sorted(one for one in names - {DEFAULT_PACK} if one.isidentifier()))


BUILT_IN = packs_in(PACKS)


def folder_of(name: str) -> Path:
    """A built-in pack's name, or a folder's path. No name means the default."""
    if (known := normalised_key(name) or DEFAULT_PACK) in BUILT_IN:
        return PACKS / known
    if (folder := Path(name.strip()).expanduser()).is_dir():
        return folder
    raise UsageError(Phrase("start.no_pack", name=repr(name), names=", ".join(BUILT_IN)))
