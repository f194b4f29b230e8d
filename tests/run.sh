#!/bin/bash
# run.sh PROGRAM...: runs test programs side by side, and adds up the `N passed, N failed` with which each one ends.
set -u
logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT

run_one() {
    local program=$1 log=$2 started=$SECONDS status passed=0 failed=0
    "$program" >"$log" 2>&1 </dev/null
    status=$?
    if [[ $(tail -n 1 "$log") =~ ^([0-9]+)\ passed,\ ([0-9]+)\ failed$ ]]; then
        passed=${BASH_REMATCH[1]} failed=${BASH_REMATCH[2]}
    fi
    # A program that crashed, or that tested nothing, has failed.
    if ((failed == 0 && (status != 0 || passed == 0))); then failed=1; fi
    echo "$passed $failed" >"$log.count"
    if ((failed == 0)); then
        printf 'ok    %-28s %4d tests %4d s\n' "${program##*/}" "$passed" $((SECONDS - started))
    else
        printf 'FAIL  %s (status %d)\n%s\n' "$program" "$status" "$(sed 's/^/      /' "$log")"
    fi
}
export -f run_one

index=0
for program; do
    printf '%s\0%s\0' "$program" "$logs/$((index++))"
done | xargs -0 -r -n 2 -P $((${JOBS:-2} < 2 ? 2 : ${JOBS:-2})) bash -c 'run_one "$@"' run_one

passed=0 failed=0
for ((index = 0; index < $#; index++)); do
    read -r its_passed its_failed <"$logs/$index.count" || its_passed=0 its_failed=1
    passed=$((passed + its_passed)) failed=$((failed + its_failed))
done
echo "$passed passed, $failed failed"
((failed == 0 && passed > 0))
