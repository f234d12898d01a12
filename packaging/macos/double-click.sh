#!/bin/bash
# double-click.sh APP: open a campaign as Finder does, and see that it reaches the app's recent files.
set -euo pipefail
app=$1
scratch=$(mktemp -d)
"$app/Contents/MacOS/hexjourney" convert "$app/Contents/Resources/hexjourney/maps/tablelands.hexjourney" \
    "$scratch/double-clicked.hexjourney"
/System/Library/Frameworks/CoreServices.framework/Frameworks/LaunchServices.framework/Support/lsregister -f "$app"
open --env HEXJOURNEY_HOME="$scratch" "$scratch/double-clicked.hexjourney"
for _ in $(seq 60); do
    if grep -qs double-clicked "$scratch/settings/settings.ini"; then
        echo "The campaign opened."
        exit 0
    fi
    sleep 1
done
echo "The campaign did not open." >&2
exit 1
