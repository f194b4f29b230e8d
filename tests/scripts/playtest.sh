#!/bin/bash
# `asterismc playtest`. Every run but one is bounded by ticks, so none depends on the machine's speed.
source "$(dirname "$0")/harness.sh"

GAMES=$ROOT/tests/playtest

# playtest STATUS GAME FLAG...
playtest() {
    local status=$1
    shift
    expect_status "$status" "$ASTERISMC" playtest --ticks 20000000 "$@"
    expect_not_in stdout "did not go as"
}

expect_line() {
    grep -qxE -- "$1" stdout || fail "no line is \`$1\`:"$'\n'"$(cat stdout)"
}

# json EXPRESSION: of the `report` in stdout.
json() {
    python3 -c "import json; report = json.load(open('stdout')); print($1)"
}

# plant EXAMPLE FILE SED: copies the example here, with a bug.
plant() {
    cp -r "$ROOT/examples/$1" .
    sed -i "$3" "$1/$2"
    if cmp -s "$1/$2" "$ROOT/examples/$1/$2"; then fail "the bug was not planted"; fi
}

agrees_with_a_plain_search() {
    cc -O1 "$ROOT/tests/bench/playtest/plain_search.c" -o plain
    {
        echo 'game levels: pushers { include "examples/sokoban/rules.ast"'
        for level in porch quay shed stuck; do
            printf 'entity %s = Level(map: """\n%s\n""")\n' $level "$(cat "$GAMES/levels/$level.txt")"
            echo "goal wins_$level: has_won($level)"
        done
        echo '}'
    } >levels.ast
    playtest 1 levels.ast -I "$ROOT"
    # One more tick confirms each level.
    local ticks=-1
    for level in porch quay shed; do
        moves=$(./plain "$GAMES/levels/$level.txt" | sed 's/moves=\([0-9]*\) .*/\1/')
        ticks=$((ticks + 1 + moves))
        expect_line "goal wins_$level: reached in $ticks ticks, shortest"
    done
    [[ $(./plain "$GAMES/levels/stuck.txt") == moves=-1* ]]
    expect_line "goal wins_stuck: unreachable"
    expect_line "dead ends but for undo and player.restart: .*"
    expect_not_in stdout "dead ends:"
    expect_line "the search assumed: one action at a time for each seat; no undo"
}

reports_dead_ends_and_idle_rules() {
    playtest 1 "$GAMES/hop.ast"
    expect_line "goal there: reached in 4 ticks, shortest"
    expect_line "dead ends: 1 state from which no goal can be reached, the nearest in 1 tick"
    expect_line "searched all 8 states .*"
    expect_equal "$(grep -c 'never fired' stdout)" 1
    expect_line "rule leave: never fired \(.*hop.ast:12\)"
    "$ASTERISMC" run "$GAMES/hop.ast" --headless --replay playtest/hop-dead-end.replay --dump >dump
    expect_in dump '"x": -1'
    playtest 0 "$GAMES/hop.ast" --allow-dead-ends
    playtest 1 "$GAMES/hop.ast" -D TARGET=7
    expect_line "goal there: unreachable"
    playtest 0 "$GAMES/hop.ast" -D TARGET=0 --allow-dead-ends
    expect_line "goal there: reached in 0 ticks, shortest"
    playtest 1 "$GAMES/hop.ast" -D TARGET=7 --ticks 10
    expect_line "goal there: not reached"
}

# Seven crossings, of which no two in a row use one button.
solves_a_new_engine() {
    playtest 1 "$GAMES/ferry.ast" "$@"
    expect_line "goal all_across: reached in 7 ticks, shortest"
    expect_line "dead ends: .*, the nearest in 1 tick"
}

claims_nothing_if_undo_matters() {
    playtest 0 "$GAMES/loop.ast" --until-goals
    expect_line "goal gate: reached in 6 ticks"
    expect_in stdout "it leaves out undo"
}

searches_ticks_that_cancel_themselves() {
    playtest 0 "$GAMES/pit.ast" "$@"
    expect_line "goal across: reached in 4 ticks, shortest"
    expect_line "dead ends but for undo: .*"
}

