#!/usr/bin/env bash
# Installs a .deb on a fresh, minimal Debian with no Python, and uses it as an analyst would, with no network:
# clicks two names, confirms a hop, upgrades, finds it still confirmed, and uninstalls.
#
#   sudo packaging/check_deb.sh dist/newspath_*.deb [FOLDER for screenshots]
#
# SUITE and MIRROR choose the system. BASE names a folder that debootstrap has made, to copy instead.
set -euo pipefail
[ $# -ge 1 ] || { echo "Give the .deb to check." >&2; exit 2; }
[ "$(id -u)" = 0 ] || { echo "This needs root, for chroot." >&2; exit 2; }
if ! hash debootstrap Xvfb xdotool import convert tesseract 2>/dev/null; then
    echo "This needs more tools; run: apt install debootstrap xvfb xdotool imagemagick tesseract-ocr" >&2
    exit 2
fi

# The work is done in namespaces of its own, so its mounts and processes end with it however it ends.
if [ -z "${CHECK_SCRATCH:-}" ]; then
    CHECK_SCRATCH=$(mktemp -d "${TMPDIR:-/var/tmp}/newspath-check.XXXXXX")
    trap 'rm -rf --one-file-system "$CHECK_SCRATCH"' EXIT
    CHECK_SCRATCH=$CHECK_SCRATCH unshare --mount --pid --kill-child --mount-proc "$BASH" "$0" "$@"
    exit
fi

package=$1
shots=${2:-$(dirname "$0")/../build/screenshots}
root=$CHECK_SCRATCH/root
library=$root/home/analyst/.local/share/newspath
mkdir -p "$shots"

step() { echo "[$SECONDS s] $*"; }
fail() { echo "FAILED: $*" >&2; exit 1; }
# The X tools use this too, or they could meet another X server of the same number.
offline() { unshare --net "$@"; }
cut_off=()
inside() {
    "${cut_off[@]}" env -i PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive "$(command -v chroot)" "$root" "$@"
}
apt_get() {
    inside apt-get -y -qq --no-install-recommends "$@" >"$CHECK_SCRATCH/apt.log" 2>&1 ||
        fail "$(cat "$CHECK_SCRATCH/apt.log")"
}
analyst() {
    offline chroot --userspec=analyst:analyst "$root" env -i --chdir=/home/analyst \
        HOME=/home/analyst PATH=/usr/bin LANG=C.UTF-8 DISPLAY="${DISPLAY:-}" "$@"
}
eventually() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        ((SECONDS < deadline)) || { shot failed; fail "waited in vain for: $*; see $shots/failed.png"; }
        sleep 1
    done
}
prints() { [[ $(analyst newspath "${@:2}" 2>&1) == *$1* ]]; }
shot() { offline import -window root "$shots/$1.png"; }

# Words are found by reading the screen, so the layout may change. The tallest is the one in the article.
on_screen() {
    place=$(offline import -window root png:- | convert - -colorspace Gray -resize 200% -threshold 60% png:- |
        OMP_THREAD_LIMIT=1 tesseract - - --psm 11 tsv 2>/dev/null |
        awk -F '\t' -v word="^[^A-Za-z]*$1[^A-Za-z]*$" '$12 ~ word && $10 > tallest + 2 {
            tallest = $10; x = ($7 + $9 / 2) / 2; y = ($8 + $10 / 2) / 2 } END { if (tallest) print int(x), int(y) }')
    [ -n "$place" ]
}
click() {
    eventually on_screen "$1"
    offline xdotool mousemove "${place% *}" "${place#* }" click 1 mousemove 0 0
}
open_and_click_two_names() {
    analyst sh -c 'echo $$ >window.pid && exec newspath story.txt' &
    window=$!
    eventually prints "A quarrel" list
    eventually on_screen Delmar
    sleep 2
    click Roe
    click Kestrel
}
close_window() {
    kill "$(cat "$root/home/analyst/window.pid")" || fail "the window had closed by itself"
    wait "$window" || true
}

step "Making a minimal system"
if [ -n "${BASE:-}" ]; then
    cp -a "$BASE" "$root"
else
    debootstrap --variant=minbase "${SUITE:-bookworm}" "$root" "${MIRROR:-http://deb.debian.org/debian}" >/dev/null
fi
mount -t proc proc "$root/proc"
mount -t tmpfs tmpfs "$root/dev/shm"
cp /etc/hosts "$root/etc/hosts"

step "Installing $(basename "$package")"
cp "$package" "$root/tmp/first.deb"
apt_get update
# A desktop has these libraries already; a minimal system must fetch them while it still can.
apt_get --download-only install /tmp/first.deb
cut_off=(offline)
apt_get install /tmp/first.deb
if compgen -G "$root/usr/bin/python*"; then fail "the system has Python"; fi
inside useradd --create-home analyst
analyst tee story.txt >/dev/null <<'END'
A quarrel at the harbour

Ana Roe founded Delmar, which has sued Kestrel Marine.
END

mkdir -p /tmp/.X11-unix "$root/tmp/.X11-unix"
mount -t tmpfs tmpfs /tmp/.X11-unix
mount --bind /tmp/.X11-unix "$root/tmp/.X11-unix"
read -r display < <(offline Xvfb -displayfd 1 -nolock -noreset -screen 0 1440x900x24)
export DISPLAY=:$display

step "Opening an article and clicking two names"
open_and_click_two_names
eventually on_screen Confirm
shot 1-path
step "Confirming a hop"
click Confirm
eventually prints confirmed history
eventually on_screen Withdraw
shot 2-confirmed
close_window

step "Upgrading"
version=$(dpkg-deb --field "$package" Version).1
dpkg-deb --raw-extract "$package" "$CHECK_SCRATCH/next"
sed -i "s/^Version: .*/Version: $version/" "$CHECK_SCRATCH"/next/{DEBIAN/control,opt/newspath/*/newspath-*/METADATA}
dpkg-deb -Znone --build "$CHECK_SCRATCH/next" "$root/tmp/next.deb" >/dev/null
apt_get install /tmp/next.deb
prints "$version" --version || fail "the upgrade did not take"
prints Confirmed path story.txt "Ana Roe" "Kestrel Marine" || fail "the hop is no longer confirmed"
open_and_click_two_names
eventually on_screen Best
eventually on_screen Withdraw
shot 3-upgraded
close_window
if grep -r --include=newspath.log . "$root/home"; then fail "the window logged a fault"; fi

step "Uninstalling"
before=$(md5sum "$library"/*)
apt_get purge newspath
if [ -e "$root/opt/newspath" ] || [ -L "$root/usr/bin/newspath" ]; then fail "files were left behind"; fi
[ "$(md5sum "$library"/*)" = "$before" ] || fail "the library changed"
step "Passed. The screenshots are in $shots."
