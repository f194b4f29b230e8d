"""The section on how time grows: with the living rows, and not with the capacity."""

from .cases import CASES, SAME, SPEED_TARGETS, crowd
from .process import Failure
from .report import Table, amount, label, ratio
from .session import Session, column

MOST_FOR_TENFOLD = 13


def time_capacities(session: Session) -> Table:
    table = Table("100 living rows", ["measure", "room for 256", "room for 1,000,000", f"ratio (at most {SAME})"])
    snug, roomy = crowd(100, 256, 100_000), crowd(100, 1_000_000, 100_000)
    if not session.wants(snug):
        return table
    results = session.race_cases("crowd", {"snug": ("asterism", snug), "roomy": ("asterism", roomy)})
    if len(results) == 2:
        with session.attempt("crowd"):
            if session.outcome(snug).variables != session.outcome(roomy).variables:
                raise Failure("the capacity changed the game's variables")
    times, peaks = column(results), column(results, "peak_kib")
    table.add(label("ns a tick"), amount(times.get("snug")), amount(times.get("roomy")),
              ratio(times.get("roomy"), times.get("snug"), at_most=SAME))
    # Each column of a large table starts on a page of its own, so memory is shown and not held to the target.
    table.add(label("peak KiB"), amount(peaks.get("snug")), amount(peaks.get("roomy")),
              ratio(peaks.get("roomy"), peaks.get("snug")))
    return table


def time_sizes(session: Session) -> Table:
    table = Table("Ten times the entities at the same density",
                  ["workload", "ns at 10,000", "ns at 100,000", f"ratio (at most {MOST_FOR_TENFOLD})", "plain's ratio"])
    for workload in SPEED_TARGETS:
        medium, large = CASES[f"{workload}:medium"], CASES.get(f"{workload}:large")
        if large and session.wants(large):
            times = column(session.race_cases(f"{workload}'s growth", {
                f"{name} {case.scale}": (name, case) for name in ("asterism", "plain") for case in (medium, large)}))
            before, after = times.get("asterism medium"), times.get("asterism large")
            table.add(label(workload), amount(before), amount(after), ratio(after, before, at_most=MOST_FOR_TENFOLD),
                      ratio(times.get("plain large"), times.get("plain medium")))
    return table


def time_growth(session: Session) -> list[Table]:
    return [time_capacities(session), time_sizes(session)]
