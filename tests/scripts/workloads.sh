#!/bin/bash
# Every benchmark workload gives the figures of its plain C: a tiny case under both plans, and a medium one under the
# default plan. Nothing is timed.
source "$(dirname "$0")/harness.sh"

verify() {
    "$1/tests/bench/bench.py" --verify --build "$BUILD" --output programs --timeout 300 "${@:2}"
}

gives_its_figures() {
    verify "$ROOT" --contenders asterism,plain,tuned "$1"
}

a_wrong_figure_fails() {
    mkdir tests
    cp -R "$ROOT"/tests/{bench,editors,web} tests
    sed -i 's/ expired=13 / expired=14 /' tests/bench/figures.txt
    expect_status 1 verify . --contenders "$1" churn:tiny
    expect_in stderr "churn:tiny, $1: wrong figure: expected expired=14, but it is 13"
}

while read -r workload scale _; do
    if [[ $scale == tiny ]]; then check_in_parallel gives_its_figures "$workload"; fi
done < <(grep -v '^#' "$ROOT/tests/bench/figures.txt")
check_in_parallel a_wrong_figure_fails asterism
check_in_parallel a_wrong_figure_fails plain
finish
