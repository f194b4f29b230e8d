#!/bin/bash
# Pages in headless Chromium, against the native builds of the same games. The cases are in tests/web/pages_in_browser.py.
source "$(dirname "$0")/harness.sh"

make -s -C "$ROOT" gallery BUILD="$(realpath --relative-to="$ROOT" "$BUILD")" >/dev/null || exit
python3 -B "$ROOT/tests/web/pages_in_browser.py" "$BUILD/gallery" "$SCRATCH"
