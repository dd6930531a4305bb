#!/usr/bin/env bash
# Shows on Linux that a package works away from the checkout, by running app/prove.py on it.
# Needs xvfb-run, and `packaging/start.py setup`.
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
trap 'rm -rf "$work"' EXIT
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

"$root/.venv/bin/python" "$root/packaging/app/prove.py" "$programs"
