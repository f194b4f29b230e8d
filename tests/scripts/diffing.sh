#!/bin/bash
# The generated C depends on the program alone, and an edit changes no more of it than it must.
# `REGENERATE=1 make test ONLY=diffing` rewrites the golden C of Pong.
source "$(dirname "$0")/harness.sh"

pong_is_as_committed() {
    cd "$ROOT"
    if [[ ${REGENERATE:-} ]]; then "$ASTERISMC" emit examples/pong/pong.ast -o tests/golden/pong; fi
    "$ASTERISMC" emit examples/pong/pong.ast -o tests/golden/pong --check | head -n 60 ||
        fail "If the change is meant, run: REGENERATE=1 make test ONLY=diffing"
}

# ignores SED-SCRIPT GAME...: applies it to every file of the games and of the library.
ignores() {
    local script=$1 game
    shift
    cp -r "$ROOT/engines" "$ROOT/examples" "$ROOT/tests/acceptance" .
    emit_copy() { "$ASTERISMC" emit -I engines -I engines/logics "$game" -o "out/$game" "$@"; }
    for game; do emit_copy --depfile read.d; done
    expect_not_in read.d "$ROOT"
    find engines examples acceptance -name '*.ast' -exec sed -i -E "$script" {} +
    for game; do
        if cmp -s "$game" "$ROOT/$game" || cmp -s "$game" "$ROOT/tests/$game"; then fail "$game was not edited"; fi
        emit_copy --check
    done
}

ignores_the_folder_and_the_time() {
    "$ASTERISMC" emit "$ROOT/examples/breakout/breakout.ast" -o out --runtime
    cp -r "$ROOT/examples/breakout" "другая папка"
    mv "другая папка/breakout.ast" "другая папка/renamed.ast"
    touch -d 2001-01-01 "другая папка"/*
    env -i -C "другая папка" TZ=Pacific/Kiritimati "$ASTERISMC" emit renamed.ast -o ../out --runtime --check
    if grep -E "$ROOT|$(date +%Y)-|[.]ast\b|$("$ASTERISMC" --version)" out/breakout*; then fail "it tells its origin"; fi
}

# Turkish has a decimal comma, and a capital I of its own.
ignores_the_locale() {
    localedef -i tr_TR -f ISO-8859-9 "$PWD/tr"
    expect_equal "$(LOCPATH=$PWD LC_ALL=tr locale decimal_point)" ,
    local game
    for game in examples/pong/pong.ast tests/embedding/names.ast; do
        "$ASTERISMC" emit "$ROOT/$game" -o out
        LOCPATH=$PWD LC_ALL=tr "$ASTERISMC" emit "$ROOT/$game" -o out --check
    done
}

# parts_of FOLDER: each line of the C after the name of the function that it is in, or else of its file.
parts_of() {
    awk '/^(static|AST_|[a-z]).*\(/ && !/[;=]/ && !inside { inside = $0; sub(/\(.*/, "", inside); sub(/.*[ *]/, "", inside) }
         NF { print (inside ? inside : FILENAME), FNR - (inside ? first : FNR), $0 }
         !inside { first = FNR }
         /^}$/ { inside = "" }' "$1"/*.[ch] | sed "s|^$1/||"
}

# changes GAME SED-SCRIPT "FUNCTIONS AND FILES" [FLAG]
changes() {
    cp "$ROOT/$(dirname "$1")"/*.ast .
    local game
    game=$(basename "$1")
    "$ASTERISMC" emit "$game" -o before "${@:4}"
    sed -i "$2" "$game"
    "$ASTERISMC" emit "$game" -o after "${@:4}"
    { diff <(parts_of before) <(parts_of after) || true; } | awk '/^[<>]/ { print $2 }' | sort -u >changed
    [[ $(xargs <changed) == "$3" ]] || fail "it changed $(xargs <changed):"$'\n'"$(diff -ru before after | head -n 60)"
}

# The planner may move a body into another function, and then leaves the rule's name there.
changes_only_where_the_body_is() {
    local holders
    "$ASTERISMC" emit "$ROOT/$1" -o first
    holders=$(parts_of first | awk -v rule="$3" '$1 == "rule_" rule || ($1 !~ /[.]c$/ && $4 == "rule" && $5 == rule) { print $1 }')
    changes "$1" "$2" "$(sort -u <<<"$holders" | xargs)"
}

PONG=examples/pong/pong.ast
MEADOW=tests/embedding/meadow.ast
CODE_ONLY=("$PONG" examples/breakout/breakout.ast acceptance/{flow,own_logic,queries}.ast)

check pong_is_as_committed
check ignores 's/$/\r/' "${CODE_ONLY[@]}" acceptance/levels.ast
check ignores '1s/^/\xEF\xBB\xBF/' "${CODE_ONLY[@]}" acceptance/levels.ast
check ignores 's/^ +/\t/; /\/\/\//!s/$/\n/' "${CODE_ONLY[@]}"
check ignores '/\/\/\//!s|$| // a remark */|' "${CODE_ONLY[@]}"
check ignores '/"|\/\//!{s/, /,\n/g; s/ ([+*=]) /\1/g; s/ (when|where) /\n\1  /g; s/\(/( /g}' "${CODE_ONLY[@]}"
check ignores_the_folder_and_the_time
check ignores_the_locale

check changes_only_where_the_body_is $PONG 's/p.pos.y -= 3/p.pos.y -= 4/' move_up
check changes_only_where_the_body_is $PONG 's/ball.vel = (2.5 \* heading/let speed = 3.0 * heading; ball.vel = (speed/' serve
check changes_only_where_the_body_is $PONG 's/+ 0.3, 7)/* 1.1, 8)/' volley
# The body of `fatten` runs inside the rule that emits its event.
check changes $MEADOW 's/amount \* 0.25/amount * amount/' rule_graze
check changes $MEADOW 's/rain = rain \* 0.5/let old = rain; rain = old * old/' rule_weather -O0
check changes $MEADOW 's/weight \/ 10/weight \/ 12/' fn_appetite -O0
check changes $MEADOW 's/"late" : "early"/"early" : "late"/' rule_calendar
check changes $MEADOW 's/damp(rain) \* dry(rain)/dry(rain) * damp(rain)/' rule_forecast -O0
check changes $MEADOW 's/GROWTH = 2/GROWTH = 3/' meadow.c -O0
check changes $MEADOW 's/rule weather/rule drain { if rain > 9 { rain = 0 } }\n&/' "meadow.c meadow_step rule_drain"
check changes $MEADOW 's|var season|/// Counts from 0.\n&|' meadow.h
finish
