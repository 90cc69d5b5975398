#!/usr/bin/env bash
# Checks on Linux what otherwise runs only elsewhere or seldom: the Windows installer's script, the release
# workflow, the menu entry and our shell scripts.
set -euo pipefail
cd "$(dirname "$0")/.."
if ! hash makensis desktop-file-validate shellcheck actionlint 2>/dev/null; then
    echo "This needs actionlint, and: apt install nsis desktop-file-utils shellcheck" >&2
    exit 2
fi
actionlint .github/workflows/*.yml
shellcheck start packaging/*.sh
desktop-file-validate packaging/installers/debian/newspath.desktop
"${PYTHON:-.venv/bin/python}" -m pytest -q tests/test_packaging.py -k windows
