#!/bin/bash
# What the README and the manual show is true of the compiler.
source "$(dirname "$0")/harness.sh"

export PYTHONDONTWRITEBYTECODE=1

snippets_compile() {
    CC=tcc python3 "$ROOT/tests/manual/snippets.py" "$ASTERISMC" "$1"
}

a_wrong_snippet_is_noticed() {
    local fence='```'
    printf '%s\n' "${fence}ast" 'rule r { nobody = 1 }' "$fence" "${fence}c" 'int x = ;' "$fence" "$fence" hm "$fence" >page.md
    expect_status 1 snippets_compile page.md
    expect_equal "$(grep -c '^page.md:' stdout)" 3
}

the_tutorial_works() {
    PATH=$BUILD:$PATH python3 "$ROOT/tests/manual/follow.py" "$1"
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

for page in "$ROOT"/*.md "$ROOT"/docs/*.md; do
    case $page in
    */tutorial*) check_in_parallel the_tutorial_works "$page" ;;
    *) check_in_parallel snippets_compile "$page" ;;
    esac
done
check a_wrong_snippet_is_noticed
check every_pass_of_the_planner_is_described
check links_lead_to_files
finish
