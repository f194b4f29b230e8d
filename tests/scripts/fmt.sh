#!/bin/bash
# `asterismc fmt` and the files that it is given. tests/unit/format_test.c has the layout itself.
source "$(dirname "$0")/harness.sh"

UNTIDY='game  tidy{ }'
TIDY='game tidy {}'

check_writes_nothing_and_says_where() {
    printf '// One.\n%s\n' "$UNTIDY" >"a b.ast"
    printf '%s\r\n' "$TIDY" >crlf.ast
    printf '\xEF\xBB\xBF%s\n' "$TIDY" >mark.ast
    expect_status 1 "$ASTERISMC" fmt --check ./*.ast
    expect_in stderr "a b.ast:2:6: error: this is not in the standard layout"
    expect_in stderr "crlf.ast:1:13: error: this line ends with CR"
    expect_in stderr "mark.ast:1:1: error: this file starts with a byte-order mark"
    expect_in "a b.ast" "$UNTIDY"
    "$ASTERISMC" fmt ./*.ast
    "$ASTERISMC" fmt --check ./*.ast
    cmp crlf.ast mark.ast
}

keeps_permissions_and_links() {
    mkdir real
    echo "$UNTIDY" >real/game.ast
    chmod 775 real/game.ast
    ln -s real/game.ast link.ast
    (umask 077 && "$ASTERISMC" fmt link.ast)
    expect_equal "$(readlink link.ast) $(stat -c %a real/game.ast) $(ls -A real)" "real/game.ast 775 game.ast"
    expect_equal "$(cat real/game.ast)" "$TIDY"
}

does_not_touch_a_tidy_file() {
    echo "$TIDY" >game.ast
    touch -d @1000 game.ast
    "$ASTERISMC" fmt game.ast
    expect_equal "$(stat -c %Y game.ast)" 1000
}

leaves_what_it_cannot_parse_and_goes_on() {
    mkdir folder.ast broken
    printf 'game  a {\n' >broken/open.ast
    printf 'game  a {} // \xE9\n' >broken/latin.ast
    printf 'game  a {}\0rest\n' >broken/nul.ast
    cp -r broken copy
    echo "$UNTIDY" >last.ast
    expect_status 1 "$ASTERISMC" fmt broken/*.ast absent.ast folder.ast /dev/null last.ast
    expect_equal "$(grep -c error: stderr)" 6
    diff -r broken copy
    expect_equal "$(cat last.ast)" "$TIDY"
}

a_failed_write_leaves_the_file_whole() {
    mkdir folder
    seq -f 'const  A%g = 1' 2000 | tee copy >folder/game.ast
    # shellcheck disable=SC2016 # The inner shell expands it.
    expect_status 1 bash -c 'trap "" XFSZ; ulimit -f 8; exec "$ASTERISMC" fmt folder/game.ast'
    expect_in stderr "cannot write"
    cmp copy folder/game.ast
    expect_equal "$(ls -A folder)" game.ast
}

filters_standard_input() {
    expect_equal "$(echo "$UNTIDY" | "$ASTERISMC" fmt -)" "$TIDY"
    expect_status 1 "$ASTERISMC" fmt - <<<"game {"
    expect_equal "$(cat stdout)" ""
}

one_enormous_line_is_wrapped() {
    echo "game big { const A = [$(seq -s , 100000)]; start { $(seq -f 'f(%g)' -s ';' 50000) } }" >big.ast
    (ulimit -t 20 && "$ASTERISMC" fmt big.ast)
    (($(wc -L <big.ast) <= 120))
    "$ASTERISMC" fmt --check big.ast
}

check check_writes_nothing_and_says_where
check keeps_permissions_and_links
check does_not_touch_a_tidy_file
check leaves_what_it_cannot_parse_and_goes_on
check a_failed_write_leaves_the_file_whole
check filters_standard_input
check one_enormous_line_is_wrapped
finish
