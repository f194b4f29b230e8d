#!/bin/bash
# A game, its text map and its sheet give the same C however they were saved, or a message that names the cause.
source "$(dirname "$0")/harness.sh"

as_is() { cat; }
crlf() { sed 's/$/\r/'; }
cr() { tr '\n' '\r'; }
mixed_line_ends() { sed '1~2s/$/\r/'; }
byte_order_mark() { printf '\xEF\xBB\xBF' && cat; }
tabs() { sed -E ':again; s/^(\t*)  /\1\t/; t again'; }
trailing_spaces() { sed 's/$/ \t /'; }
no_last_line_end() { head -c -1; }
decomposed_accents() { sed 's/é/e\xCC\x81/g'; }
all_at_once() { decomposed_accents | tabs | trailing_spaces | crlf | head -c -2 | byte_order_mark; }
utf_16() { iconv -f UTF-8 -t UTF-16; }
utf_16_with_no_mark() { iconv -f UTF-8 -t UTF-16LE; }
latin_1() { iconv -f UTF-8 -t LATIN1//TRANSLIT; }

# save FOLDER WAY FILE...: copies the project, and saves those files of it in that way.
save() {
    local folder=$1 way=$2 file
    shift 2
    cp -r "$ROOT/tests/projects/cafe" "$folder"
    cp "$ROOT/tests/library/strip.png" "$folder"
    for file; do "$way" <"$ROOT/tests/projects/cafe/$file" >"$folder/$file"; done
}

changes_nothing() {
    save clean as_is
    save "мои игры" "$1" cafe.ast map.ast strip.json
    if diff -r clean "мои игры" >/dev/null; then fail "nothing was saved differently"; fi
    "$ASTERISMC" emit clean/cafe.ast -o expected
    expect_status 0 "$ASTERISMC" emit "мои игры/cafe.ast" -o actual
    expect_equal "$(cat stderr)" ""
    diff -r expected actual
}

reads_the_map_and_the_sheet_rightly() {
    save saved all_at_once cafe.ast map.ast strip.json
    CC=tcc "$ASTERISMC" test saved/cafe.ast
}

is_refused_as_not_utf_8() {
    save saved "$1" "$2"
    expect_status 1 "$ASTERISMC" check saved/cafe.ast
    expect_equal "$(grep -c 'error: ' stderr)" 1
    grep "$2" stderr | grep -q 'not UTF-8' || fail "$(cat stderr)"
}

for way in crlf cr mixed_line_ends byte_order_mark tabs trailing_spaces no_last_line_end decomposed_accents all_at_once; do
    check changes_nothing "$way"
done
check reads_the_map_and_the_sheet_rightly
for way in utf_16 utf_16_with_no_mark latin_1; do
    for file in cafe.ast map.ast strip.json; do check is_refused_as_not_utf_8 "$way" "$file"; done
done
finish
