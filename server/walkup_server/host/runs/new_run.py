"""Turns a request for a run into what it begins from: its seed, its board and its carry-over."""

import msgspec
from msgspec.structs import replace

from walkup_protocol.codes import Code, Denied
from walkup_protocol.listings import Profile
from walkup_protocol.messages import Start
from walkup_server.content.schema.pack import Pack
from walkup_server.game.model.run import ProfileCarryOver
from walkup_server.host.runs import overtime
from walkup_server.store.accounts import Account
from walkup_server.store.daily import today
from walkup_server.store.runs import RunSetup, ScoreBoard
from walkup_server.store.store import Store
from walkup_shared.errors import UsageError, one_of
from walkup_shared.language.phrases import Phrase


def run_setup_for(
    store: Store,
    pack: Pack,
    account: Account,
    request: Start,
    *,
    bot: bool,
    chance: str,
) -> RunSetup:
    """What a requested run begins from. `chance` is the seed, unless asked for or daily."""
    try:
        name, level = pack.mode_named(request.mode), pack.difficulty_named(request.difficulty)
        kit = one_of(pack.kit, request.kit, "kit") if request.kit else ""
    except UsageError as error:
        raise Denied(Code.BAD_SETTING, error.args[0]) from error
    mode, profile = pack.mode[name], store.listings.profile(account)
    board = _board(account, request, bot=bot)
    unearned = [one for one in pack.unlock.values() if not profile.has_earned(one.needs)]
    if kit and board is not ScoreBoard.BOTS and any(one.kit == kit for one in unearned):
        raise Denied(Code.BAD_SETTING, Phrase("denied.kit", kit=repr(kit)))
    if request.overtime:
        overtime.require_level(pack, name, level, request.overtime)
        if board is not ScoreBoard.BOTS:
            overtime.require_open(pack, store.listings.wins(account), request.overtime)
    seed, day, carry_over = request.seed, "", ProfileCarryOver(kit)
    if mode.practice:
        board, level, carry_over = ScoreBoard.UNRANKED, pack.rules.difficulty, ProfileCarryOver()
    elif mode.daily and seed is not None:
        raise Denied(Code.BAD_SETTING, Phrase("denied.daily"))
    elif mode.daily:
        day, level, carry_over = today(), pack.rules.difficulty, ProfileCarryOver()
        seed = store.dailies.seed(day, for_programs=account.throwaway or board is ScoreBoard.BOTS)
    elif seed is None and board is not ScoreBoard.BOTS:
        # A chosen seed takes nothing more from the profile, so it is the same tower for anybody.
        carry_over = _inherited(
            profile, pack.id, kit, [item for one in unearned for item in one.items]
        )
    return RunSetup(
        store.packs.offer(pack),
        chance if seed is None else seed,
        name,
        level,
        board,
        request.admit,
        request.mayday and not (mode.practice or mode.daily),
        heritage=msgspec.json.encode(replace(carry_over, overtime=request.overtime)).decode(),
        day=day,
        practice=mode.practice,
        game=pack.id,
    )


def _inherited(profile: Profile, pack: str, kit: str, locked: list[str]) -> ProfileCarryOver:
    last = next(
        (
            one
            for one in profile.history
            if one.pack == pack and one.outcome in ("won", "died", "abandoned")
        ),
        None,
    )
    past = (last.outcome, last.floor, last.killed_by) if last else ("", 0, "")
    return ProfileCarryOver(kit, tuple(locked), profile.runs, *past)


def _board(account: Account, request: Start, *, bot: bool) -> ScoreBoard:
    if account.throwaway:
        return ScoreBoard.UNRANKED
    if account.bot or bot:
        return ScoreBoard.BOTS
    return ScoreBoard.PEOPLE if request.seed is None else ScoreBoard.SEEDED
