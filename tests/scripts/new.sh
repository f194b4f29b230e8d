#!/bin/bash
# `asterismc new` starts a working game on each engine, in a folder of any name, and never overwrites.
source "$(dirname "$0")/harness.sh"

starts_a_game() {
    expect_status 0 "$ASTERISMC" new games/first --engine "$1"
    expect_in stdout "asterismc run games/first/first.ast"
    expect_in games/first/first.ast "game first: $1"
    expect_status 0 "$ASTERISMC" check games/first/first.ast
    expect_equal "$(cat stdout stderr)" ""
    export CC=tcc
    "$ASTERISMC" test --hash -O0 games/first/first.ast >plain
    "$ASTERISMC" test --hash games/first/first.ast >planned
    diff -u plain planned
    grep -qE '^[1-9][0-9]* passed, 0 failed' planned
}

# is_named FOLDER NAME. The command that it prints is then run as it stands.
is_named() {
    expect_status 0 "$ASTERISMC" new --engine paddles -- "$1"
    expect_in "./$1/$2.ast" "game $2: paddles"
    PATH=$BUILD:$PATH bash -c "$(sed -n 's/asterismc run/asterismc check/p' stdout)"
    grep -q "asterismc run" stdout
}

takes_the_name_of_the_current_folder() {
    mkdir here
    cd here
    touch notes.txt
    expect_status 0 "$ASTERISMC" new . --engine paddles
    expect_in stdout "asterismc run here.ast"
    [[ -f notes.txt ]]
}

overwrites_nothing() {
    mkdir mine linked
    echo "my work" >mine/mine.ast
    ln -s ../elsewhere linked/linked.ast
    for folder in mine linked; do
        expect_status 1 "$ASTERISMC" new $folder --engine paddles
        expect_in stderr "$folder/$folder.ast already exists"
    done
    expect_status 1 "$ASTERISMC" new mine/mine.ast --engine paddles
    expect_in stderr "Not a directory"
    expect_equal "$(cat mine/mine.ast)" "my work"
    [[ ! -e elsewhere ]]
}

lists_the_engines() {
    expect_status 2 "$ASTERISMC" new first "$@"
    for starter in "$ROOT"/engines/starters/*.ast; do expect_in stderr " $(basename "$starter" .ast)"; done
    [[ ! -e first ]]
}

needs_one_folder() {
    expect_status 2 "$ASTERISMC" new --engine paddles
    expect_in stderr "a folder is missing"
    expect_status 2 "$ASTERISMC" new my game --engine paddles
    expect_in stderr "takes one folder"
    expect_status 2 "$ASTERISMC" new "" --engine paddles
}

# Every engine of the library has a starter.
for engine in "$ROOT"/engines/*.ast; do check_in_parallel starts_a_game "$(basename "$engine" .ast)"; done
check is_named "Space Race 2!" Space_Race_2
check is_named "-it's (a) \$game.v2-" it_s_a_game_v2
check is_named trailing// trailing
check is_named while my_while
check is_named 2048 my_2048
check is_named "🎮" my_game
check is_named paddles paddles
check is_named "моя игра" моя_игра
check is_named "猫・खेल" 猫_खेल
check is_named $'cafe\xcc\x81' café
check is_named $'caf\xe9 noir' caf_noir
check is_named "$(printf 'x%.0s' {1..255})" "$(printf 'x%.0s' {1..100})"
check takes_the_name_of_the_current_folder
check overwrites_nothing
check lists_the_engines
check lists_the_engines --engine ../paddles
check needs_one_folder
finish
