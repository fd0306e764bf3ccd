"""Which levels of Overtime an account's wins have opened, and which a new run may have."""

from collections.abc import Iterable
from itertools import count

from msgspec.structs import replace

from walkup_protocol.codes import Code, Denied
from walkup_protocol.listings import Profile
from walkup_server.content.schema.pack import Pack
from walkup_server.host.support.offered_packs import OfferedPacks
from walkup_server.store.accounts import Account
from walkup_server.store.listings import Listings, Win
from walkup_shared.language.phrases import Phrase


def levels_in(pack: Pack, mode_name: str) -> int:
    """A daily or practice mode has none, even if it is like a mode that has."""
    mode = pack.mode.get(mode_name)
    return 0 if mode is None or mode.daily or mode.practice else len(mode.overtime)


def highest_open(pack: Pack, wins: Iterable[Win]) -> int:
    """Any win that counts opens the first level. A guest in a party skips none of the others."""
    difficulties = list(pack.difficulty)
    hard_enough = difficulties[difficulties.index(pack.rules.difficulty) :]
    won = {
        one.overtime
        for one in wins
        if one.game == pack.id and levels_in(pack, one.mode) and one.difficulty in hard_enough
    }
    if not won:
        return 0
    first_not_won = next(level for level in count(1) if level not in won)
    return min(first_not_won, max(levels_in(pack, name) for name in pack.mode))


def profile_with_overtime(listings: Listings, account: Account, packs: OfferedPacks) -> Profile:
    wins = listings.wins(account)
    games = [name for name in packs.names if any(one.game == name for one in wins)]
    opened = {name: level for name in games if (level := highest_open(packs.get(name), wins))}
    return replace(listings.profile(account), overtime=opened)


def require_level(pack: Pack, mode: str, difficulty: str, level: int) -> None:
    """Raise unless the game has such a level, whoever asks."""
    if not (most := levels_in(pack, mode)):
        raise Denied(Code.BAD_SETTING, Phrase("overtime.none", mode=mode))
    if level > most:
        raise Denied(Code.BAD_SETTING, Phrase("overtime.unknown", level=level, most=most))
    if difficulty != pack.rules.difficulty:
        why = Phrase("overtime.difficulty", difficulty=pack.rules.difficulty)
        raise Denied(Code.BAD_SETTING, why)


def require_open(pack: Pack, wins: Iterable[Win], level: int) -> None:
    if not (highest := highest_open(pack, wins)):
        modes = ", ".join(name for name in pack.mode if levels_in(pack, name))
        why = Phrase("overtime.no_win", modes=modes, difficulty=pack.rules.difficulty)
        raise Denied(Code.BAD_SETTING, why)
    if level > highest:
        raise Denied(Code.BAD_SETTING, Phrase("overtime.not_open", level=level, highest=highest))
