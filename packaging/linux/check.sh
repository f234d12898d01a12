#!/bin/bash
# check.sh [SUITE]: install dist/'s .deb and archive on a bare Debian with no Python, and smoke-test both.
# Needs root, debootstrap, xvfb-run, and a python3 with pypdf and pillow.
set -euo pipefail
project=$(realpath "$(dirname "$0")/../..")
suite=${1:-bookworm}
bare=$project/build/roots/$suite
work=$project/build/check-linux
root=$work/root
inside() { "$project/packaging/in-root.sh" "$root" "$@"; }
smoke() {
    xvfb-run -a -s "-screen 0 1366x768x24 -ac" python3 "$project/packaging/smoke.py" "$2" \
        --through "'$project/packaging/in-root.sh' '$root'" --keep "$work/$1"
}
trap 'echo "Failed at line $LINENO: $BASH_COMMAND" >&2' ERR

[ -e "$bare/usr/bin/apt-get" ] || debootstrap --variant=minbase "$suite" "$bare" >/dev/null
rm -rf "$work" && mkdir -p "$work" && cp -a "$bare" "$root"
cd "$project/dist"

echo "The .deb"
inside apt-get update -qq
inside env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends ./hexjourney_*.deb >/dev/null
test -z "$(find "$root/usr/bin" -name 'python*')"
grep -q 'application/x-hexjourney:\*.hexjourney' "$root/usr/share/mime/globs2"
# Every library finds what it needs, but for the GTK look, which is used only on desktops that have GTK.
inside find /usr/lib/hexjourney -type f -name '*.so*' ! -name libqgtk3.so \
    -exec env LD_LIBRARY_PATH=/usr/lib/hexjourney/_internal ldd {} + >"$work/libraries.txt"
if grep 'not found' "$work/libraries.txt"; then exit 1; fi
smoke deb /usr/bin/hexjourney
inside dpkg --purge hexjourney >/dev/null
test ! -e "$root/usr/lib/hexjourney"

echo "The portable archive"
mkdir "$root/opt/My Games"
tar -xf HexJourney-*-linux-*.tar.xz -C "$root/opt/My Games"
smoke archive "/opt/My Games/HexJourney/hexjourney"
inside "/opt/My Games/HexJourney/add-to-menu.sh"
grep -qx 'Exec="/opt/My Games/HexJourney/hexjourney" %f' "$root/root/.local/share/applications/hexjourney.desktop"
inside "/opt/My Games/HexJourney/add-to-menu.sh" --remove
test -z "$(grep -rl hexjourney "$root/root/.local/share")"
echo "Both Linux downloads work."
