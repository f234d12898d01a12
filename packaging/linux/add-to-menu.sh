#!/bin/sh
# Adds this copy of HexJourney to your applications menu, and has it open .hexjourney files.
# Run it again after moving the folder, or with --remove to undo it.
set -eu
here=$(dirname "$(readlink -f "$0")")
share=${XDG_DATA_HOME:-$HOME/.local/share}
entry=applications/hexjourney.desktop

cd "$here/share"
if [ "${1:-}" = --remove ]; then
    find . -type f | while read -r file; do rm -f "$share/$file"; done
    echo "HexJourney is no longer in your applications menu."
else
    mkdir -p "$share"
    cp -R . "$share"
    # A desktop entry unescapes its value twice: as a string, then as a quoted argument.
    quoted=$(printf %s "$here" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
    { grep -v '^Exec=' "$entry"; printf 'Exec="%s/hexjourney" %%f\n' "$quoted"; } >"$share/$entry"
    echo "HexJourney is in your applications menu."
fi
if command -v update-mime-database >/dev/null; then update-mime-database "$share/mime" 2>/dev/null; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$share/applications"; fi
