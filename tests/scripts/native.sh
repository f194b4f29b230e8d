#!/bin/bash
# The commands that start a C compiler: `run`, `build` and `test`.
source "$(dirname "$0")/harness.sh"

PLAY=(--headless --ticks 10 --hash)

# Every case must also leave no temporary file.
in_project() {
    copy_counter_project
    mkdir "temporary files"
    export TMPDIR="$PWD/temporary files"
    "$@"
    expect_equal "$(ls -A "$TMPDIR")" ""
}

# Makes CC a compiler that notes its arguments in the file `calls`.
spy_on_the_compiler() {
    printf '#!/bin/sh\necho "$*" >>"%s/calls"\nexec cc "$@"\n' "$PWD" >"spying cc"
    chmod +x "spying cc"
    export CC="'$PWD/spying cc'"
}

builds_what_run_plays() {
    expect_status 0 "$ASTERISMC" build counter.ast
    expect_equal "$(cat stdout stderr)" ""
    local hash
    hash=$(counter_hash)
    [[ $hash =~ ^[0-9a-f]{16}$ ]]
    expect_equal "$(./counter "${PLAY[@]}")" "$hash"
    expect_equal "$(counter_hash -O0)" "$hash"
    expect_equal "$(counter_hash --native)" "$hash"
}

gives_one_hash_with() {
    local hash
    hash=$(counter_hash)
    expect_status 0 env "$@" "$ASTERISMC" build counter.ast -o "my games/counter"
    expect_equal "$(cat stderr)" ""
    expect_equal "$("my games/counter" "${PLAY[@]}")" "$hash"
    expect_status 0 env "$@" "$ASTERISMC" test counter.ast
}

both_copies_of_the_loops_agree() {
    "$ASTERISMC" build counter.ast --headless
    if [[ $(uname -m) == x86_64 ]]; then
        objdump -d counter >code
        expect_in code ymm
    fi
    expect_equal "$(ASTERISM_BASELINE=1 ./counter "${PLAY[@]}")" "$(./counter "${PLAY[@]}")"
}

headless_needs_no_sdl() {
    export PKG_CONFIG=false
    "$ASTERISMC" build counter.ast --headless
    ldd counter >libraries
    expect_not_in libraries SDL
    counter_hash
    expect_status 1 "$ASTERISMC" build counter.ast
    expect_in stderr "sdl2"
}

run_passes_flags_and_status_on() {
    expect_status 0 "$ASTERISMC" run --ticks 4 -D START=100 counter.ast --headless -- --dump
    expect_in stdout '"total": 108'
    expect_status 2 "$ASTERISMC" run counter.ast --headless --no-such-flag
    expect_status 1 "$ASTERISMC" run counter.ast -D START=2147483647 --headless --ticks 1
    expect_in stderr "counter.ast:"
}

# Makes CC a compiler that first runs the given shell command if it is asked for the optimised library.
intercept_the_optimiser() {
    printf '#!/bin/sh\ncase "$*" in *-shared*) %s ;; esac\nexec cc "$@"\n' "$1" >intercepting
    chmod +x intercepting
    export CC=$PWD/intercepting
}

run_hands_over_to_optimised_code() {
    local long=(counter.ast --headless --ticks 300000 --hash)
    expect_equal "$("$ASTERISMC" run "${long[@]}")" "$(CFLAGS=-O2 "$ASTERISMC" run "${long[@]}")"
    # This game would go on for days, but its optimised step says so and ends it.
    cat >reveal.sed <<'SCRIPT'
1i #include <stdio.h>\n#include <stdlib.h>
s/return counter_step.*/exit(puts("taken over") < 0);/
SCRIPT
    # shellcheck disable=SC2016 # The optimiser's own TMPDIR is the folder with the sources.
    intercept_the_optimiser 'sed -i -f reveal.sed "$TMPDIR/copy.c"'
    expect_status 0 timeout 100 "$ASTERISMC" run counter.ast --headless --ticks 1000000000
    expect_in stdout "taken over"
}

a_short_run_does_not_wait_for_the_optimiser() {
    intercept_the_optimiser 'mktemp; sleep 1000'
    # `cat` ends only when every process that holds the pipe has.
    timeout 100 "$ASTERISMC" run counter.ast --headless --ticks 20000 --hash | timeout 100 cat
}

a_timed_run_is_optimised_from_the_start() {
    spy_on_the_compiler
    counter_hash --time
    grep -q -- '-O2 .*/counter\.c' calls
    expect_not_in calls -shared
}

compiles_the_runtime_once() {
    export XDG_CACHE_HOME=$PWD/cache
    spy_on_the_compiler
    counter_hash
    expect_in calls runtime/host/
    rm calls
    counter_hash
    expect_not_in calls runtime/host/
    CFLAGS=-O0 counter_hash
    expect_in calls runtime/host/
}

notices_a_changed_runtime() {
    export XDG_CACHE_HOME=$PWD/cache CFLAGS=-O0
    cp "$ASTERISMC" .
    cp -rL "$BUILD/share" .
    spy_on_the_compiler
    ./asterismc build counter.ast --headless
    rm calls
    echo "/* Changed. */" >>share/asterism/runtime/core/asterism_reflect.h
    ./asterismc build counter.ast --headless
    expect_in calls runtime/host/
}

builds_may_race_for_the_cache() {
    local hash builds=() i
    hash=$(counter_hash)
    export XDG_CACHE_HOME=$PWD/cache CFLAGS=-O0
    for i in 0 1 2; do
        counter_hash >"hash$i" &
        builds+=($!)
    done
    for i in 0 1 2; do
        wait "${builds[i]}"
        expect_equal "$(cat "hash$i")" "$hash"
    done
    expect_equal "$(counter_hash)" "$hash"
}

