"""The commands and their arguments. Each imports what it needs only when it runs."""

import sys
from pathlib import Path

import click

from walkup import __version__, options
from walkup.argument_types import (
    FILE,
    SECONDS,
    TEXT,
    config_option,
    data_option,
    files,
    floor_range,
    offering,
    seed_range,
)
from walkup.cli.admin import admin
from walkup.cli.exit_status import run_to_status
from walkup.process import garbage


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="walkup %(version)s")
@options.text
@click.pass_context
def walkup(context: click.Context, text: bool) -> None:
    """Climb an office tower full of gunmen, free the hostages, reach the roof.

    Without a command, this opens the title screen. WALKUP_HOME sets the folder for saves.
    """
    if context.invoked_subcommand is None:
        from walkup.commands.play import play_locally
        from walkup.fronts.terminal import LaunchOptions

        play_locally(LaunchOptions(text=text))


@walkup.command()
@options.new
@options.seed
@options.mode
@options.difficulty
@options.overtime
@options.name
@options.pack
@options.tried
@options.language
@click.option("--browser", is_flag=True, help="Play in the default browser.")
@options.text
def play(
    new: bool,
    seed: str | None,
    mode: str,
    difficulty: str,
    overtime: int,
    name: str,
    pack: str,
    tried: tuple[str, ...],
    language: str,
    browser: bool,
    text: bool,
) -> None:
    """Continue the saved run, or start one.

    With --new, it asks before it abandons a saved run.
    """
    from walkup.commands.play import play_locally
    from walkup.fronts.terminal import LaunchOptions
    from walkup_protocol.messages import Start

    start = Start(mode, difficulty, seed, pack, overtime=overtime)
    play_locally(
        LaunchOptions(start, name, language, straight_in=True, new=new, text=text, browser=browser),
        tried,
    )


@walkup.command()
@click.option(
    "--host", type=TEXT, metavar="H", help="The address to listen on: 127.0.0.1 unless told."
)
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="P", help="8730 unless told. 0 picks one."
)
@data_option
@config_option
@click.option(
    "--ssh-port", type=click.IntRange(0, 65535), metavar="P", help="Serve the game over SSH too."
)
def serve(
    host: str | None, port: int | None, data: Path | None, config: Path | None, ssh_port: int | None
) -> None:
    """Host a tower for others to join and watch."""
    from walkup.commands.serve import serve

    serve(host, port, data, config, ssh_port)


@walkup.command()
@click.argument("address", type=TEXT, default="")
@options.name
@options.new
@options.seed
@options.pack
@options.language
@options.text
def join(
    address: str, name: str, new: bool, seed: str | None, pack: str, language: str, text: bool
) -> None:
    """Play on a hosted tower.

    ADDRESS is a host, host:port, a URL, or an invite or Mayday link. Without it,
    the tower last joined.
    """
    from walkup.commands.join import join_tower
    from walkup.fronts.terminal import LaunchOptions
    from walkup_protocol.messages import Start

    join_tower(
        address,
        LaunchOptions(
            Start(seed=seed, pack=pack),
            name,
            language,
            straight_in=new,
            new=new,
            text=text,
        ),
    )


@walkup.command()
@click.argument("address", type=TEXT, default="")
@click.argument("player", type=TEXT, default="")
@click.option("--name", type=TEXT, default="", metavar="N", help="The name to chat under.")
@options.language
@options.text
def watch(address: str, player: str, name: str, language: str, text: bool) -> None:
    """Watch a live run. Without PLAYER, choose from a list."""
    from walkup.commands.join import join_tower
    from walkup.fronts.terminal import LaunchOptions

    join_tower(address, LaunchOptions(name=name, language=language, watch=player, text=text))


@walkup.command()
@click.argument("address", type=TEXT, default="")
@options.json
def scores(address: str, as_json: bool) -> None:
    """Print scores and your history, here or on a tower."""
    from walkup.commands.scores import print_scores

    print_scores(address, as_json=as_json)


@walkup.command()
@click.argument("address", type=TEXT)
@options.json
@click.option(
    "--junit",
    type=FILE,
    metavar="FILE",
    help="Write a JUnit report.",
)
@click.option(
    "--only", type=TEXT, default="", metavar="TEXT", help="Only cases whose id or rule has this."
)
@click.option("--disruptive", is_flag=True, help="Add the flood cases. Not for a busy tower.")
@click.pass_context
def conform(
    context: click.Context,
    address: str,
    as_json: bool,
    junit: Path | None,
    only: str,
    disruptive: bool,
) -> None:
    """Test that a server follows the protocol."""
    from walkup.commands.conform import conform

    context.exit(0 if conform(address, only, junit, disruptive=disruptive, as_json=as_json) else 1)


