#!/bin/bash
# The spatial index has a form for each width of vector, and an ordinary build tests only one.
source "$(dirname "$0")/harness.sh"

passes_its_tests_with() {
    local libraries
    read -ra libraries <<<"$(pkg-config --cflags --libs check)"
    "${CC:-cc}" -std=c11 -D_XOPEN_SOURCE=700 -O2 -ffp-contract=off "$@" -I"$ROOT/runtime/core" \
        "$ROOT/tests/unit/space_test.c" "$ROOT/tests/unit/suite.c" "${libraries[@]}" -lm -o space_test
    expect_status 0 ./space_test
}

check_in_parallel passes_its_tests_with -DAST_PORTABLE_LANES
if grep -qsw avx2 /proc/cpuinfo; then
    check_in_parallel passes_its_tests_with -mavx2 -mbmi -mbmi2 -mpopcnt
fi
finish
