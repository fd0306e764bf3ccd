"""The game through the real `ssh` client, and beside the other front ends."""

import re
import socket
from contextlib import ExitStack

import pytest

from tests.program.test_browser import finished_run
from tests.support.browser import WITH_SSH


def test_it_plays_resizes_and_knows_a_key_again_after_a_restart(serve, ssh):
    server = serve(WITH_SSH)
    ada = (
        ssh(server, key="ada")
        .until("► Play")
        .send("\r")
        .until("Your name")
        .send("Ada\r")
        .until("New run")
    )
    ada.send("\r").until("Walk up").send("\r").until("Difficulty").send("\r").until("Turn 0")
    ada.send(".").until("Turn 1").resize(40, 10)
    ada.until("This window is 40x10").resize(120, 40)
    ada.until(r".{78}Turn 1").send("Q").until("Quit").send("\r")
    assert ada.exit_status() == 0
    assert ada.output.rfind(b"\x1b[?1049l") > ada.output.rfind(b"\x1b[?1049h")

    server.kill()
    server.start()
    ssh(server, "-oStrictHostKeyChecking=yes", key="ada").until("Resume floor 1, turn 1")
    ssh(server, key="eve").until("► Play").send("\r").until("Your name").send("Ada\r").until(
        "That name is taken"
    )


def test_a_visitor_without_a_key_plays_and_is_told_how_to_keep_the_name(serve, ssh):
    ssh(serve(WITH_SSH)).until("► Play").send("\r").until("Your name").send("Ada\r").until(
        "without an SSH key"
    )


def test_a_key_that_is_offered_but_not_held_stands_for_nobody(serve, ssh, tmp_path):
    server = serve(WITH_SSH)
    ssh(server, key="ada").until("► Play").send("\r").until("Your name").send("Ada\r").until(
        "New run"
    )
    (tmp_path / "key-ada").write_text("no private key")
    ssh(server, key="ada").until("► Play")


def test_a_terminal_without_utf8_or_colours_gets_neither(serve, ssh):
    guest = ssh(serve(WITH_SSH), key="ada", env={"LANG": "C", "TERM": "vt100"}).until("> Play")
    assert guest.output.isascii()
    assert {glyph.fg for row in guest.screen.buffer.values() for glyph in row.values()} == {
        "default"
    }


@pytest.mark.parametrize(
    ("flags", "command", "answer"),
    [
        ((), ("id",), "exec request failed"),
        (("-s",), ("sftp",), "subsystem request failed"),
        (("-T",), (), "needs a terminal"),
        (("-W", "127.0.0.1:{port}"), (), "open failed"),
        (("-N", "-oExitOnForwardFailure=yes", "-R", "0:127.0.0.1:{port}"), (), "forwarding failed"),
    ],
)
def test_it_offers_no_command_file_transfer_or_forwarding(serve, ssh, flags, command, answer):
    server = serve(WITH_SSH)
    guest = ssh(server, *(one.format(port=server.port) for one in flags), command=command)
    assert guest.until(answer).exit_status() != 0


def test_a_connection_counts_against_limits_and_bans_before_it_logs_in(serve, ssh):
    server = serve(WITH_SSH + "limits.connections = 1")
    with socket.create_connection(("127.0.0.1", server.ssh_port)) as idle:
        idle.recv(100)
        ssh(server).until("The tower is full")
    assert server.admin("ban-address", "127.0.0.1").returncode == 0
    assert ssh(server).until("Your address is banned").exit_status() == 1


def test_one_party_has_a_terminal_a_browser_and_an_ssh_player(serve, terminal, browser, ssh):
    server = serve(WITH_SSH)
    ann = terminal("join", server.address, "--name", "Ann", size=(100, 30)).until("New party")
    ann.send("j\r").until("Difficulty").send("\r")
    link = re.search(r"http://\S+", ann.until("walkup join http").text)[0]
    bob = browser(link).sign_in("Bob").until("You followed a link")
    bob.press("Enter").until("Ann\n")
    second = re.search(
        r"http://\S+", ann.until(lambda text: "Bob" in text and link not in text).text
    )[0]

    cy = (
        ssh(server, key="cy")
        .until("► Play")
        .send("\r")
        .until("Your name")
        .send("Cy\r")
        .until("Enter a code")
    )
    cy.send("jj\r").until("Paste an invite").send(f"\x1b[200~{second}\x1b[201~\r").until("Ann ")
    cy.send("/hello\r")
    bob.until("<Cy> hello").press(".")
    ann.until("Cy").send("\r").until("<Cy> hello")
    for screen, others in ((ann, "Bob Cy"), (cy, "Ann Bob")):
        screen.until(lambda text: all(re.search(rf"{one} .*♥", text) for one in others.split()))  # noqa: B023
    bob.until(lambda _: bob.page.locator("#party bdi").all_inner_texts() == ["Ann", "Cy"])
    assert bob.ask("[...renderer.floor.actors.all.keys()].filter(id => id < 0).length") == 2


def test_a_recording_gives_the_same_cells_by_ssh_and_the_same_turn_on_the_page(
    serve, terminal, browser, ssh
):
    server = serve(WITH_SSH)
    run = finished_run(server)
    tab = (
        browser(f"{server.site}/replay/{run}")
        .until("Rusher x1")
        .press("End")
        .until("Rusher: Killed")
    )
    options = {"size": (100, 30), "env": {"COLORTERM": "truecolor"}}
    local = terminal("replay", f"{server.site}/replay/{run}", **options)
    remote = (
        ssh(server, key="cy", **options)
        .until("► Play")
        .send("\r")
        .until("Your name")
        .send("Cy\r")
        .until("Enter a code")
    )
    remote.send("jj\r").until("Paste an").send(f"\x1b[200~{server.site}/replay/{run}\x1b[201~\r")
    ends = [
        one.until("Rusher x1").send("\x1b[F").until("Rusher: Killed") for one in (local, remote)
    ]
    turn = re.search(r"Turn \d+", tab.text)[0]
    remote.until(lambda text: text == local.until(turn).text)
    first, second = (
        [[one.screen.buffer[y][x] for x in range(100)] for y in range(30)] for one in ends
    )
    assert [list(map(_look, row)) for row in first] == [list(map(_look, row)) for row in second]


def _look(cell):
    return cell.data, cell.bg, cell.data != " " and (cell.fg, cell.bold)


def test_visitors_who_have_not_signed_in_yet_keep_no_newcomer_out(serve):
    address = "127.0.0.1", int(serve(WITH_SSH).ssh_port)
    with ExitStack() as stack:
        for _ in range(60):
            link = stack.enter_context(socket.create_connection(address, 20))
            assert link.recv(200).startswith(b"SSH-")


@pytest.mark.parametrize(
    ("term", "rich"), [("xterm-256color", True), ("vt220", False), ("linux", False)]
)
def test_a_visitor_is_drawn_for_their_own_terminal(serve, ssh, term, rich):
    output = ssh(serve(WITH_SSH), env={"TERM": term}).until("Play").output
    assert (b"\x1b[?1049h" in output, b"\x1b[38;5;" in output) == (rich, rich)


def test_any_text_will_do_for_the_kind_of_terminal(serve, ssh):
    server = serve(WITH_SSH)
    for term in ("__init__", "_aliases", "../../os", "dumb", "%s{0}\x1b", "x" * 2000):
        ssh(server, env={"TERM": term}).until("Play")
    assert "Traceback" not in server.log.read_text()
