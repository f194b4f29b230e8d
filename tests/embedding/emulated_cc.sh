#!/bin/bash
# A C compiler for aarch64 whose programs start qemu-user by themselves, so that `asterismc test` can run them.
set -eu
aarch64-linux-gnu-gcc -static "$@"
if [[ " $* " == *" -lm -o "* ]]; then
    program=${*: -1}
    mv "$program" "$program.aarch64"
    # shellcheck disable=SC2016 # The launcher expands them.
    printf '#!/bin/sh\nexec qemu-aarch64 "$0.aarch64" "$@"\n' >"$program"
    chmod +x "$program"
fi
