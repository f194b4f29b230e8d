#!/bin/sh
# reference.sh ASTERISMC FOLDER: writes a page for each of the library's engines and logics, and an index of them.
set -eu
export LC_ALL=C
asterismc=$1 folder=$2
library=$(dirname "$0")/../engines
draft=$(mktemp -d)
trap 'rm -rf "$draft"' EXIT

# section WORD SOURCE...: each row has the first sentence of its page.
section() {
    printf '\n| %s | |\n| --- | --- |\n' "$1"
    shift
    for source; do
        name=$(basename "$source" .ast)
        "$asterismc" doc "$source" >"$draft/$name.md"
        summary=$(sed '1,2d; /^$/,$d' "$draft/$name.md" | tr '\n' ' ' | sed 's/\. .*/./; s/|/\\|/g')
        echo "| [\`$name\`]($name.md) | $summary |"
    done
}

{
    printf '# The library reference\n\n'
    echo "\`make docs\` writes these pages from the \`///\` comments in \`engines/\`. [The library](../library.md) shows them in use."
    section engine "$library"/*.ast
    section logic "$library"/logics/*.ast
} >"$draft/README.md"
mkdir -p "$folder"
rm -f "$folder"/*.md
cp "$draft"/*.md "$folder"
