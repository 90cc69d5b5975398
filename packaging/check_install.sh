#!/usr/bin/env bash
# Installs the committed project as a wheel and from a git URL, away from the checkout, and finds a path with each.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
python3 -m venv venv
echo "Ana Roe founded Delmar, which has sued Kestrel Marine." >story.txt

git clone --quiet "$root" clone
venv/bin/pip wheel --quiet --no-deps --wheel-dir dist ./clone
rm -rf clone
for source in dist/newspath-*.whl "git+file://$root"; do
    venv/bin/pip install --quiet "$source"
    venv/bin/newspath --library library.sqlite path story.txt "Ana Roe" "Kestrel Marine" |
        grep "^Ana Roe → Delmar → Kestrel Marine"
    venv/bin/pip uninstall --quiet --yes newspath
done
