#!/bin/bash
# `asterismc doc`, and the library reference that it writes.
source "$(dirname "$0")/harness.sh"

the_reference_is_fresh() {
    "$ROOT/make/reference.sh" "$ASTERISMC" fresh
    diff -ru "$ROOT/docs/reference" fresh || fail "docs/reference is stale: run \`make docs\`"
}

every_public_name_of_the_library_has_a_comment() {
    "$ASTERISMC" doc --check "$ROOT"/engines/*.ast "$ROOT"/engines/logics/*.ast
}

a_page_has_all_that_is_public_and_nothing_else() {
    expect_status 0 "$ASTERISMC" doc "$ROOT"/tests/reference/{weather,island}.ast
    diff -u "$ROOT/tests/reference/pages.md" stdout
}

names_without_a_comment_are_reported() {
    expect_status 1 "$ASTERISMC" doc --check "$ROOT/tests/reference/weather.ast"
    expect_equal "$(grep -oP 'error: .\K\w+' stderr | xargs)" "gusts wet calm"
    expect_equal "$(cat stdout)" ""
}

a_file_that_does_not_load_prints_no_page() {
    echo 'logic broken { use nothing }' >broken.ast
    expect_status 1 "$ASTERISMC" doc "$ROOT/tests/reference/weather.ast" broken.ast
    expect_in stderr "no logic named \`nothing\`"
    expect_equal "$(cat stdout)" ""
}

check the_reference_is_fresh
check every_public_name_of_the_library_has_a_comment
check a_page_has_all_that_is_public_and_nothing_else
check names_without_a_comment_are_reported
check a_file_that_does_not_load_prints_no_page
finish
