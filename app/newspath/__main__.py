import sys

from newspath.cli import main

sys.exit(main())
