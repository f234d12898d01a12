#!/bin/bash
# Installs dist/'s Windows installer under Wine, smoke-tests it, upgrades over it and uninstalls it.
# Needs a build made under Wine, Wine 11.5 or later with its 32-bit part, a display, and a python3 with pypdf and pillow.
set -euo pipefail
project=$(realpath "$(dirname "$0")/../..")
work=$project/build/check-windows
export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
user=$WINEPREFIX/drive_c/users/$(id -un)
app=$user/AppData/Local/Programs/HexJourney
own=$user/AppData/Local/HexJourney
shortcut="$user/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/HexJourney.lnk"
listing='HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\HexJourney'
install() { wine "$project"/dist/HexJourney-*-windows.exe /S; }
trap 'echo "Failed at line $LINENO: $BASH_COMMAND" >&2' ERR
trap 'wineserver --kill || true' EXIT

rm -rf "$work" && mkdir -p "$work" && cd "$work"
wineboot --init 2>/dev/null
# Wine's C library lacks functions that numpy needs, so use Microsoft's, as Windows would.
timeout 60 wineserver --wait
cp "$project/build/windows/python/ucrtbase.dll" "$WINEPREFIX/drive_c/windows/system32"
WINEDLLOVERRIDES+=';ucrtbase=n,b'

echo "Install"
install
test -e "$shortcut"
wine reg query "$listing" >/dev/null
python3 "$project/packaging/smoke.py" "$app/hexjourney.exe" --windowed "$app/hexjourney-window.exe" \
    --through wine --keep "$work/smoke"

echo "Double-click a campaign"
campaigns=("$user/Documents/my campaign.hexjourney" "$app/beside.hexjourney" "$app/_internal/within.hexjourney")
original=$project/maps/harrowmarch.hexjourney
for campaign in "${campaigns[@]}"; do cp "$original" "$campaign"; done
# Windows reads a user's own file types, and Wine only the machine's.
for key in .hexjourney HexJourney.Campaign; do
    wine reg copy "HKCU\\Software\\Classes\\$key" "HKLM\\Software\\Classes\\$key" /s /f >/dev/null
done
wine start "$(winepath --windows "${campaigns[0]}")"
for _ in $(seq 60); do if grep -qs "my campaign" "$own/settings.ini"; then break; fi; sleep 1; done
grep -q "my campaign" "$own/settings.ini"

echo "Refuse to upgrade while the app is open"
if install; then exit 1; fi
test -e "$app/_internal/base_library.zip"
wine taskkill /im hexjourney-window.exe >/dev/null
timeout 60 wineserver --wait

echo "Upgrade"
echo spoilt >"$app/_internal/base_library.zip"
install
test -e "$shortcut"
wine "$app/hexjourney.exe" info "$(winepath --windows "${campaigns[1]}")" </dev/null | grep Harrowmarch

echo "Uninstall"
wine "$app/uninstall.exe" /S
timeout 60 wineserver --wait
for campaign in "${campaigns[@]}"; do cmp "$original" "$campaign"; done
test "$(find "$app" -type f | wc -l)" = 2
test -e "$own/settings.ini"
test ! -e "$shortcut"
for key in "$listing" 'HKCU\Software\Classes\.hexjourney' 'HKCU\Software\Classes\HexJourney.Campaign'; do
    if wine reg query "$key" >/dev/null 2>&1; then echo "$key is left" >&2 && exit 1; fi
done
echo "The Windows installer works under Wine."
