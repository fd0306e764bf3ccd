"""The text file that tells of a finished run."""

from tests.support.drawn import moves, tower
from walkup_client.bots.styles.rush import Rush
from walkup_server.view.run_report import report


def test_a_report_has_the_cause_kit_timeline_messages_map_and_seed():
    run = tower(2, "hard")
    for action in moves(run, Rush(run.view, ""), 9000):
        run.do(action)
    text = report(run.view, run.match.run, "2", {})
    for part in (
        "was killed by",
        "Seed: 2",
        "Carried: ",
        "floor  1: reached Lobby",
        "stay down",
        "@",
    ):
        assert part in text
