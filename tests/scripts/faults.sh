#!/bin/bash
# Each tests/faults/NAME.ast has a test that faults. `//~ fault: WORDS` marks the line that the message must name, and
# words that it must hold, under both plans.
source "$(dirname "$0")/harness.sh"

CASES=$ROOT/tests/faults

faults_under_both_plans() {
    local plan line words
    grep -n '//~ fault: ' "$CASES/$1" | sed 's|:.*//~ fault: | |; s/\r$//' >markers || fail "$1 has no marker"
    for plan in -O0 --verify; do
        expect_status 1 env -C "$CASES" "$ASTERISMC" test "$plan" "$1"
        # A compile error or a crash would fail the test too, but would speak here.
        expect_not_in stderr "error: "
        while read -r line words; do
            grep -F -- "$1:$line:" stdout >message || fail "with $plan, no fault names $1:$line:"$'\n'"$(cat stdout)"
            expect_in message "$words"
        done <markers
    done
}

for case in "$CASES"/*.ast; do
    check_in_parallel faults_under_both_plans "${case##*/}"
done
finish