# The shortest way to the goal overflows a score that is no part of any key.
does_not_trust_a_route_that_faults() {
    cat >rich.ast <<'END'
game rich {
  input player { go: [key.a] }
  var x: int
  var score: int
  rule go if is_down(.player, .go) and x < 3 { x += 1; score += 1_000_000_000 }
  goal there: x == 3
}
END
    expect_status 1 "$ASTERISMC" playtest rich.ast --ticks 20000
    expect_line "goal there: not reached"
    expect_line "fault: .*does not fit an int.*"
}

claims_nothing_of_pointers_and_sticks() {
    playtest 1 "$GAMES/darts.ast" --ticks 300000
    expect_line "goal hit: reached in (1 tick|2 ticks)"
    expect_line "goal half_way: reached in 1 tick"
    expect_line "goal never: not reached"
}

finds_every_sort_of_bug() {
    playtest 1 "$GAMES/knobs.ast" --json
    expect_equal "$(json "[(goal['name'], goal['ticks'], goal['shortest']) for goal in report['goals']]")" \
        "[('both_seats', 1, True), ('chord', 1, False)]"
    expect_equal "$(json "[(bug['name'], bug['ticks']) for bug in report['broken']]")" "[('in_range', 2)]"
    expect_equal "$(json "[('show dial' in bug['message'], bug['ticks']) for bug in report['faults']]")" \
        "[(False, 3), (True, 4)]"
    expect_equal "$(json "report['passed'], report['search']['complete']")" "False True"
    playtest 1 "$GAMES/knobs.ast" --replay playtest/knobs-always-in_range.replay
    expect_line "always in_range: broken in 2 ticks"
    playtest 1 "$GAMES/knobs.ast" --replay playtest/knobs-fault-2.replay
    expect_line "fault: .*show dial.*"
    playtest 0 "$GAMES/knobs.ast" --replay playtest/knobs-goal-chord.replay
    expect_line "goal chord: reached in 1 tick"
    expect_status 1 "$ASTERISMC" run "$GAMES/knobs.ast" --headless --replay playtest/knobs-fault.replay
    expect_in stderr "rule pay"
}

reports_a_fault_at_the_start() {
    echo 'game bad { var n: int; start { n = div(1, n) }; goal done: n == 1 }' >bad.ast
    playtest 1 bad.ast
    expect_line "fault: .*division by zero.*"
    expect_line "goal done: not reached"
}

keeps_other_files() {
    mkdir -p "my replays"
    echo mine >"my replays/hop-goal-there.replay"
    playtest 1 "$GAMES/hop.ast" -o "my replays"
    playtest 1 "$GAMES/hop.ast" -o "my replays/"
    expect_equal "$(cat "my replays/hop-goal-there.replay")" mine
    expect_equal "$(cd "my replays" && echo *)" "hop-dead-end.replay hop-goal-there-2.replay hop-goal-there.replay"
    playtest 1 "$GAMES/hop.ast" -o "my replays/hop-goal-there.replay"
    expect_in stderr "cannot keep replays"
    playtest 1 "$GAMES/hop.ast" --replay "my replays/hop-goal-there.replay"
}

refuses() {
    playtest 2 "$GAMES/hop.ast" "$@"
    expect_in stderr "$1 needs"
}

keeps_to_its_limits() {
    # A compiler that keeps the program, so that its memory is measured without the build's.
    # shellcheck disable=SC2016 # The script expands them.
    printf '#!/bin/bash\ncc "$@" || exit\n[[ $* != *-lpthread* ]] || cp "${@: -1}" "%s/program"\n' "$PWD" >keep
    chmod +x keep
    CC=$PWD/keep playtest 1 "$GAMES/endless.ast" --ticks 1
    expect_status 1 /usr/bin/time -f %M -o peak ./program --memory 32 --ticks 2500000 --threads 2
    expect_in stdout "as many as fit"
    expect_line "goal never: not reached"
    (($(tail -n 1 peak) <= 32 * 1024)) || fail "it took $(tail -n 1 peak) KiB"
    expect_status 1 timeout 60 ./program --seconds 0.2
}

explore_into() {
    playtest 1 darts.ast --ticks 200000 --json "${@:2}"
    mv playtest "$1"
    sed 's/"nanoseconds": [0-9]*//g; s/-shard-2//g' stdout >"$1/report"
}

