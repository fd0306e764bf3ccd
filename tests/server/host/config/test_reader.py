import pytest

from walkup_server.host.config.reader import read_config
from walkup_shared.errors import UserError

SAMPLE = 'port = 9000\ndata = "saves é"\n[web]\nproxies = ["127.0.0.1"]\n[limits]\nopen_runs = 3\n'


@pytest.mark.parametrize(
    "data",
    [
        SAMPLE.encode(),
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        SAMPLE.replace("\n", "  \r\n").encode(),
        SAMPLE.replace("9000", '"9000"').replace('["127.0.0.1"]', '"127.0.0.1"').encode(),
        SAMPLE.replace("[limits]", "[Limits]").replace("open_runs", "Open-Runs").encode(),
    ],
    ids=["plain", "byte-order mark", "utf-16", "crlf", "quotes", "case"],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, data):
    (tmp_path / "tower.toml").write_bytes(data)
    config = read_config(tmp_path / "tower.toml")
    assert (config.port, config.web.proxies, config.limits.open_runs) == (9000, ("127.0.0.1",), 3)
    assert config.data == str(tmp_path / "saves é")


@pytest.mark.parametrize(
    ("text", "key", "cure"),
    [
        ("prot = 1", "`prot`", "`port`, before any section"),
        ("open_runs = 1", "`open_runs`", "under [limits]"),
        ("[limits]\nport = 1", "`limits.port`", "before any section"),
        ("[limts]", "`limts`", "[limits]"),
        ("zzz = 1", "`zzz`", "Remove it"),
        ("port = 70000", "`port`", "from 0 to 65535"),
        ('host = ""', "`host`", "0.0.0.0"),
        ("host = 0", "`host`", "text in quotes"),
        ("packs = [3]", "`packs.1`", "text in quotes"),
        ("port = true", "`port`", "whole number"),
        ("port = 1\nPort = 2", "`Port`", "Remove one"),
        ("limits = 3", "`limits`", "Write [limits]"),
        ("[limits]\nconnections = 0", "`limits.connections`", "from 1"),
        ("[timing]\nidle_seconds = nan", "`timing.idle_seconds`", "above 0"),
        ('[accounts]\nregistration = "perhaps"', "`accounts.registration`", "true or false"),
        ('[web]\nproxies = ["nginx"]', "`web.proxies`", "IP addresses"),
        ('[web]\nhosts = ["https://x"]', "`web.hosts`", "bare names"),
        ('[web]\norigins = ["x"]', "`web.origins`", "scheme"),
        ('[tls]\nkey = "k"', "`tls.certificate`", "both"),
        ("host = localhost", "line 1", "straight quotes"),
    ],
)
def test_a_fault_names_the_file_the_key_and_the_cure(tmp_path, text, key, cure):
    (tmp_path / "tower.toml").write_text(text + "\n")
    with pytest.raises(UserError) as raised:
        read_config(tmp_path / "tower.toml")
    cause, advice = str(raised.value).split("\n")
    assert cause.startswith(str(tmp_path / "tower.toml"))
    assert key in cause
    assert cure in advice


def test_every_fault_is_named_at_once(tmp_path):
    (path := tmp_path / "tower.toml").write_text(
        'prot = 1\nssh.port = -1\nweb.origins = ["x", "y"]'
    )
    with pytest.raises(UserError) as raised:
        read_config(path)
    causes = str(raised.value).split("\n")[::2]
    assert [cause.removeprefix(f"{path}: ") for cause in causes] == [
        "`prot` is not a key here.",
        "`ssh.port` cannot be -1.",
        "`web.origins` holds 'x'.",
        "`web.origins` holds 'y'.",
    ]


def test_spaces_round_a_value_are_dropped_and_its_case_is_kept(tmp_path):
    (path := tmp_path / "tower.toml").write_text('host = " Tower.Example "\nweb.hosts = " A "')
    config = read_config(path)
    assert (config.host, config.web.hosts) == ("Tower.Example", ("A",))
