#!/bin/bash
# The generated C drops into any build: its API, strict compilers, awkward names and texts, and several games at once.
source "$(dirname "$0")/harness.sh"
source "$ROOT/tests/embedding/building.sh"

COMPILERS=("gcc -std=c11" "clang -std=c11" "g++ -std=c++11 -x c++" "clang++ -std=c++20 -x c++")

# compiles_cleanly FOLDER [FLAG...]: under every compiler, as C and as C++.
compiles_cleanly() {
    local folder=$1 compiler
    shift
    for compiler in "${COMPILERS[@]}"; do
        $compiler "${STRICT[@]}" -I"$CORE" "$@" -S "$folder"/*.c
    done
}

is_clean() {
    "$ASTERISMC" emit "$ROOT/$1" -o planned
    "$ASTERISMC" emit "$ROOT/$1" -o plain -O0
    compiles_cleanly planned
    compiles_cleanly plain -funsigned-char -ffreestanding
}

# gcc finds some of its warnings only while it optimises.
is_clean_when_optimised() {
    "$ASTERISMC" emit "$ROOT/$1" -o out
    gcc -std=c11 -O2 "${STRICT[@]}" -I"$CORE" -c out/*.c
}

# serves_its_host GAME PLAN COMPILER [FLAG...]
serves_its_host() {
    local game=$1 plan=$2
    shift 2
    "$ASTERISMC" emit "$FIXTURES/$game.ast" -o out ${plan:+"$plan"}
    "$@" -I"$CORE" -Iout "$FIXTURES/${game}_host.c" "out/$game.c" -lm -o host
    ./host
}

a_cpp_host_links_with_c() {
    "$ASTERISMC" emit "$FIXTURES/shop.ast" -o out --runtime
    gcc -c out/shop.c
    g++ "${STRICT[@]}" -Iout -x c++ "$FIXTURES/shop_host.c" -x none shop.o -o host
    ./host
}

the_manuals_example_runs() {
    "$ASTERISMC" emit "$ROOT/examples/pong/pong.ast" -o generated --runtime
    awk '/^```/ { is_c = $0 == "```c" && !seen++; next } is_c' "$ROOT/docs/embedding.md" >host.c
    cc -Wall -Werror -Igenerated host.c generated/pong.c -lm
    expect_equal "$(./a.out)" 131.0
}

doc_comments_reach_the_header() {
    "$ASTERISMC" emit "$FIXTURES/shop.ast" -o out
    local doc
    sed -n 's|^ */// ||p' "$FIXTURES/shop.ast" >docs
    expect_in docs "The doc of a parameter."
    while read -r doc; do expect_in out/shop.h "$doc"; done <docs
}

# Declarations alone, since an accessor's body follows the plan.
api_of() {
    "$ASTERISMC" emit "$@" -o out
    grep -hE '^(AST_API|static inline)' out/*.h | sed -E 's/^(AST_API|static inline) //; s/;$//' | sort
}

api_is_the_same_under_both_plans() {
    api_of "$ROOT/$1" >planned
    expect_in planned _step
    api_of "$ROOT/$1" -O0 | diff -u planned -
}

needs_no_library_and_has_no_globals() {
    "$ASTERISMC" emit "$ROOT/$2" -o out --runtime
    rm out/*_reflect.c
    $1 -O1 -ffreestanding -fno-pic -nostdinc -isystem "$($1 -print-file-name=include)" -c out/*.c -o game.o
    nm game.o >symbols
    expect_in symbols _step
    expect_equal "$(grep -vE ' [TtRr] | U (memcpy|memmove|memset|sqrtf)$' symbols)" ""
}

write_host_of_two() {
    cat >host.c <<'END'
#include "left/pong.h"
#include "right/pong.h"
#include "third/breakout.h"
static left_state left;
static right_state right;
static breakout_state third;
static left_input serve;
static right_input rest;
static breakout_input idle;
int main(void)
{
    serve.player1.serve = true;
    if (!left_init(&left, 1) || !right_init(&right, 1) || !breakout_init(&third, 1) ||
        left_hash(&left) != right_hash(&right))
        return 1;
    if (!left_step(&left, &serve) || !right_step(&right, &rest) || !breakout_step(&third, &idle))
        return 2;
    return left_phase(&left) == left_Phase_playing && right_phase(&right) == right_Phase_serving ? 0 : 3;
}
END
}

games_share_a_program_and_each_brings_a_runtime() {
    "$ASTERISMC" emit "$ROOT/examples/pong/pong.ast" -o left --prefix left --runtime
    "$ASTERISMC" emit "$ROOT/examples/pong/pong.ast" -o right --prefix right --runtime -O0
    "$ASTERISMC" emit "$ROOT/examples/breakout/breakout.ast" -o third --runtime
    write_host_of_two
    gcc "${STRICT[@]}" host.c left/*.c right/*.c third/*.c -lm -o host
    ./host
}

a_runtime_of_another_version_is_an_error() {
    "$ASTERISMC" emit "$FIXTURES/empty.ast" -o old --runtime
    "$ASTERISMC" emit "$FIXTURES/hollow.ast" -o new --runtime
    sed -i 's/^#define AST_RUNTIME_VERSION .*/#define AST_RUNTIME_VERSION 0/' old/asterism.h
    expect_status 1 gcc -c old/empty.c
    expect_in stderr "empty needs version"
    expect_status 1 gcc -c -include old/asterism.h -x c new/hollow.h
    expect_in stderr "hollow needs version"
}

