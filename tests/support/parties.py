"""Parties on a hosted tower."""

from walkup_protocol.messages import (
    Audience,
    Error,
    Join,
    Lead,
    ListScores,
    Scores,
)


async def caught_up(*remotes):
    for remote in remotes:
        await remote.ask(ListScores(), Scores)


async def invite_of(leader):
    leader.send(Lead("invite"))
    await caught_up(leader)
    return leader.party.invite


async def gather(hosted, *names, seed=None):
    members = [await hosted.player(names[0], seed=seed)]
    for name in names[1:]:
        members.append(await hosted.visit(name))
        await members[-1].ask(Join(await invite_of(members[0])), Audience)
    await caught_up(*members)
    return members


async def denial(remote, message):
    return (await remote.ask(message, Error)).code
