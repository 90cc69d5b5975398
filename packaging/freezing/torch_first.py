"""Runs before all else on Windows, where c10.dll fails to start once Qt is loaded (WinError 1114).

Importing the whole of torch would do too, but would keep the window waiting.
"""

import ctypes
import sys
from pathlib import Path

ctypes.CDLL(str(Path(sys.prefix, "torch", "lib", "c10.dll")))