works_without_a_cache() {
    local hash
    hash=$(counter_hash)
    export CFLAGS=-O0
    expect_equal "$(XDG_CACHE_HOME=$PWD/pace.ast/cache counter_hash)" "$hash"
    expect_status 0 env -u XDG_CACHE_HOME -u HOME "$ASTERISMC" test counter.ast
}

refuses() {
    local words=$1
    shift
    echo -ffast-math >flags
    expect_status 2 env "$@" "$ASTERISMC" build counter.ast
    expect_in stderr "$words"
    [[ ! -e counter ]]
}

uses_no_shell() {
    CFLAGS="'-DA=\$(touch made)' \"-DB=; touch made\"" "$ASTERISMC" build counter.ast --headless -o 'a; touch made'
    [[ -x 'a; touch made' && ! -e made ]]
}

keeps_the_old_program_when_a_build_fails() {
    echo old >counter
    expect_status 1 env LDFLAGS=-lno-such-library "$ASTERISMC" build counter.ast --headless
    expect_status 1 env CC=no-such-compiler "$ASTERISMC" build counter.ast --headless
    expect_in stderr "cannot start no-such-compiler"
    expect_equal "$(cat counter)" old
}

cleans_up_after_a_signal() {
    # This compiler stands still until the signal reaches it.
    printf '#!/bin/sh\ntouch started\nexec sleep 100\n' >slow
    chmod +x slow
    CC=./slow env --default-signal "$ASTERISMC" build counter.ast &
    local build=$! status=0
    until [[ -e started ]]; do
        kill -0 "$build"
        sleep 0.02
    done
    kill -s "$1" "$build"
    wait "$build" || status=$?
    expect_equal "$(kill -l "$status")" "$1"
}

test_adds_up_its_files() {
    echo 'game mixed { var a: int = 1; test "right" { expect a == 1 }; test "wrong" { expect a == 2 } }' >mixed.ast
    echo 'game broken { var a: int = unknown }' >broken.ast
    echo 'game bare { }' >bare.ast
    expect_status 0 "$ASTERISMC" test counter.ast
    expect_equal "$(cat stdout)" "1 passed, 0 failed"
    expect_status 1 "$ASTERISMC" test broken.ast mixed.ast bare.ast counter.ast
    expect_in stdout "FAIL wrong"
    expect_in stdout "bare.ast has no tests"
    expect_equal "$(grep 'passed, ' stdout)" "2 passed, 2 failed"
}

test_counts_a_crash_as_a_failure() {
    printf '#include <stdlib.h>\n__attribute__((constructor)) static void stop(void) { abort(); }\n' >crash.c
    ulimit -c 0
    expect_status 1 "$ASTERISMC" test counter.ast crash.c
    expect_in stderr "ended by a signal"
    expect_equal "$(tail -n 1 stdout)" "0 passed, 1 failed"
}

an_extern_needs_a_host() {
    cat >asks.ast <<'GAME'
game asks {
  extern fn twice(x: int): int
  var answer: int = 0
  synthesis Mote { x: float }
  start { spawn Mote() }
  rule drift when m in Mote { m.x += 1 }
  rule ask { answer = twice(21) }
  test "the host answers" { tick; expect answer == 42 }
}
GAME
    printf '#include "asks.h"\nint32_t asks_twice(void *context, int32_t x) { return 2 * x; }\n' >twice.c
    expect_status 1 "$ASTERISMC" build asks.ast
    expect_in stderr "needs a host"
    expect_status 0 "$ASTERISMC" test asks.ast twice.c
    "$ASTERISMC" emit asks.ast -o out --runtime
    cc -c -Iout twice.c
    expect_status 0 "$ASTERISMC" build asks.ast twice.o --headless
    expect_status 0 ./asks --ticks 1 --dump
    expect_in stdout '"answer": 42'
}

a_game_may_share_a_name_with_the_runtime() {
    echo "game $1 { var a: int = 1; test \"runs\" { expect a == 1 } }" >game.ast
    expect_status 0 "$ASTERISMC" test game.ast
}

check in_project builds_what_run_plays
check in_project gives_one_hash_with CC=clang
check in_project gives_one_hash_with CC=tcc
check in_project both_copies_of_the_loops_agree
check in_project headless_needs_no_sdl
check in_project run_passes_flags_and_status_on
check in_project run_hands_over_to_optimised_code
check in_project a_short_run_does_not_wait_for_the_optimiser
check in_project a_timed_run_is_optimised_from_the_start
check in_project compiles_the_runtime_once
check in_project notices_a_changed_runtime
check in_project builds_may_race_for_the_cache
check in_project works_without_a_cache
check in_project refuses "\`-Ofast\` in CC" "CC=cc -Ofast"
check in_project refuses "\`-ffp-contract=fast\` in CFLAGS" "CFLAGS=-g '-ffp-contract=fast'"
check in_project refuses "\`-ffast-math\` in LDFLAGS" LDFLAGS=-ffast-math
check in_project refuses __FAST_MATH__ CFLAGS=@flags
check in_project refuses "not closed" "CFLAGS='-g"
check in_project uses_no_shell
check in_project keeps_the_old_program_when_a_build_fails
for signal in INT TERM HUP; do
    check in_project cleans_up_after_a_signal "$signal"
done
check in_project test_adds_up_its_files
check in_project test_counts_a_crash_as_a_failure
check in_project an_extern_needs_a_host
for name in main host math; do
    check in_project a_game_may_share_a_name_with_the_runtime "$name"
done
finish
