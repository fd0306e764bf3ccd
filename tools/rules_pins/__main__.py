"""Renews the files in tests/pins.

python -m tools.rules_pins
"""

import sys

from tools.rules_pins.renewal import RefusedError, renew_rules, renew_snapshot_fields
from walkup_server.game import RULES_VERSION
from walkup_server.view.snapshots import SNAPSHOT_VERSION, Saved

try:
    renew_snapshot_fields(Saved, SNAPSHOT_VERSION)
    renew_rules(RULES_VERSION)
except RefusedError as error:
    sys.exit(str(error))
