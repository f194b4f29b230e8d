# shellcheck shell=bash
# What every test script shares. A script is executable, and looks like this:
#
#     #!/bin/bash
#     source "$(dirname "$0")/harness.sh"
#
#     prints_its_version() {
#         expect_status 0 "$ASTERISMC" --version
#         expect_in stdout asterismc
#     }
#
#     check prints_its_version
#     finish
#
# Run one alone as `BUILD=build tests/scripts/NAME.sh`; MATCH=WORDS keeps only the cases whose names hold the words.
set -u

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
BUILD=$(cd "$ROOT" && cd "${BUILD:-build}" && pwd -P) || exit 1
SCRATCH=$(mktemp -d)
export ASTERISMC=$BUILD/asterismc
export XDG_CACHE_HOME=$BUILD/cache
export LC_ALL=C.UTF-8
unset MAKEFLAGS MAKELEVEL MFLAGS DISPLAY WAYLAND_DISPLAY
trap 'wait; rm -rf "$SCRATCH"' EXIT
case_count=0

run_case() {
    local folder=$1 status
    shift
    mkdir "$folder"
    # Not in a condition, where bash would ignore `set -e`.
    (
        set -eE -o pipefail
        trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR
        cd "$folder"
        "$@"
    ) >"$folder.log" 2>&1 </dev/null
    status=$?
    if ((status == 0)); then
        touch "$folder.passed"
    else
        printf 'FAIL %s\n%s\n' "$*" "$(sed 's/^/    /' "$folder.log")"
    fi
}

# check FUNCTION [ARGUMENT...]: one case. It runs in an empty folder, and fails at its first failing command.
check() {
    [[ $* == *"${MATCH:-}"* ]] || return 0
    case_count=$((case_count + 1))
    run_case "$SCRATCH/$case_count" "$@"
}

# As `check`, but beside the other cases that are started this way.
check_in_parallel() {
    [[ $* == *"${MATCH:-}"* ]] || return 0
    case_count=$((case_count + 1))
    while (($(jobs -pr | wc -l) >= ${JOBS:-2})); do wait -n; done
    run_case "$SCRATCH/$case_count" "$@" &
}

finish() {
    wait
    local passed
    passed=$(find "$SCRATCH" -maxdepth 1 -name '*.passed' | wc -l)
    echo "$passed passed, $((case_count - passed)) failed"
    ((passed == case_count))
}

fail() {
    echo "$*" >&2
    exit 1
}

# expect_status N COMMAND...: runs the command, and leaves its output in the files `stdout` and `stderr`.
expect_status() {
    local expected=$1 status=0
    shift
    "$@" >stdout 2>stderr || status=$?
    ((status == expected)) || fail "status $status, not $expected, from: $*"$'\n'"$(cat stdout stderr)"
}

# expect_in FILE TEXT
expect_in() {
    grep -qF -- "$2" "$1" || fail "$1 does not hold \`$2\`:"$'\n'"$(head -n 40 "$1")"
}

# expect_not_in FILE TEXT. Use this and not `! grep`, which `set -e` lets pass.
expect_not_in() {
    [[ -f $1 ]] || fail "there is no $1"
    if grep -F -- "$2" "$1"; then fail "$1 holds \`$2\`"; fi
}

# expect_equal ACTUAL EXPECTED
expect_equal() {
    [[ $1 == "$2" ]] || fail "got \`$1\`, not \`$2\`"
}

# Copies a small game, with a logic in a file of its own, a C host and its build files, into the current folder.
copy_counter_project() {
    cp "$ROOT"/tests/projects/counter/* .
}

# Prints the hash of its state after ten ticks. Arguments go to `asterismc run`.
# shellcheck disable=SC2120 # They are optional.
counter_hash() {
    "$ASTERISMC" run counter.ast --headless --ticks 10 --hash "$@"
}

# Changes what that game does, in the file that only a depfile knows of.
change_counter_logic() {
    sed -i 's/STRIDE = /STRIDE = 1/' pace.ast
}
