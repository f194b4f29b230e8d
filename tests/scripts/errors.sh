#!/bin/bash
# Each tests/errors/NAME.ast is refused with the messages in NAME.stderr. It also states each error itself, so that
# careless regenerating cannot hide a lost one:
#
#     //~ error: WORDS     an error on this line, whose message or hint holds the words
#     //~^ error: WORDS    the same, one line up for each `^`
#     //~ flags: FLAGS     for asterismc
#
# Files that a case includes go in a folder below. `REGENERATE=1 make test ONLY=errors` rewrites the .stderr files.
source "$(dirname "$0")/harness.sh"

CASES=$ROOT/tests/errors

# Prints FILE:LINE, a tab and the words, for each marker.
list_markers() {
    LC_ALL=C awk '{
        sub(/\r$/, "")
        count = split($0, parts, /\/\/~/)
        for (i = 2; i <= count; i++) {
            if (!match(parts[i], /^\^* error: /))
                continue
            words = substr(parts[i], RLENGTH + 1)
            line = FNR - (RLENGTH - length(" error: "))
            sub(/ +$/, "", words)
            print FILENAME ":" line "\t" words
        }
    }' "$@"
}

# Prints FILE:LINE, a tab, and the message with its hints and notes, for each error. The quoted source is left out,
# since it holds the marker.
list_errors() {
    LC_ALL=C awk '
        match($0, /^[^ ].*:[0-9]+:[0-9]+: error: /) {
            place = substr($0, 1, RLENGTH)
            sub(/:[0-9]+: error: $/, "", place)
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

is_refused() {
    local flags expected=$CASES/${1%.ast}.stderr output
    read -ra flags <<<"$(sed -n 's|.*//~ flags: ||p' "$CASES/$1")"
    expect_status 1 env -C "$CASES" "$ASTERISMC" check "${flags[@]}" "$1"
    output=$(<stderr)
    printf '%s\n' "${output//"$ROOT/"/}" >stderr
    markers_match "$1"
    if [[ ${REGENERATE:-} ]]; then cp stderr "$expected"; fi
    diff -u "$expected" stderr
}

for case in "$CASES"/*.ast; do
    check_in_parallel is_refused "${case##*/}"
done
finish
