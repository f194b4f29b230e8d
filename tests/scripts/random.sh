#!/bin/bash
# Random programs give the same hashes under the plain plan and the planner's. To try more of them, or to cut one down,
# run tests/random/compare.py by itself.
source "$(dirname "$0")/harness.sh"

export PYTHONDONTWRITEBYTECODE=1

# agree CC CFLAGS FIRST_SEED COUNT [FLAG...]
agree() {
    CC=$1 CFLAGS=$2 python3 "$ROOT/tests/random/compare.py" "$ASTERISMC" "${@:3}"
}

check_in_parallel agree tcc "" 0 120 --coverage
check_in_parallel agree gcc "-O2" 1000 6
check_in_parallel agree clang "-O1 -fsanitize=address,undefined -fno-sanitize-recover=all" 2000 4
finish
