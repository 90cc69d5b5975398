"""Tests an installed Newspath: from packaging/, run `python -m smoke PROGRAM [--graph]`."""

import sys
from pathlib import Path

from project import BuildError
from smoke.run import smoke_test

try:
    smoke_test(Path(sys.argv[1]).resolve(), with_graph="--graph" in sys.argv)
except BuildError as error:
    sys.exit(str(error))
print("The smoke test passed.")
