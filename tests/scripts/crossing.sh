#!/bin/bash
# A game that is saved under one plan and loaded under the other goes on as if it had never stopped, on every target.
# SEEDS="FIRST LAST" tries other random programs.
source "$(dirname "$0")/harness.sh"
source "$ROOT/tests/embedding/building.sh"

export PYTHONDONTWRITEBYTECODE=1

# Writes the C of each game under both plans, and their list.
emit_pairs() {
    local number=0 game plan
    for game; do
        for plan in -O0 ""; do
            number=$((number + 1))
            "$ASTERISMC" emit "$game" -o "out/$number" --prefix "game$number" $plan 2>stderr || fail "$(cat stderr)"
        done
    done
    {
        echo '#include "asterism_reflect.h"'
        seq -f 'extern const ast_game game%g_reflection;' $number
        echo "const ast_game *const games[] = {$(seq -f '&game%g_reflection,' -s ' ' $number) NULL};"
    } >out/games.c
}

# build_crossing COMPILER [FLAG...]
build_crossing() {
    "$@" -I"$CORE" "$ROOT/tests/saves/crossing.c" out/games.c out/*/*.c -lm -o crossing
}

all_cross() {
    emit_pairs "$@"
    build_crossing tcc
    expect_status 0 ./crossing
    expect_equal "$(wc -l <stdout)" $#
}

games_in() {
    local games
    mapfile -t games < <(cd "$ROOT" && eval "grep -lE '^game\s' $1" | xargs grep -L 'extern fn')
    all_cross "${games[@]/#/$ROOT/}"
}

random_programs() {
    local seed
    for seed in $(seq "$1" "$2"); do
        python3 "$ROOT/tests/random/generate.py" "$seed" >"$seed.ast"
    done
    all_cross ./*.ast
}

# The same input leaves the same bytes, whatever the compiler and the processor.
agrees_on_every_target() {
    emit_pairs "$ROOT/tests/saves/farm.ast" "$FIXTURES/floats.ast"
    build_crossing gcc -std=c11 "${STRICT[@]}"
    valgrind -q --error-exitcode=1 ./crossing .
    [[ -s 0.save && -s 2.save ]]
    build_crossing tcc
    ./crossing . read
    build_crossing aarch64-linux-gnu-gcc -static
    qemu-aarch64 ./crossing . read
}

check_in_parallel agrees_on_every_target
check_in_parallel games_in 'examples/*/*.ast'
check_in_parallel games_in 'tests/language/*.ast'
check_in_parallel games_in 'tests/library/*.ast'
check_in_parallel games_in 'tests/acceptance/*.ast'
# shellcheck disable=SC2086 # It is two words.
check_in_parallel random_programs ${SEEDS:-1 40}
finish
