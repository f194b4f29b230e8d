#!/bin/bash
# Games give the same bits under every compiler, level and processor, and flags that would change them have no say.
# The larger examples take minutes to optimise in every way, so they get one build of each sort. GAMES="a.ast b.ast"
# gives those games every build, in place of the smaller examples and the acceptance programs.
source "$(dirname "$0")/harness.sh"
source "$ROOT/tests/embedding/building.sh"

TICKS=${TICKS:-2000}
ALL=$SCRATCH/all
LARGE=$SCRATCH/large
FLOATS=$SCRATCH/floats

# The plain plan, unoptimised, is the oracle.
record() {
    local folder=$1
    shift
    emit_games plain -O0 "$@"
    emit_games "$folder" "" "$@"
    build_player plain gcc -std=c11
    ./play "$TICKS" 0 >"$folder/expected"
    expect_equal "$(grep -c ' ok$' "$folder/expected")" $#
}

input_and_time_reach_the_hash() {
    emit_games out "" "$FIXTURES/floats.ast"
    build_player out tcc
    [[ $(./play 1) != "$(./play 2)" ]]
    sed 's/axis(.pilot, .steer)/0/' "$FIXTURES/floats.ast" >deaf.ast
    emit_games out "" deaf.ast
    build_player out tcc
    [[ $(./play "$TICKS") != "$(cat "$FLOATS/expected")" ]]
}

# The programs' own tests reach what random input does not. Each prints the hash on which it ends.
test_hashes() {
    local compiler=$1
    shift
    CC=$compiler CFLAGS=$* "$ASTERISMC" test --hash "${TESTED[@]}"
}

record_tests() {
    test_hashes gcc >"$ALL/expected tests"
    expect_in "$ALL/expected tests" " 0 failed"
}

plays_alike_under() {
    build_player "$ALL" "$@"
    ./play "$TICKS" 0xA5 | diff -u "$ALL/expected" -
}

agrees_under() {
    plays_alike_under "$@"
    test_hashes "$@" | diff -u "$ALL/expected tests" -
}

agrees_on_aarch64() {
    build_player "$ALL" aarch64-linux-gnu-gcc -static "$@"
    qemu-aarch64 ./play "$TICKS" 0xFF | diff -u "$ALL/expected" -
    test_hashes "'$FIXTURES/emulated_cc.sh'" "$@" | diff -u "$ALL/expected tests" -
}

large_games_play_alike_under() {
    local emulator=()
    [[ $1 != aarch64* ]] || emulator=(qemu-aarch64)
    build_player "$LARGE" "$@"
    "${emulator[@]}" ./play "$TICKS" 0xA5 | diff -u "$LARGE/expected" -
}

reads_no_garbage() {
    build_player "$ALL" gcc -g
    valgrind --quiet --error-exitcode=1 ./play 60 >valgrind.txt
    ./play 60 0 | diff -u - valgrind.txt
}

builds_for_windows() {
    build_player "$ALL" x86_64-w64-mingw32-gcc -std=c11 "${STRICT[@]}"
    [[ -s play.exe ]]
}

is_refused() {
    if build_player "$FLOATS" "$@" 2>stderr; then fail "it compiled"; fi
    grep -q 'error.*Asterism' stderr || fail "$(cat stderr)"
}

# What no macro shows is either made harmless or caught by `init`.
has_no_say() {
    build_player "$FLOATS" "$@"
    ./play "$TICKS" 0 >stdout
    grep -q ' init: ' stdout || diff -u "$FLOATS/expected" stdout
}

is_harmless() {
    build_player "$FLOATS" "$@"
    ./play "$TICKS" 0 | diff -u "$FLOATS/expected" -
}

# Linking with this flag makes the processor flush denormals in the whole program.
init_notices_the_linkers_fast_math() {
    build_player "$FLOATS" gcc
    gcc -I"$CORE" -c "$FIXTURES/play.c" "$FLOATS/games.c" "$FLOATS"/1/*_reflect.c
    gcc -ffast-math ./*.o -lm -o play
    expect_status 0 ./play 1 0
    expect_in stdout "init: denormal"
}

# A host may include a game's source after its header.
is_harmless_in_one_file() {
    emit_games out "" "$FIXTURES/floats.ast"
    mv out/1/floats.c out/1/floats.inc
    printf '#include "floats.h"\n#include "floats.inc"\n' >out/1/floats.c
    build_player out "$@"
    ./play "$TICKS" 0 | diff -u "$FLOATS/expected" -
}

cd "$ROOT" || exit
small=(examples/{pong,breakout,clowder,apple_catching,dungeon}/*.ast tests/acceptance/*.ast)
read -rd '' -a games <<<"${GAMES:-$(grep -lE '^game\s' "${small[@]}" | xargs grep -L 'extern fn')}"
mapfile -t large < <(grep -lE '^game\s' examples/*/*.ast | xargs grep -L 'extern fn' |
    grep -vxFf <(printf '%s\n' "${small[@]}"))
TESTED=("${games[@]/#/$ROOT/}")
check record "$ALL" "${TESTED[@]}" "$FIXTURES/floats.ast"
check record "$LARGE" "${large[@]/#/$ROOT/}"
check record_tests
check record "$FLOATS" "$FIXTURES/floats.ast"
check input_and_time_reach_the_hash

for level in "-O3 -march=native" -O2 -O0; do
    for compiler in gcc clang; do
        # shellcheck disable=SC2086 # A level may be two words.
        check_in_parallel agrees_under $compiler $level
    done
    check_in_parallel agrees_on_aarch64 "${level% *}"
done
check_in_parallel large_games_play_alike_under gcc -O2 -march=native
check_in_parallel large_games_play_alike_under clang -fsanitize=address,undefined -fno-sanitize-recover=all
check_in_parallel large_games_play_alike_under aarch64-linux-gnu-gcc -static
check_in_parallel agrees_under tcc
check_in_parallel plays_alike_under gcc -fsanitize=address,undefined -fno-sanitize-recover=all
check_in_parallel reads_no_garbage
check_in_parallel builds_for_windows

for flag in -ffast-math -Ofast -ffinite-math-only; do
    check_in_parallel is_refused clang "$flag"
    check_in_parallel is_refused gcc "$flag"
done
for flag in -funsafe-math-optimizations -freciprocal-math -fno-signed-zeros -fsingle-precision-constant; do
    check_in_parallel is_refused gcc "$flag"
done
for flag in -funsafe-math-optimizations -freciprocal-math -fno-signed-zeros -fno-honor-nans -fno-honor-infinities \
    -fapprox-func -ffp-contract=fast; do
    check_in_parallel has_no_say clang -O2 -march=native "$flag"
done
check_in_parallel is_harmless gcc -O3 -march=native -ffp-contract=fast -flto
check_in_parallel is_harmless clang -O3 -march=native -ffp-contract=on -funsigned-char
check_in_parallel is_harmless_in_one_file gcc -O3 -march=native
check_in_parallel is_harmless_in_one_file clang -O3 -march=native
if [[ $(uname -m) == x86_64 ]]; then
    check_in_parallel is_refused gcc -mfpmath=387
    check_in_parallel init_notices_the_linkers_fast_math
fi
finish
