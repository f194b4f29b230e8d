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

links_resolve() {
    python3 "$ROOT/tests/manual/links.py" "$@"
}

every_link_resolves_and_every_page_is_reached() {
    links_resolve "$ROOT/README.md" "$ROOT"/docs/{,reference/}*.md
}

wrong_links_and_lost_pages_are_noticed() {
    local fence='```'
    printf '%s\n' '# Top' '[a](b.md#two-words) [b](b.md#gone) [c](#top) [d](#two-words) [e](c.md) [f](b.md#code)' >a.md
    printf '%s\n' '## Two, words' "$fence" '# code' "$fence" >b.md
    touch lost.md
    expect_status 1 links_resolve a.md b.md lost.md
    expect_equal "$(awk '{ print $NF }' stdout | xargs)" 'b.md#gone #two-words c.md b.md#code lost.md'
}

for page in "$ROOT"/*.md "$ROOT"/docs/*.md; do
    case $page in
    */tutorial*) check_in_parallel the_tutorial_works "$page" ;;
    *) check_in_parallel snippets_compile "$page" ;;
    esac
done
check a_wrong_snippet_is_noticed
check every_pass_of_the_planner_is_described
check every_link_resolves_and_every_page_is_reached
check wrong_links_and_lost_pages_are_noticed
finish