is_the_same_on_any_threads() {
    cp "$GAMES/darts.ast" .
    sed -i 's/^  goal never/  var sum: int\n  rule add { sum = (sum * 3 + round(axis(.player, .lean) * 9)) % 5000 }\n  goal sum: sum == 77\n&/' darts.ast
    explore_into one --threads 1
    explore_into five --threads 5
    explore_into shard --shard 2/2
    diff -r one five
    if cmp -s one/report shard/report; then fail "two shards explored alike"; fi
    ls shard/darts-goal-hit-shard-2.replay
}

finishes_the_story() {
    playtest 0 "$ROOT/examples/lighthouse/lighthouse.ast" --until-goals
    expect_equal "$(grep -c '^goal .*: reached in' stdout)" 6
}

catches_a_free_key() {
    plant dungeon people.ast 's/takes: rocks, cost: 3, //'
    playtest 1 dungeon/dungeon.ast --ticks 3000000
    expect_line "always no_rock_counts_twice: broken in [0-9]+ ticks"
}

finishes_the_dungeon() {
    playtest 0 "$ROOT/examples/dungeon/dungeon.ast" --until-goals
    expect_line "goal gets_out: reached in [0-9]+ ticks"
    CC=tcc expect_status 0 "$ASTERISMC" run "$ROOT/examples/dungeon/dungeon.ast" --headless \
        --replay playtest/dungeon-goal-is_crowned.replay --dump
    expect_in stdout 'reached": {"kind": "Ending", "row": 1}'
    expect_equal "$(cat stderr)" ""
}

catches_endless_oil() {
    plant lighthouse passages.ast 's/not has(key) and oil.value == 1/not has(key)/'
    playtest 1 lighthouse/lighthouse.ast --ticks 100000
    expect_line "always the_store_is_emptied_once: broken in [0-9]+ ticks"
}

# The bug needs a fall, and after it a lamp.
clears_a_level_and_catches_a_bad_index() {
    plant lamplighter lamplighter.ast \
        's/^  var falls: int/&\n  var lamps: int[1]\n  rule note_lamp when reached(_: Checkpoint) where falls > 0 { lamps[falls] = 1 }/'
    sed -i '/^goal lighthouse_lit/d' lamplighter/tests.ast
    playtest 1 lamplighter/lamplighter.ast --until-goals
    expect_line "goal first_level_cleared: reached in [0-9]+ ticks"
    expect_line "fault: .*rule note_lamp.*out of range.*"
}

# Some plays begin at the start and compare keys, so this fails if a key leaves out something that matters.
keys_hold_everything() {
    CC=tcc "$ASTERISMC" playtest "$1" --ticks 45000 --json >stdout || true
    expect_equal "$(json "report['search']['drifted'], report['broken'], report['faults']")" "False [] []"
}

check agrees_with_a_plain_search
check_in_parallel reports_dead_ends_and_idle_rules
check_in_parallel solves_a_new_engine
check_in_parallel solves_a_new_engine -O0
check_in_parallel claims_nothing_if_undo_matters
check_in_parallel searches_ticks_that_cancel_themselves -D UNDOS=1
check_in_parallel searches_ticks_that_cancel_themselves -D UNDOS=8
check_in_parallel does_not_trust_a_route_that_faults
check_in_parallel claims_nothing_of_pointers_and_sticks
check_in_parallel finds_every_sort_of_bug
check_in_parallel reports_a_fault_at_the_start
check_in_parallel keeps_other_files
check_in_parallel refuses --shard 3/2
check_in_parallel refuses --seconds nan
check_in_parallel refuses --memory 1
check_in_parallel keeps_to_its_limits
check_in_parallel is_the_same_on_any_threads
check_in_parallel finishes_the_story
check_in_parallel finishes_the_dungeon
check_in_parallel catches_a_free_key
check_in_parallel catches_endless_oil
check_in_parallel clears_a_level_and_catches_a_bad_index
for example in pong breakout apple_catching clowder brickwell rockpool; do
    check_in_parallel keys_hold_everything "$ROOT/examples/$example/$example.ast"
done
finish
