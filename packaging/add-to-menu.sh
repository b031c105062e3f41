#!/bin/sh
# Adds this folder's sigdesk to your applications menu. Run it again if you move the folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications

# A desktop entry escapes these twice within quotes, and doubles a percent sign.
program=$(printf '%s' "$here/sigdesk" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
icon=$(printf '%s' "$here/sigdesk.png" | sed 's/\\/\\\\/g')
mkdir -p "$menu"
{
    grep -v -e '^Exec=' -e '^Icon=' "$here/sigdesk.desktop"
    printf 'Exec="%s"\nIcon=%s\n' "$program" "$icon"
} >"$menu/sigdesk.desktop"
printf 'Wrote %s\n' "$menu/sigdesk.desktop"
