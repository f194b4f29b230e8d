#!/bin/bash
# The command line: usage, and the commands that start no C compiler.
source "$(dirname "$0")/harness.sh"

COMMANDS=(run build emit check test explain dump new fmt doc lsp)

in_project() {
    copy_counter_project
    "$@"
}

prints_its_version_and_help() {
    expect_status 0 "$ASTERISMC" --version
    grep -qE '^asterismc [0-9]+\.[0-9]+\.[0-9]+$' stdout
    expect_status 0 "$ASTERISMC" --help
    for command in "${COMMANDS[@]}"; do expect_in stdout "  $command "; done
}

documents_every_flag() {
    local flag
    sed 's/\\-/-/g' "$ROOT/packaging/asterismc.1" >manual
    for command in "${COMMANDS[@]}" ""; do
        "$ASTERISMC" ${command:+"$command"} --help | grep -oE '^  -[-A-Za-z0-9]+' >flags
        while read -r flag; do
            expect_in "$ROOT/docs/commands.md" "\`$flag"
            expect_in manual "$flag"
        done <flags
    done
}

is_wrong_usage() {
    local words=$1
    shift
    expect_status 2 "$ASTERISMC" "$@"
    expect_in stderr "$words"
    expect_equal "$(cat stdout)" ""
}

names_a_missing_file() {
    for command in run build emit check test explain; do
        expect_status 1 "$ASTERISMC" "$command" absent.ast
        expect_in stderr absent.ast
    done
}

checks_every_file_given() {
    expect_status 0 "$ASTERISMC" check counter.ast pace.ast
    expect_equal "$(cat stdout stderr)" ""
    echo 'game one { var a: int = unknown }' >one.ast
    echo 'game two { var a: int = unknown }' >two.ast
    expect_status 1 "$ASTERISMC" check one.ast counter.ast two.ast
    expect_in stderr "one.ast:1:25: error: "
    expect_in stderr "two.ast:1:25: error: "
}

colours_only_a_terminal() {
    echo 'game one { var a: int = unknown }' >one.ast
    expect_status 1 "$ASTERISMC" check one.ast
    expect_not_in stderr $'\e['
    # shellcheck disable=SC2016 # The shell that `script` starts expands it.
    local on_terminal=(script --quiet --return --command '"$ASTERISMC" check one.ast' /dev/null)
    expect_status 1 env -u NO_COLOR TERM=xterm SHELL=/bin/sh "${on_terminal[@]}"
    expect_in stdout $'\e['
    expect_status 1 env NO_COLOR=1 TERM=xterm SHELL=/bin/sh "${on_terminal[@]}"
    expect_not_in stdout $'\e['
}

looks_in_include_folders() {
    mkdir "my logics"
    mv pace.ast "my logics"
    expect_status 1 "$ASTERISMC" check counter.ast
    expect_status 0 "$ASTERISMC" check -I "my logics" counter.ast
}

explains_and_dumps() {
    expect_status 0 "$ASTERISMC" explain counter.ast
    expect_in stdout Mote
    expect_status 0 "$ASTERISMC" explain --dot counter.ast
    expect_in stdout digraph
    local pass passes
    read -ra passes < <("$ASTERISMC" dump --help | sed -n 's/^Passes to dump: \(.*\)\./\1/p' | tr -d ,)
    for pass in "${passes[@]}"; do
        expect_status 0 "$ASTERISMC" dump "$pass" counter.ast
        expect_in stdout drift
    done
}

reports_a_full_output() {
    local status=0
    "$ASTERISMC" explain counter.ast >/dev/full 2>stderr || status=$?
    expect_equal "$status" 1
    expect_in stderr "cannot write to standard output"
}

works_through_a_link_but_not_as_a_lone_copy() {
    ln -s "$ASTERISMC" linked
    expect_equal "$(./linked --print-include-dir)" "$ROOT/runtime/core"
    expect_equal "$(./linked --print-library-dir)" "$ROOT/engines"
    cp "$ASTERISMC" copied
    expect_status 1 ./copied check counter.ast
    expect_in stderr "cannot find the library"
}

