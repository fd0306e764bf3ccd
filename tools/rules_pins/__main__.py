"""python -m tools.rules_pins"""

import sys

from tools.rules_pins.renewal import RefusedError, renew_rules
from walkup_server.game import RULES_VERSION

try:
    renew_rules(RULES_VERSION)
except RefusedError as error:
    sys.exit(str(error))
