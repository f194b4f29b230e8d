#!/bin/bash
# Replays what the fuzzers once found, which is kept in tests/fuzz/findings/NAME. Valgrind stands in for the sanitisers,
# since a second build of the compiler would cost more than all these cases.
source "$(dirname "$0")/harness.sh"

findings_stay_fixed() {
    cd "$ROOT"
    (ulimit -t 60 && TMPDIR=$OLDPWD valgrind -q --error-exitcode=1 --leak-check=full "$BUILD/fuzzers/$1" "tests/fuzz/findings/$1"/*)
}

accepted_findings_compile() {
    "$ROOT/tests/fuzz/compiles.sh" "$ASTERISMC" "$ROOT/tests/fuzz/findings/front_end"
}

for folder in "$ROOT"/tests/fuzz/findings/*/; do
    check_in_parallel findings_stay_fixed "$(basename "$folder")"
done
check accepted_findings_compile
finish