takes_any_prefix() {
    "$ASTERISMC" emit "$FIXTURES/shop.ast" -o out --prefix "$1"
    expect_in out/shop.h "bool $2_step("
    gcc -std=c11 "${STRICT[@]}" -I"$CORE" -fsyntax-only out/*.c
}

# The source's own helpers have no prefix, so none may look as if it had this one.
a_game_may_be_named() {
    echo "game $1 { var a: int; rule back { checkpoint(); rewind() }; test \"it runs\" { tick; expect a == 0 } }" >game.ast
    CC=tcc expect_status 0 "$ASTERISMC" test game.ast
}

# Each macro of the platform becomes a field, a parameter and a local. All in capitals are treated alike, so of those
# it takes the short ones, which a game might well use.
names_avoid_the_macros_of() {
    "$@" -E -dM "$FIXTURES/platform.h" | awk '$2 ~ /^[A-Za-z][A-Za-z0-9_]*$/ { print $2 }' |
        grep -E '[a-z]|^.{1,5}$' | grep -vxE 'true|false' | sort >macros
    expect_in macros EOF
    {
        echo "game macros {"
        xargs -n 50 <macros | awk '{
            fields = $0; gsub(/ /, ": int, ", fields); sum = $0; gsub(/ /, " + ", sum)
            print "struct S" NR " { " fields ": int }"
            print "export reaction r" NR "(" fields ": int): int { return " sum " }" }'
        echo "}"
    } >macros.ast
    "$ASTERISMC" emit macros.ast -o out
    "$ASTERISMC" emit "$FIXTURES/names.ast" -o out
    "$ASTERISMC" emit "$ROOT/tests/bench/workloads/crowd.ast" -o out
    "$@" "${STRICT[@]}" -I"$CORE" -include "$FIXTURES/platform.h" -fsyntax-only out/{macros,names,crowd}.c
}

# keeps_text COMPILER [FLAG...]: each text is a literal, part of a built text, a doc comment and a fault's site.
keeps_text() {
    local odd='"quoted" back\slash %s%n 100% */ /* ??! ??/ $ é 日本語 🙂 '$'\u202e\ttab'"' \\" long
    long=$(for _ in {1..1500}; do printf '%s' "$odd"; done)
    ((${#long} > 90000))
    quoted() { printf '%s' "$1" | sed 's/[\\"]/\\&/g'; }
    cat >texts.ast <<END
/// $odd
/// $long
game texts {
  capacity text = 120000
  /// $odd
  var odd: text = "$(quoted "$odd")"
  var long: text = "$(quoted "$long")"
  var built: text
  rule build if odd != "$(quoted "$odd$odd")" { built = "$(quoted "$odd"){ticks()}$(quoted "$long")" }
  rule break_down if ticks() == 1 { built = "$(quoted "$odd")"[ticks() + 1000] }
}
END
    "$ASTERISMC" emit texts.ast -o out
    compiles_cleanly out -fsyntax-only
    cat >host.c <<'END'
#include "texts.h"
#include <stdio.h>
static texts_state game;
static texts_input input;
int main(void)
{
    if (!texts_init(&game, 1) || !texts_step(&game, &input))
        return 1;
    printf("%s\n%s\n%s\n", texts_odd(&game), texts_long(&game), texts_built(&game));
    return texts_step(&game, &input) || fputs(texts_fault(&game), stderr) < 0;
}
END
    "$@" -I"$CORE" -Iout host.c out/texts.c -lm -o host
    expect_status 0 ./host
    printf '%s\n' "$odd" "$long" "${odd}0$long" | cmp - stdout
    expect_in stderr '%s%n 100% */ /* ??! ??/ $ é 日本語'
}

a_game_without_text_has_no_text_code() {
    "$ASTERISMC" emit "$FIXTURES/hollow.ast" -o out
    expect_not_in out/hollow.c literal
}

line_directives_point_at_statements() {
    mkdir 'a "b" ??!'
    printf '%s\n' 'game lines {' 'var a: int' 'rule add {' 'a += 1' '' 'a = a * a' '}' '}' >'a "b" ??!/lines.ast'
    "$ASTERISMC" emit 'a "b" ??!/lines.ast' -o out --line-directives
    compiles_cleanly out
    sed -i 's/ast_multiply(/AST_BROKEN ast_multiply(/; s/game->ticks++/AST_WRONG game->ticks++/' out/lines.c
    expect_status 1 gcc -I"$CORE" -fsyntax-only out/lines.c
    grep -q '^a "b" ??!/lines.ast:6:.*AST_BROKEN' stderr
    grep -q "^lines.c:$(grep -n AST_WRONG out/lines.c | cut -d: -f1):.*AST_WRONG" stderr
}

line_directives_change_no_code() {
    "$ASTERISMC" emit "$ROOT/examples/pong/pong.ast" -o plain
    "$ASTERISMC" emit "$ROOT/examples/pong/pong.ast" -o marked --line-directives
    expect_in marked/pong.c "aabb.ast"
    grep -v '^#line ' marked/pong.c | diff -u plain/pong.c -
}

SANITIZED=(gcc -g "-fsanitize=address,undefined" -fno-sanitize-recover=all)
for game in shop names; do
    check_in_parallel serves_its_host $game "" "${SANITIZED[@]}"
    check_in_parallel serves_its_host $game -O0 clang++ -x c++ -funsigned-char "${STRICT[@]}"
    check_in_parallel serves_its_host $game "" tcc
done
check_in_parallel a_cpp_host_links_with_c
check_in_parallel the_manuals_example_runs
check_in_parallel doc_comments_reach_the_header

# GAMES="a.ast b.ast" sweeps other programs.
swept=(tests/embedding/{shop,names,hollow,empty}.ast examples/pong/pong.ast tests/acceptance/{flow,lifetimes,queries}.ast
    tests/language/{structs,named_queries}.ast tests/bench/workloads/shooter.ast)
for game in ${GAMES:-${swept[*]}}; do
    check_in_parallel is_clean "$game"
    check_in_parallel api_is_the_same_under_both_plans "$game"
done
for game in ${GAMES:-tests/embedding/shop.ast examples/breakout/breakout.ast}; do
    check_in_parallel is_clean_when_optimised "$game"
done

for compiler in gcc clang; do
    check_in_parallel needs_no_library_and_has_no_globals $compiler examples/pong/pong.ast
    check_in_parallel needs_no_library_and_has_no_globals $compiler tests/bench/workloads/shooter.ast
done
check_in_parallel games_share_a_program_and_each_brings_a_runtime
check_in_parallel a_runtime_of_another_version_is_an_error
check_in_parallel takes_any_prefix ast game_ast
check_in_parallel takes_any_prefix fn fn
check_in_parallel takes_any_prefix text text
for name in run take restore copy class; do
    check_in_parallel a_game_may_be_named $name
done
check_in_parallel names_avoid_the_macros_of gcc -std=gnu11 -D_GNU_SOURCE
check_in_parallel names_avoid_the_macros_of x86_64-w64-mingw32-gcc
check_in_parallel keeps_text gcc -std=c11
check_in_parallel keeps_text clang++ -x c++ -funsigned-char
check_in_parallel a_game_without_text_has_no_text_code
check_in_parallel line_directives_point_at_statements
check_in_parallel line_directives_change_no_code
finish
