#!/usr/bin/env bash
# Shows on Linux that a package works away from the checkout: it enrols, searches, writes a PDF,
# runs the demo, and searches in its window. Needs xvfb-run and xdotool.
#
#   packaging/prove.sh app      the folder that `packaging/start.py app` built
#   packaging/prove.sh wheel    a wheel of the last commit
#   packaging/prove.sh git      an install from this repository's URL
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
if [ -z "${PROVE_DISPLAY:-}" ]; then
    PROVE_DISPLAY=1 exec xvfb-run --auto-servernum bash "$0" "$@"
fi
work=$(mktemp -d)
window=
trap '[ -z "$window" ] || { kill "$window"; wait "$window"; } || true; rm -rf "$work"' EXIT
cd "$work"

case "${1:-}" in
app)
    cp -a "$root/dist/writerid" "the app"
    programs="$work/the app"
    ;;
wheel | git)
    python3 -m venv venv
    programs="$work/venv/bin"
    source="git+file://$root"
    if [ "$1" = wheel ]; then
        venv/bin/pip wheel --quiet --no-deps --wheel-dir wheels "$source"
        source=$(echo wheels/*.whl)
        du -h "$source"
    fi
    venv/bin/pip install --quiet "$source"
    ;;
*)
    echo "usage: $0 app|wheel|git" >&2
    exit 2
    ;;
esac

cp -r "$root/resources/demo" scans
mkdir home tmp
# No Python, or any other program, is on this path.
bare=(env -i PATH=/nonexistent HOME="$work/home" TMPDIR="$work/tmp" LANG=C.UTF-8)
writerid() { "${bare[@]}" "$programs/writerid" "$@"; }
searches() { writerid journal collection | grep -ci search || true; }
letter=scans/questioned/synthetic-letter.png

writerid enrol collection scans/known
writerid search collection "$letter" --top 1 --json | grep '"Writer 07"' >/dev/null
writerid report collection "$letter" -o report.pdf
[ "$(head -c 5 report.pdf)" = %PDF- ]
writerid verify report.record.json
writerid demo
[ -s writerid-demo.pdf ]

before=$(searches)
"${bare[@]}" DISPLAY="$DISPLAY" XAUTHORITY="$XAUTHORITY" \
    "$programs/writerid-gui" collection "$letter" &
window=$!
timeout 60 xdotool search --sync --onlyvisible --name writerid >/dev/null
# The window decodes in a child process, so its search also shows that one can be started.
for _ in $(seq 60); do
    [ "$(searches)" -gt "$before" ] && break
    sleep 2
done
[ "$(searches)" -gt "$before" ]

echo "Proved ($1): enrolled, searched, reported, verified, ran the demo, searched in the window."
