"""The pytest plugin behind `make quick`: only tests that stay inside this process, on one seed."""

import sys

import pytest
from hypothesis import settings

_OUTSIDE_FIXTURES = {"browser", "hosted", "serve", "terminal"}
_OUTSIDE_EVENTS = {"socket.bind", "socket.connect", "subprocess.Popen", "os.fork", "os.forkpty"}
_SEED_PARAMETERS = {"seed", "seeds"}
_running = []


def _skip_on_reaching_outside(event, _):
    """Catches the tests that open a socket or start a process with no fixture to show it."""
    if _running and event in _OUTSIDE_EVENTS:
        pytest.skip("it needs a socket or a process, so `make test` runs it")


def pytest_sessionstart():
    sys.addaudithook(_skip_on_reaching_outside)
    settings.register_profile("quick", settings.default, max_examples=15)
    settings.load_profile("quick")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    kept, left_out, seeded = [], [], set()
    for item in items:
        is_outside = _OUTSIDE_FIXTURES & set(item.fixturenames)
        (left_out if is_outside or item.function in seeded else kept).append(item)
        if _SEED_PARAMETERS & set(item.fixturenames):
            seeded.add(item.function)
    config.hook.pytest_deselected(items=left_out)
    items[:] = kept


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    _running.append(item)
    try:
        return (yield)
    finally:
        _running.clear()
