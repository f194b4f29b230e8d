#!/bin/bash
# Random programs give the same hashes under the plain plan and the planner's. To try more of them, or to cut one down,
# run tests/random/compare.py by itself.
source "$(dirname "$0")/harness.sh"

export PYTHONDONTWRITEBYTECODE=1

# agree CC CFLAGS FIRST_SEED COUNT [FLAG...]
agree() {
    CC=$1 CFLAGS=$2 python3 "$ROOT/tests/random/compare.py" "$ASTERISMC" "${@:3}"
}

each_pass_has_its_sabotage() {
    [ "$(python3 "$ROOT/tests/random/sabotage.py" | paste -sd, | sed 's/,/, /g')." = \
        "$("$ASTERISMC" test --help | sed -n 's/^Passes to disable: //p')" ]
}

check each_pass_has_its_sabotage
check_in_parallel agree tcc "" 0 80 --coverage
check_in_parallel agree tcc "" 100 4 --alone
# tcc's vectors have one lane, so only these can show a fault that needs several.
check_in_parallel agree gcc -O0 500 12
check_in_parallel agree gcc -O2 1000 3
check_in_parallel agree clang "-O1 -fsanitize=address,undefined -fno-sanitize-recover=all" 2000 2
check_in_parallel agree gcc "-O0 -fsanitize=address,undefined -fno-sanitize-recover=all" 3000 2
finish