@walkup.command()
@click.argument("source", metavar="RUN_OR_FILE", type=TEXT, shell_complete=files)
@click.option("--verify", is_flag=True, help="Play it again by the rules, and compare.")
@click.option("--export", type=FILE, metavar="FILE", help="Write a replay file, to share.")
@click.option("--cast", type=FILE, metavar="FILE", help="Write an asciicast.")
def replay(source: str, verify: bool, export: Path | None, cast: Path | None) -> None:
    """Watch a finished run again.

    RUN_OR_FILE is a run's id, `last`, a replay file, or a run's link on a tower.
    """
    from walkup.commands.replay import replay

    replay(source, check=verify, export=export, cast=cast)


@walkup.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    """Print the script that makes Tab complete commands.

    For bash, add to ~/.bashrc: eval "$(walkup completion bash)"
    """
    from click.shell_completion import shell_complete

    shell_complete(walkup, {}, "walkup", "_WALKUP_COMPLETE", f"{shell}_source")


walkup.add_command(admin)


@walkup.command("help", hidden=True)
@click.pass_context
def help_(context: click.Context) -> None:
    click.echo(context.find_root().get_help())


@walkup.command()
@click.argument("address", type=TEXT, default="")
@click.option(
    "--style",
    type=TEXT,
    default="loud",
    metavar="S",
    help="loud (the default), quiet, rush, camp or random.",
    shell_complete=offering("loud", "quiet", "rush", "camp", "random"),
)
@click.option("--seed", type=TEXT, metavar="S", help="Any text, or a range such as 1..200.")
@options.mode
@options.difficulty
@options.overtime
@click.option(
    "--party", type=click.IntRange(1, 4), default=1, metavar="N", help="1 to 4 bots together."
)
@options.pack
@options.name
@click.option(
    "--pace",
    type=SECONDS,
    default=0,
    metavar="SECONDS",
    help="Pause before each action.",
)
@options.json
def bot(
    address: str,
    style: str,
    seed: str | None,
    mode: str,
    difficulty: str,
    overtime: int,
    pack: str,
    name: str,
    pace: float,
    party: int,
    as_json: bool,
) -> None:
    """Let a bot play: in this process, or on the tower at ADDRESS."""
    from walkup.commands.bot import BotJob, run_bots
    from walkup_protocol.messages import Start

    job = BotJob(style, Start(mode, difficulty, None, pack, overtime=overtime), name, pace, party)
    run_bots(address, job, [None] if seed is None else seed_range(seed), as_json=as_json)


@walkup.command("map")
@click.option("--seed", type=TEXT, required=True, metavar="S", help="Any text, or a range: 1..200.")
@click.option("--floor", type=TEXT, required=True, metavar="N", help="A number, or a range: 1..8.")
@options.mode
@options.pack
@options.tried
@options.json
def map_(
    seed: str, floor: str, mode: str, pack: str, tried: tuple[str, ...], as_json: bool
) -> None:
    """Print a generated floor."""
    from walkup.commands.map import print_maps

    print_maps(seed_range(seed), floor_range(floor), mode, pack, tried, as_json=as_json)


@walkup.command()
@click.argument("pack", type=TEXT, default="")
@options.json
def check(pack: str, as_json: bool) -> None:
    """Validate a content pack, and count what is in it.

    PACK is a built-in pack's name or a folder. Without it, the tower.
    """
    from walkup.commands.check import check

    check(pack, as_json=as_json)


@walkup.command()
@click.argument("file", type=FILE)
@options.pack
@click.option(
    "--only",
    multiple=True,
    type=TEXT,
    metavar="ID",
    help="An id, or a pattern such as 'terrain.*'.",
)
def art(file: Path, pack: str, only: tuple[str, ...]) -> None:
    """Draw a contact sheet of a pack's art, as an SVG file."""
    from walkup.commands.art import draw_sheet

    draw_sheet(pack, file, only)


def main() -> None:
    garbage.defer_collection()
    sys.exit(run_to_status(walkup))