emits_c_that_stands_alone() {
    expect_status 0 "$ASTERISMC" emit counter.ast -o "new folder/below" --runtime
    cc -I"new folder/below" host.c "new folder/below"/*.c -lm -o host
    expect_equal "$(./host)" "$(counter_hash)"
}

emit_takes_a_prefix_and_line_directives() {
    "$ASTERISMC" emit counter.ast -o plain
    expect_not_in plain/counter.c "#line"
    "$ASTERISMC" emit counter.ast -o out --prefix=tally --line-directives
    expect_in out/counter.h tally_step
    expect_not_in out/counter.h counter_step
    expect_in out/counter.c "#line"
}

emit_touches_only_what_changed() {
    "$ASTERISMC" emit counter.ast -o out --runtime
    touch -d 2001-01-01 out/*
    echo "// A remark." >>pace.ast
    "$ASTERISMC" emit counter.ast -o out --runtime
    expect_equal "$(find out -type f -newermt 2002-01-01)" ""
    sed -i 's/0\.3/0.4/' counter.ast
    "$ASTERISMC" emit counter.ast -o out --runtime
    expect_equal "$(find out -type f -newermt 2002-01-01)" out/counter.c
}

emit_check_prints_a_patch_and_writes_nothing() {
    expect_status 1 "$ASTERISMC" emit counter.ast -o out --check --depfile out.d
    expect_in stdout "+++ out/counter.h"
    [[ ! -e out && ! -e out.d ]]
    "$ASTERISMC" emit counter.ast -o out
    expect_status 0 "$ASTERISMC" emit counter.ast -o out --check
    expect_equal "$(cat stdout stderr)" ""
    change_counter_logic
    expect_status 1 "$ASTERISMC" emit counter.ast -o out --check
    git apply -p0 stdout
    expect_status 0 "$ASTERISMC" emit counter.ast -o out --check
    expect_status 1 "$ASTERISMC" emit counter.ast -o out --check --runtime
}

emit_keeps_the_old_file_when_it_cannot_finish() {
    "$ASTERISMC" emit counter.ast -o out
    cp -r out before
    change_counter_logic
    # A limit on the size of files stands for a full disk.
    expect_status 1 bash -c 'trap "" XFSZ; ulimit -f 1; exec "$@"' - "$ASTERISMC" emit counter.ast -o out
    expect_in stderr "cannot write out/counter.c"
    diff -r before out
    echo "a mistake" >>counter.ast
    expect_status 1 "$ASTERISMC" emit counter.ast -o out
    diff -r before out
}

emit_spares_a_handwritten_file() {
    echo "/* Mine. */" >counter.h
    expect_status 1 "$ASTERISMC" emit counter.ast
    expect_in stderr "counter.h was not generated"
    expect_equal "$(cat counter.h)" "/* Mine. */"
    [[ ! -e counter.c ]]
}

never_writes_over_a_source() {
    ln -s pace.ast alias
    cat counter.ast pace.ast host.c >before
    expect_status 2 "$ASTERISMC" build counter.ast -o ./counter.ast
    expect_status 2 "$ASTERISMC" build counter.ast -o alias
    expect_status 2 "$ASTERISMC" build counter.ast host.c -o host.c
    expect_status 2 "$ASTERISMC" emit counter.ast -o out --depfile alias
    expect_status 2 "$ASTERISMC" run counter.ast --headless --screenshot pace.ast
    cat counter.ast pace.ast host.c | cmp - before
}

make_understands_the_depfile() {
    local folder=$1
    mkdir "$folder"
    mv pace.ast "$folder"
    "$ASTERISMC" emit counter.ast -I "$folder" -D START=1 -o out --depfile rules.d
    printf 'include rules.d\nout/counter.c:\n\tfalse\n' >Makefile
    expect_status 0 make --question out/counter.c
    touch -d tomorrow "$folder/pace.ast"
    expect_status 1 make --question out/counter.c
}

check prints_its_version_and_help
check documents_every_flag
check is_wrong_usage "a command is missing"
check is_wrong_usage "no command \`bulid\`" bulid
check is_wrong_usage "a file is missing" build
check is_wrong_usage "no flag \`--fast\`" build game.ast --fast
check is_wrong_usage "no pass \`guess\`" dump guess game.ast
check names_a_missing_file
check colours_only_a_terminal
check in_project checks_every_file_given
check in_project looks_in_include_folders
check in_project explains_and_dumps
check in_project reports_a_full_output
check in_project works_through_a_link_but_not_as_a_lone_copy
check in_project emits_c_that_stands_alone
check in_project emit_takes_a_prefix_and_line_directives
check in_project emit_touches_only_what_changed
check in_project emit_check_prints_a_patch_and_writes_nothing
check in_project emit_keeps_the_old_file_when_it_cannot_finish
check in_project emit_spares_a_handwritten_file
check in_project never_writes_over_a_source
for folder in "two words" 'a#b' "a\$b" 'a:b' '100%' 'a\ b' 'логика'; do
    check in_project make_understands_the_depfile "$folder"
done
finish
