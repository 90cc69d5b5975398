"""The files that ship with Newspath: trained weights, the starter graph and sample articles."""

from pathlib import Path

_ROOT = Path(__file__).parent
WEIGHTS = _ROOT / "weights"
STARTER_GRAPH = _ROOT / "starter-graph"
SAMPLES = _ROOT / "samples"
FIRST_SAMPLE = SAMPLES / "casino-royale.txt"
# The two names that the first run points at, one a line.
HINTED_NAMES = FIRST_SAMPLE.with_suffix(".names")
ICON = _ROOT / "icons" / "newspath.svg"
CREDITS = _ROOT / "credits.txt"
# Only an installed build has this.
LICENCES = _ROOT / "licences.txt"
# Only an installer that was built with a graph has this.
PREPARED_LIBRARY = _ROOT / "prepared-library.sqlite"
