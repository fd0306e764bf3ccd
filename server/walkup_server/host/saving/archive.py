"""Finished runs as replay files: who may have one, making it, and checking it by the rules."""

import asyncio

from msgspec.structs import replace

from walkup_protocol.codec import MSGPACK
from walkup_protocol.codes import Code, Denied
from walkup_protocol.recording import Cover, Proof, Recording, Reel, assembled, frames_in, packed
from walkup_server.content.stored.encoding import decode_pack, encode_pack
from walkup_server.game import RULES_VERSION
from walkup_server.host.saving.replay import begin_match, replay_in_steps
from walkup_server.host.support.slices import SliceRunner
from walkup_server.host.support.watch_policy import WatchPolicy
from walkup_server.store.accounts import Account
from walkup_server.store.journal import DamagedError, JournalStep, decode_input
from walkup_server.store.runs import ABANDONED, PRIVATE, RunRecord, RunSetup
from walkup_server.store.store import Store
from walkup_server.view.catalogue import describe
from walkup_server.view.match import Match
from walkup_shared.errors import UserError
from walkup_shared.language.phrases import Phrase
from walkup_shared.steps import run_to_end


class Archive:
    """Serves and packs recordings. zlib lets go of the interpreter, so it runs in a thread."""

    def __init__(self, store: Store, slices: SliceRunner | None = None) -> None:
        self._store, self._slices = store, slices or SliceRunner()
        self._packs, self._recordings = store.packs, store.recordings

    def find(self, key: str, account: Account | None) -> RunRecord:
        """A finished run, for whoever could have watched it. To others, a private one is none."""
        record = self._store.runs.by_key(key)
        if not (record and record.outcome):
            raise Denied(Code.UNKNOWN_RUN, Phrase("denied.not_ended"))
        if reason := WatchPolicy.read(self._store, record).objection(account):
            word = "denied.not_ended" if reason == PRIVATE else f"closed.{reason}"
            raise Denied(Code.UNKNOWN_RUN, Phrase(word))
        return record

    async def file(self, record: RunRecord, language: str) -> bytes:
        setup = record.setup
        reel = await self._slices.run(self._recordings.read_in_steps(record.id))
        if reel is None:
            raise Denied(Code.UNKNOWN_RUN, Phrase("replay.cleared"))
        try:
            pack = self._packs.get(setup.pack)
        except DamagedError as error:
            raise Denied(Code.DAMAGED, Phrase("damage.recording", error=error)) from error
        info = self._store.listings.one(record.id)
        content = encode_pack(pack)
        proof = Proof(
            record.rules, info.seed, bool(setup.mayday), setup.goal, setup.heritage, content
        )
        cover = Cover(info, record.names, describe(pack, language), proof if info.seed else None)
        if isinstance(reel, Reel):
            reel = await asyncio.to_thread(packed, self._with_opening(reel, record))
        return assembled(await asyncio.to_thread(packed, cover), reel)

    async def pack_and_trim(self, most_bytes: int) -> None:
        """Pack the runs that have ended, and keep the recordings within a size, unless it is 0."""
        for run in self._recordings.unpacked():
            reel = await self._slices.run(self._recordings.read_in_steps(run))
            record = self._store.runs.get(run)
            if isinstance(reel, Reel) and record:
                data = await asyncio.to_thread(packed, self._with_opening(reel, record))
                self._recordings.save_packed(run, data)
            if record:
                await self._slices.run(self._recordings.clear_journal_in_steps(run))
        if most_bytes:
            await self._slices.run(self._recordings.trim_in_steps(most_bytes))

    def _with_opening(self, reel: Reel, record: RunRecord) -> Reel:
        """Add the first snapshot, which formats before 4 lack, if the rules still give it."""
        if reel.opening or record.rules != RULES_VERSION:
            return reel
        try:
            match = begin_match(self._packs.get(record.setup.pack), record.setup)
        except DamagedError:
            return reel
        return replace(reel, opening=first_snapshot(match))


def first_snapshot(match: Match) -> bytes:
    return MSGPACK.encode(match.snapshot(0, "", ""))


def verify(recording: Recording) -> Match:
    """Play the inputs from the seed. Every frame, and the last state, must be as recorded."""
    proof, run = recording.proof, recording.run
    if proof is None:
        raise UserError(Phrase("verify.no_seed"))
    if proof.rules != RULES_VERSION:
        raise UserError(Phrase("verify.rules", then=proof.rules, now=RULES_VERSION))
    setup = RunSetup("", proof.seed, run.mode, run.difficulty, "", "", proof.mayday, proof.goal)
    try:
        pack = decode_pack(proof.pack)
        match = begin_match(pack, setup._replace(heritage=proof.heritage))
        if first_snapshot(match) != recording.reel.opening:
            raise DamagedError(Phrase("verify.beginning"))
        entries = (
            JournalStep(n, match.run.seats[0].turn, decode_input(step.input), frames_in(step))
            for n, step in enumerate(recording.reel.steps, 1)
        )
        if run_to_end(replay_in_steps(match, entries)).run.digest() != run.digest:
            raise DamagedError(Phrase("verify.end"))
        ending = match.run.outcome or ABANDONED, match.run.heritage.overtime
        if ending != (run.outcome, run.overtime):
            raise DamagedError(Phrase("verify.outcome"))
    except Exception as error:
        # The pack comes from the file, so the rules can fail on it in any way.
        reason = error if isinstance(error, DamagedError) else Phrase("verify.records")
        raise UserError(Phrase("verify.failed", reason=reason)) from error
    return match
