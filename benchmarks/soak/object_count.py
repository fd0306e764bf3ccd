"""`walkup`, which on SIGUSR1 also logs how many of its objects belong to a visitor or a run."""

import gc
import signal
import sys

from walkup.cli.root import main
from walkup_client.ui.app import App
from walkup_protocol.websocket import WebSocketLink
from walkup_server.game.model.run import Run
from walkup_server.host.runs.live_run import LiveRun
from walkup_server.host.sessions.session import Session

_KINDS = (App, LiveRun, Run, Session, WebSocketLink)


def _count(*_: object) -> None:
    gc.unfreeze()
    gc.collect()
    held = sum(type(one) in _KINDS for one in gc.get_objects())
    print(f"objects: {held} {sys.getallocatedblocks()}", file=sys.stderr, flush=True)


if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, _count)
    main()
