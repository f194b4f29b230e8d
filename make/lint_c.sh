#!/bin/sh
# lint_c.sh FILE.c STAMP FLAGS...: checks one file with gcc, clang and clang-tidy, and touches the stamp.
set -eu
file=$1 stamp=$2
shift 2
folder=$(dirname "$file")

# A host that includes "NAME.h" means the game NAME.ast beside it, in a folder under it, or among the examples.
case $file in
tests/unit/*) ;;
examples/* | tests/*)
    sed -n 's/^#include "\(.*\)\.h".*/\1/p' "$file" | while read -r name; do
        [ ! -f "$folder/$name.h" ] || continue
        for game in "$folder/$name.ast" "$folder"/*/"$name.ast" "examples/$name/$name.ast"; do
            if [ -f "$game" ]; then
                "$ASTERISMC" emit "$game" -o "$stamp.include"
                break
            fi
        done
    done
    set -- "$@" -isystem "$stamp.include"
    ;;
esac

gcc "$@" -Werror -fsyntax-only -MMD -MP -MF "$stamp.d" -MT "$stamp" "$file"
clang "$@" -Werror -fsyntax-only "$file"
# Without the caret option, clang also counts the warnings that it hid in system headers.
# The analyzer gets a third of its usual steps for each function, as in its shallow mode. All would take minutes more.
clang-tidy --quiet "$file" -- "$@" -fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=75000
touch "$stamp"
