#!/bin/sh
# Puts this copy of writerid in the desktop's menu. Run it again after moving the folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
menu="${XDG_DATA_HOME:-$HOME/.local/share}/applications"
mkdir -p "$menu"
{
    grep -v -e '^Exec=' -e '^Icon=' "$here/writerid.desktop"
    printf 'Exec="%s/writerid-gui" %%f\nIcon=%s/writerid.png\n' "$here" "$here"
} >"$menu/writerid.desktop"
echo "Added $menu/writerid.desktop"
