#!/bin/sh
# dist.sh VERSION FOLDER: a tarball of the files that git tracks, with the generated lexer and parser.
# The same files give the same bytes.
set -eu
name=asterism-$1
output=$2/$name.tar.gz
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
trap 'exit 1' HUP INT TERM

if [ -e .git ]; then
    git ls-files -z >"$stage/files"
    stamp=$(git log -1 --format=%ct)
else
    find . -path ./build -prune -o -type f -print0 >"$stage/files"
    stamp=$(date -r Makefile +%s)
fi
mkdir -p "$stage/$name" "$2"
tar --create --null --files-from="$stage/files" --file="$stage/files.tar"
tar --extract --file="$stage/files.tar" --directory="$stage/$name"
MAKEFLAGS='' make --silent -C "$stage/$name" BUILD=build GRAMMAR=grammar/generated \
    grammar/generated/parser.c grammar/generated/lexer.c

tar --create --directory="$stage" --sort=name --owner=0 --group=0 --numeric-owner --mode=go=rX,u+rw \
    --mtime="@${SOURCE_DATE_EPOCH:-$stamp}" --use-compress-program='gzip -9n' --file="$stage/$name.tar.gz" "$name"
mv "$stage/$name.tar.gz" "$output"
echo "Wrote $output"
