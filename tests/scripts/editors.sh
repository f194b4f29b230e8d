#!/bin/bash
# `asterismc lsp`, and the syntax files. EXHAUSTIVE=1 makes the seeded cases longer.
source "$(dirname "$0")/harness.sh"

export PYTHONDONTWRITEBYTECODE=1

python_tests_pass() {
    python3 "$ROOT/tests/editors/test_$1.py"
}

# With the settings that the manual gives, and line ends of either sort.
neovim_edits_a_game() {
    cp -r "$ROOT/tests/editors/project" "мой сад"
    cd "мой сад"
    rm -r dry
    sed -i "s/\$/$1/" parts/rules.ast
    sed "1,/^...lua$/d; /^\`/,\$d; s|/usr/local/share/asterism|$ROOT|" "$ROOT/docs/editors.md" >../init.lua
    PATH=$BUILD:$PATH XDG_CACHE_HOME=$PWD/.. XDG_DATA_HOME=$PWD/.. XDG_CONFIG_HOME=$PWD/.. \
        nvim --headless -n -i NONE -u ../init.lua -S "$ROOT/tests/editors/neovim.lua" parts/rules.ast
    expect_in garden.ast "var 大きさ: int"
    expect_not_in parts/rules.ast größe
    "$ASTERISMC" check garden.ast
}

what_is_not_the_protocol_is_refused() {
    local input
    for input in 'game pong {}\n' 'Content-Length: 999999999999\r\n\r\n' 'Content-Type: x\r\n\r\n'; do
        expect_status 1 "$ASTERISMC" lsp < <(printf '%b' "$input")
        expect_in stderr "does not follow the Language Server Protocol"
    done
    expect_status 1 "$ASTERISMC" lsp < <(printf 'Content-Length: 9\r\n\r\n{')
    expect_in stderr "closed standard input"
    expect_status 2 "$ASTERISMC" lsp game.ast
}

check_in_parallel python_tests_pass server
check_in_parallel python_tests_pass colours
check neovim_edits_a_game ""
check neovim_edits_a_game '\r'
check what_is_not_the_protocol_is_refused
finish
