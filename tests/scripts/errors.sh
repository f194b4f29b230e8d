#!/bin/bash
# Each tests/errors/NAME.ast is refused with the messages in NAME.stderr. It also states each error itself, so that
# careless regenerating cannot hide a lost one:
#
#     //~ error: WORDS     an error on this line, whose message or hint holds the words
#     //~^ error: WORDS    the same, one line up for each `^`
#     //~ warning: WORDS   a warning. A case with no error must be accepted
#     //~ flags: FLAGS     for asterismc
#
# The cases in beginners/ are the mistakes of newcomers, and each gets one error. Files that a case includes go in
# included/. `REGENERATE=1 make test ONLY=errors` rewrites the .stderr files.
source "$(dirname "$0")/harness.sh"

CASES=$ROOT/tests/errors

# Prints FILE:LINE, a tab and the words, for each marker.
list_markers() {
    LC_ALL=C awk '{
        sub(/\r$/, "")
        count = split($0, parts, /\/\/~/)
        for (i = 2; i <= count; i++) {
            if (!match(parts[i], /^\^* (error|warning): /))
                continue
            words = substr(parts[i], RLENGTH + 1)
            line = FNR - (index(parts[i], " ") - 1)
            sub(/ +$/, "", words)
            print FILENAME ":" line "\t" words
        }
    }' "$@"
}

# Prints FILE:LINE, a tab, and the message with its hints and notes, for each error. The quoted source is left out,
# since it holds the marker.
list_errors() {
    LC_ALL=C awk '
        match($0, /^[^ ].*:[0-9]+:[0-9]+: (error|warning): /) {
            place = substr($0, 1, RLENGTH)
            sub(/:[0-9]+: (error|warning): $/, "", place)
            printf "%s%s\t%s", (NR > 1 ? "\n" : ""), place, substr($0, RLENGTH + 1)
            next
        }
        !/^ *[0-9]+ \|/ { printf " %s", $0 }
        END { print "" }' "$1"
}

markers_match() {
    local place words files
    list_errors stderr >errors
    mapfile -t files < <({ echo "$1" && sed -n 's/^\([^ :]*\.ast\):[0-9]*\t.*/\1/p' errors; } | sort -u)
    (cd "$CASES" && list_markers "${files[@]}") >markers
    [[ -s markers ]] || fail "$1 has no marker"
    while IFS=$'\t' read -r place words; do
        grep -aF -- "$place"$'\t' errors | cut -f 2- | grep -aF -- "$words" >/dev/null ||
            fail "no error at $place holds \`$words\`:"$'\n'"$(cat stderr)"
    done <markers
    diff <(cut -f 1 markers | sort) <(grep -a $'\t' errors | cut -f 1 | sort) ||
        fail "the markers (<) and the errors (>) differ:"$'\n'"$(cat stderr)"
}

gets_its_messages() {
    local flags expected=$CASES/${1%.ast}.stderr output status=1
    grep -q '//~^* warning: ' "$CASES/$1" && ! grep -q '//~^* error: ' "$CASES/$1" && status=0
    read -ra flags <<<"$(sed -n 's|.*//~ flags: ||p' "$CASES/$1")"
    expect_status $status env -C "$CASES" "$ASTERISMC" check "${flags[@]}" "$1"
    output=$(<stderr)
    printf '%s\n' "${output//"$ROOT/"/}" >stderr
    markers_match "$1"
    [[ $1 != beginners/* ]] || expect_equal "$(wc -l <markers)" 1
    if [[ ${REGENERATE:-} ]]; then cp stderr "$expected"; fi
    diff -u "$expected" stderr
}

our_own_code_gets_no_warning() {
    local file
    for file in "$ROOT"/engines/{,logics/}*.ast "$ROOT"/examples/*/*.ast; do
        if grep -qE '^(game|engine|logic) ' "$file"; then "$ASTERISMC" check "$file" 2>>messages; fi
    done
    expect_not_in messages warning:
}

on_a_terminal() {
    TERM=xterm script -qec "$(printf '%q ' "$ASTERISMC" check "$CASES/elif.ast")" /dev/null >terminal || true
    expect_in terminal 'else if'
}

colours_only_a_terminal_that_wants_it() {
    NO_COLOR='' on_a_terminal
    expect_in terminal $'\e[1;31merror:'
    NO_COLOR=1 on_a_terminal
    expect_not_in terminal $'\e'
}

for case in "$CASES"/{,beginners/,warnings/}*.ast; do
    check_in_parallel gets_its_messages "${case#"$CASES/"}"
done
check our_own_code_gets_no_warning
check colours_only_a_terminal_that_wants_it
finish
