#!/bin/bash
# Every program with tests passes them under both plans, and each test ends on the same hash under both.
source "$(dirname "$0")/harness.sh"

passes_under_both_plans() {
    # Another C compiler for each side shows their liberties too, and tcc is the quickest.
    expect_status 0 env -C "$ROOT" CC=tcc "$ASTERISMC" test --hash --verify -O0 "$1"
    mv stdout plain
    expect_status 0 env -C "$ROOT" "$ASTERISMC" test --hash --verify "$1"
    mv stdout planned
    diff -u plain planned
    local hashes
    hashes=$(grep -cE '^[0-9a-f]{16} ' planned)
    expect_equal "$(tail -n 1 planned)" "$hashes passed, 0 failed"
}

has_tests() {
    local folder name
    folder=$(dirname "$1")
    grep -qaE '^\s*test\s+"' "$1" && return
    while read -r name; do
        [[ -f $folder/$name ]] && has_tests "$folder/$name" && return
    done < <(sed -n 's/^\s*include\s*"\(.*\)".*/\1/p' "$1")
    return 1
}

cd "$ROOT" || exit
shopt -s nullglob
for program in tests/{acceptance,language,library,planner}/*.ast examples/*/*.ast; do
    # A file with no game in it is run through the game that includes it.
    if grep -qaE '^[^[:alnum:]/]*game\s' "$program" && has_tests "$program"; then
        check_in_parallel passes_under_both_plans "$program"
    fi
done
finish
