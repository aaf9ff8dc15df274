#!/bin/sh
# Put the application in this folder into your desktop's menu, and open club files with it.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}

mkdir -p "$data/applications" "$data/mime/packages" "$data/icons/hicolor/scalable/apps"
cp "$here/_internal/manager_desk/resources/icons/app.svg" "$data/icons/hicolor/scalable/apps/manager-desk.svg"
cp "$here/manager-desk.xml" "$data/mime/packages/"
{
    grep -v '^Exec=' "$here/manager-desk.desktop"
    printf 'Exec="%s/manager-desk" %%f\n' "$here"
} > "$data/applications/manager-desk.desktop"
if command -v update-mime-database > /dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database > /dev/null; then update-desktop-database "$data/applications"; fi
