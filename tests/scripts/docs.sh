#!/bin/bash
# What the README and the manual show is true of the compiler.
source "$(dirname "$0")/harness.sh"

the_readme_game_passes_its_test() {
    sed -n '/^game /,/^}/p' "$ROOT/README.md" >game.ast
    expect_status 0 "$ASTERISMC" test game.ast
    expect_in stdout "1 passed"
}

every_pass_of_the_planner_is_described() {
    local case
    for case in "$ROOT"/tests/planner/*.ast; do
        expect_in "$ROOT/docs/architecture.md" "| \`$(basename "$case" .ast)\` |"
    done
}

links_lead_to_files() {
    local page link count=0
    for page in "$ROOT/README.md" "$ROOT"/docs/*.md; do
        while read -r link; do
            [[ -e $(dirname "$page")/$link ]] || fail "$page links to $link"
            count=$((count + 1))
        done < <(grep -oP '\]\(\K(?!http)[^)# ]+(?=(#[^)]*)?\))' "$page")
    done
    ((count > 0))
}

check the_readme_game_passes_its_test
check every_pass_of_the_planner_is_described
check links_lead_to_files
finish
