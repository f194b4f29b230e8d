#!/bin/bash
# tests/planner/PASS.ast shows where a pass of the planner must act, and where it must not. A marker on the first line
# of a rule names words that `explain` or `dump plan` print about that rule:
#
#     //~ gains: WORDS    only with the pass        //~ keeps: WORDS    with it and without it
#     //~ loses: WORDS    only without the pass     //~ lacks: WORDS    neither with it nor without it
source "$(dirname "$0")/harness.sh"

CASES=$ROOT/tests/planner

# describe FILE [FLAG...]
describe() {
    "$ASTERISMC" explain "$@"
    "$ASTERISMC" dump plan "$@"
}

# about RULE DESCRIPTION: each line that names the rule, and the lines indented under it.
about() {
    awk -v rule="rule $1( |,|$)" '
        { match($0, /^ */) }
        is_inside && RLENGTH > depth { print; next }
        { is_inside = $0 ~ rule; depth = RLENGTH }
        is_inside' "$2"
}

acts_only_where_it_may() {
    local rule marker words with without
    describe "$CASES/$1.ast" >with_pass
    describe "$CASES/$1.ast" --disable "$1" >without_pass
    sed -n 's|^.*\brule \([a-z_]*\).*//~ \([a-z]*\): \(.*\)|\1 \2 \3|p' "$CASES/$1.ast" >markers
    expect_equal "$(wc -l <markers)" "$(grep -c '//~' "$CASES/$1.ast")"
    grep -qE '^\S+ (gains|loses) ' markers || fail "no rule shows the pass acting"
    grep -qE '^\S+ (keeps|lacks) ' markers || fail "no rule shows the pass holding back"
    while read -r rule marker words; do
        about "$rule" with_pass >"$rule.with"
        about "$rule" without_pass >"$rule.without"
        [[ -s $rule.with && -s $rule.without ]] || fail "nothing is printed about rule $rule"
        case $marker in
        gains) with=expect_in without=expect_not_in ;;
        loses) with=expect_not_in without=expect_in ;;
        keeps) with=expect_in without=expect_in ;;
        lacks) with=expect_not_in without=expect_not_in ;;
        *) fail "unknown marker $marker" ;;
        esac
        "$with" "$rule.with" "$words"
        "$without" "$rule.without" "$words"
    done <markers
}

leaves_the_hash_alone() {
    expect_status 0 "$ASTERISMC" test --hash --verify "$CASES/$1.ast"
    mv stdout with_pass
    expect_status 0 "$ASTERISMC" test --hash --verify --disable "$1" "$CASES/$1.ast"
    grep -qE '^[0-9a-f]{16} ' stdout || fail "$1.ast has no test"
    diff -u with_pass stdout
}

for pass in $("$ASTERISMC" test --help | sed -n 's/^Passes to disable: //p' | tr -d ',.'); do
    check_in_parallel acts_only_where_it_may "$pass"
    check_in_parallel leaves_the_hash_alone "$pass"
done
finish
