#!/bin/bash
# The embedding samples in examples/ build with their own build files, and do what they say.
source "$(dirname "$0")/harness.sh"

OUT=$SCRATCH/out
WARNINGS="-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror"

make_samples() {
    make --silent -C "$ROOT/examples" OUT="$OUT" CFLAGS="-O2 $WARNINGS"
}

# last_screen KEYS: what is on the terminal after one tick for each key.
last_screen() {
    printf '%s' "$1" | "$OUT/terminal" | tail -n 24 | sed 's/.*\x1b\[H//' >screen
}

repeated() {
    printf "%$2s" "" | tr ' ' "$1"
}

terminal_draws_and_obeys_keys() {
    last_screen x
    expect_in screen "Space to serve. First to 5 wins."
    expect_equal "$(sed -n 13p screen | cut -c 4,41,76)" "#O#"
    last_screen "$(repeated w 40) $(repeated x 20)"
    expect_not_in screen "Space to serve"
    expect_equal "$(sed -n '3p;13p' screen | cut -c 4 | tr -d '\n')" "# "
    (($(awk '/O/ { print index($0, "O") }' screen) < 35))
}

terminal_is_left_as_it_was() {
    # The key waits for the first frame, since a terminal that is not yet raw would keep it for a whole line.
    touch shown
    { until grep -q serve shown; do sleep 0.05; done && printf q; } |
        SHELL=/bin/sh timeout 60 script --quiet --return --flush --command \
            "stty -g >before && '$OUT/terminal' && stty -g >after" shown
    cmp before after
}

rollback_ends_on_one_hash() {
    expect_status 0 "$OUT/rollback"
    expect_equal "$(grep -cE '^peer [12]: [0-9a-f]{16} after [1-9][0-9]+ rollbacks$' stdout)" 2
    expect_equal "$(cut -d ' ' -f 3 stdout | uniq | wc -l)" 1
}

training_learns_alike_on_any_number_of_threads() {
    "$OUT/training" 1 >one
    "$OUT/training" 7 | diff -u one -
    (($(awk 'END { print $NF }' one) > $(awk 'NR == 1 { print $NF }' one)))
}

cmake_host_gathers_its_fruit() {
    ln -s "$ASTERISMC" asterismc
    make --silent -C "$ROOT" BUILD="$PWD" --old-file="$PWD/asterismc" install PREFIX="$PWD/prefix"
    cmake -G Ninja -S "$ROOT/examples/cmake_host" -B build -DCMAKE_PREFIX_PATH="$PWD/prefix" -DCMAKE_CXX_FLAGS="$WARNINGS"
    cmake --build build
    expect_equal "$(build/host)" $'fig: 5\npear: 2'
}

check make_samples
check_in_parallel terminal_draws_and_obeys_keys
check_in_parallel terminal_is_left_as_it_was
check_in_parallel rollback_ends_on_one_hash
check_in_parallel training_learns_alike_on_any_number_of_threads
check_in_parallel cmake_host_gathers_its_fruit
finish
