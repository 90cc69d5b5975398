#!/usr/bin/env bash
# Types the README's two commands as written, in a fresh clone of what is committed, with an empty home folder.
# The first must open the window on an article, and the second must pass. It downloads packages and models.
set -euo pipefail
if ! hash Xvfb xdotool 2>/dev/null; then
    echo "This needs more tools; run: apt install xvfb xdotool" >&2
    exit 2
fi
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
started=()
trap 'kill -- "${started[@]}" 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT
fail() { echo "FAILED: $*" >&2; exit 1; }

git clone --quiet "$root" "$scratch/clone"
cd "$scratch/clone"
mapfile -t commands < <(awk '/^```/ { if (seen) exit; next } /^\.\/start/ { seen = 1; print }' README.md)
((${#commands[@]} == 2)) || fail "the README's first block of ./start commands does not hold two"

mkdir "$scratch/home"
export HOME=$scratch/home
unset PYTHONPATH VIRTUAL_ENV HF_HOME HF_HUB_CACHE WAYLAND_DISPLAY "${!XDG_@}" "${!QT_@}" "${!NEWSPATH_@}"
exec {screen}< <(exec Xvfb -displayfd 1 -noreset -screen 0 1440x900x24)
started+=($!)
read -r -u "$screen" display
export DISPLAY=:$display

echo "[$SECONDS s] \$ ${commands[0]}"
setsid bash -c "${commands[0]}" &
window=$!
started+=("-$window")
until xdotool search --onlyvisible --name '. Newspath$' >/dev/null && [ -n "$(.venv/bin/newspath list)" ]; do
    kill -0 "$window" 2>/dev/null || fail "it ended before the window had opened an article"
    ((SECONDS < 1800)) || fail "the window opened no article in half an hour"
    sleep 5
done
echo "[$SECONDS s] The window is open: $(xdotool search --onlyvisible --name '. Newspath$' getwindowname)"
kill -- "-$window"

echo "[$SECONDS s] \$ ${commands[1]}"
env -u DISPLAY bash -c "${commands[1]}" || fail "${commands[1]}"
echo "[$SECONDS s] Passed."
