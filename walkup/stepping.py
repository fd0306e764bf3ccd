"""Steps a game in this process, with no socket, clock or saves: for training and testing bots."""

from copy import copy
from typing import Self

from walkup_protocol.actions import Action
from walkup_protocol.messages import Frame
from walkup_protocol.mirror import Mirror
from walkup_server.content.loader import open_pack
from walkup_server.game.turns import Input
from walkup_server.view.catalogue import describe
from walkup_server.view.match import Match

__all__ = ["Game"]


class Game:
    """One run. `view` is what a client would know, built from the frames that it would be sent."""

    def __init__(self, seed: str, *, mode: str = "", difficulty: str = "", pack: str = "") -> None:
        content = open_pack(pack)
        self._match = Match.begin(
            content, str(seed), content.mode_named(mode), content.difficulty_named(difficulty)
        )
        self.view = Mirror(describe(content), self._match.snapshot(0, "", ""))

    def step(self, action: Action) -> list[Frame] | str:
        """The frames up to the next decision, or the code of a refusal, which changes nothing.

        A standing order is carried out to its end, so it gives a frame for each step.
        """
        frames: list[Frame] = []
        while not frames or self.view.order:
            result = self._match.play(Input(0, None if frames else action))
            if isinstance(result, str):
                return str(result)
            self.view.apply(result[0])
            frames.append(result[0])
        return frames

    def copy(self) -> Self:
        """An independent game at the same point, with the same luck ahead of it."""
        twin = copy(self)
        twin._match = Match.load(self._match.pack, self._match.save())
        twin.view = Mirror(self.view.catalogue, twin._match.snapshot(0, "", ""))
        return twin
