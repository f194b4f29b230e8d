#!/bin/bash
# Each limit of docs/limits.md from both sides, under a cap on CPU time and memory. tests/limits/cases.py has the programs.
source "$(dirname "$0")/harness.sh"

CASES=$ROOT/tests/limits/cases.py

emit_under_caps() {
    (ulimit -t 10 -v $((3 * 1024 * 1024)) && exec "$ASTERISMC" emit game.ast -o c)
}

hopeless() {
    local words
    words=$(python3 "$CASES" "$1" past)
    expect_status 1 emit_under_caps
    expect_in stderr "$words"
    [[ $1 == many_mistakes ]] || expect_equal "$(grep -c 'error: ' stderr)" 1
    rm ./*.ast
}

large() {
    hopeless "$1"
    python3 "$CASES" "$1" at >/dev/null
    expect_status 0 emit_under_caps
    rm ./*.ast
}

deep() {
    large "$1"
    clang -std=c11 -fsyntax-only -I "$ROOT/runtime/core" c/g.c
}

while read -r group name; do
    check_in_parallel "$group" "$name"
done < <(python3 "$CASES")
finish
