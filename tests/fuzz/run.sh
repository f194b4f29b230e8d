#!/bin/bash
# run.sh FOLDER NAME SECONDS SEED...: fuzzes until a finding, or for that much CPU time, however busy the machine is.
# The corpus stays in FOLDER/corpus/NAME for the next run, and findings go to FOLDER/findings/NAME.
set -eu
folder=$1 name=$2 seconds=$3
shift 3
corpus=$folder/corpus/$name findings=$folder/findings/$name dictionary=tests/fuzz/$name.dict
TMPDIR=$(mktemp -d)
export TMPDIR ASAN_OPTIONS=malloc_context_size=0:quarantine_size_mb=32:${ASAN_OPTIONS:-} UBSAN_OPTIONS=print_stacktrace=1
trap 'rm -rf "$TMPDIR"' EXIT

mkdir -p "$corpus" "$findings" "$TMPDIR/seeds"
if (($# > 0)); then cp --backup=numbered "$@" "$TMPDIR/seeds"; fi
arguments=(-timeout=60 -len_control=0 -max_len=6000 -artifact_prefix="$findings/" "$corpus" "$TMPDIR/seeds")
if [[ -f $dictionary ]]; then arguments+=(-dict="$dictionary"); fi
if [[ -d tests/fuzz/findings/$name ]]; then arguments+=("tests/fuzz/findings/$name"); fi

status=0
(ulimit -c 0 && ulimit -S -t "$seconds" && exec "$folder/fuzzers/$name" "${arguments[@]}") || status=$?
if ((status != 128 + $(kill -l XCPU))); then
    echo "Once it is fixed, keep the input in tests/fuzz/findings/$name, named after the fault." >&2
    exit 1
fi
echo "$name: no finding in $seconds s of CPU."
