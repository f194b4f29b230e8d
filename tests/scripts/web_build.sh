#!/bin/bash
# What `build --web` writes and refuses. web.sh plays the pages.
source "$(dirname "$0")/harness.sh"

PONG=$ROOT/examples/pong/pong.ast

pong_is_one_small_file_and_the_same_each_time() {
    "$ASTERISMC" build --web "$PONG"
    expect_equal "$(ls)" pong.html
    (($(stat -c %s pong.html) < 100000)) || fail "the page has $(stat -c %s pong.html) bytes"
    [[ ! -x pong.html ]]
    # These are for this machine's compiler.
    CC=false CFLAGS=-march=native "$ASTERISMC" build --web "$PONG" -o "a folder/again.html" --depfile again.d
    cmp pong.html "a folder/again.html"
    expect_in again.d pong/tests.ast
}

a_missing_clang_is_named() {
    mkdir empty
    PATH=$PWD/empty expect_status 1 "$ASTERISMC" build --web "$PONG"
    expect_in stderr "Install the package clang"
}

# a_missing_part_is_named QUESTION ANSWER PACKAGE: the answer is what clang gives when the package is not installed.
a_missing_part_is_named() {
    printf '#!/bin/sh\ncase "$*" in *%s*) echo %s ;; *) exec clang "$@" ;; esac\n' "$1" "$2" >lacking
    chmod +x lacking
    WEB_CC=./lacking expect_status 1 "$ASTERISMC" build --web "$PONG"
    expect_in stderr "Install the package $3"
    [[ ! -e pong.html ]]
}

externs_need_their_c_files() {
    printf 'game hosted {\n extern fn roll(): int\n var luck: int\n start { luck = roll() }\n}\n' >hosted.ast
    expect_status 1 "$ASTERISMC" build --web hosted.ast
    expect_in stderr "needs a host"
    echo 'int unrelated;' | tee host.o >host.c
    expect_status 1 "$ASTERISMC" build --web hosted.ast host.o
    expect_in stderr "Give its .c files"
    expect_status 1 "$ASTERISMC" build --web hosted.ast host.c
    expect_in stderr "undefined symbol: hosted_roll"
}

wrong_usage_is_refused() {
    expect_status 2 "$ASTERISMC" build --web --headless "$PONG"
    expect_status 2 "$ASTERISMC" build --title Pong "$PONG"
    WEB_CFLAGS=-ffast-math expect_status 2 "$ASTERISMC" build --web "$PONG"
    expect_in stderr "in WEB_CFLAGS"
}

check pong_is_one_small_file_and_the_same_each_time
check a_missing_clang_is_named
check a_missing_part_is_named -print-prog-name wasm-ld lld
check a_missing_part_is_named -print-file-name crt1-reactor.o wasi-libc
check a_missing_part_is_named -print-libgcc-file-name /nowhere/libclang_rt.builtins-wasm32.a libclang-rt-dev-wasm32
check externs_need_their_c_files
check wrong_usage_is_refused
finish
