#!/bin/bash
# compiles.sh ASTERISMC FOLDER: each game in the folder that `check` accepts must give C that compiles.
set -eu
asterismc=$1 core=$(dirname "$0")/../../runtime/core
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

accepted=0 failed=0
for input in "$2"/*; do
    cp "$input" "$scratch/input.ast"
    "$asterismc" check "$scratch/input.ast" 2>/dev/null || continue
    rm -rf "$scratch/c"
    if "$asterismc" emit "$scratch/input.ast" -o "$scratch/c" 2>"$scratch/log" &&
        gcc -std=c11 -pedantic-errors -fsyntax-only -I "$core" "$scratch"/c/*.c 2>"$scratch/log"; then
        accepted=$((accepted + 1))
    elif ! grep -q 'this file has no .game.' "$scratch/log"; then
        echo "$input: $(grep -m 1 error "$scratch/log")"
        failed=$((failed + 1))
    fi
done
echo "$accepted accepted games compile, and $failed do not."
((failed == 0))
