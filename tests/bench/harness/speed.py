"""The sections that set a default build against other programs: the workloads, and games on the library."""

from .cases import CASES, SPEED_TARGETS, TIMED_SCALES
from .report import Cell, Table, amount, label, ratio
from .session import Session, column

HEADINGS = {"asterism": "Asterism", "emit": "emit", "plain": "plain", "entt": "EnTT", "tuned": "tuned",
            "wide": "tuned, wide"}
MOST_OVER_TUNED = 1.25
MOST_MEMORY = 2
MOST_OVER_BRICKS = 3


def of_rivals(values: dict[str, float]) -> list[float]:
    return [values[peer] for peer in ("plain", "entt") if peer in values]


def speed_ratios(times: dict[str, float], target: float) -> list[Cell]:
    ours = times.get("asterism")
    return [
        ratio(min(of_rivals(times), default=None), ours, at_least=target),
        Cell(f"{target:g}x", target),
        # Only the peer with the flags of the copy that ran sets a target.
        ratio(ours, times.get("tuned"), at_most=float("inf") if "wide" in times else MOST_OVER_TUNED),
        ratio(ours, times.get("wide"), at_most=MOST_OVER_TUNED),
        ratio(times.get("plain"), times.get("emit"), at_least=1),
    ]


def time_workloads(session: Session) -> list[Table]:
    durations = Table("Nanoseconds a tick", ["workload", "N", *HEADINGS.values()])
    ratios = Table("Speed", ["workload", "N", "speed-up", "target", "time / tuned",
                             f"time / tuned, wide (at most {MOST_OVER_TUNED})", "emit's speed-up (at least 1)"])
    memory = Table("Peak resident memory in KiB",
                   ["workload", "N", *HEADINGS.values(), f"ours / larger of plain and EnTT (at most {MOST_MEMORY})"])
    for case in CASES.values():
        if case.workload not in SPEED_TARGETS or not session.wants(case):
            continue
        if case.scale in TIMED_SCALES or case.name in session.rows:
            results = session.race_cases(case.name, {name: (name, case) for name in HEADINGS})
            times, peaks = column(results), column(results, "peak_kib")
            row = [label(case.workload), amount(case.size)]
            durations.add(*row, *(amount(times.get(name)) for name in HEADINGS))
            ratios.add(*row, *speed_ratios(times, SPEED_TARGETS[case.workload]))
            memory.add(*row, *(amount(peaks.get(name)) for name in HEADINGS),
                       ratio(peaks.get("asterism"), max(of_rivals(peaks), default=None), at_most=MOST_MEMORY))
    return [durations, ratios, memory]


def time_library(session: Session) -> list[Table]:
    table = Table("Games on the library", ["game", "peer", "ns a tick", "peer's ns a tick", "time / peer's", "at most",
                                           "peak KiB", "peer's peak KiB"])
    for game, peer_name, peer, most in (
        (CASES["balls:small"], "Box2D", ("box2d", CASES["balls:small"]), None),
        (CASES["breakout_bot:small"], "plain bricks", ("plain", CASES["bricks:small"]), MOST_OVER_BRICKS),
    ):
        if session.wants(game):
            results = session.race_cases(game.name, {"asterism": ("asterism", game), "peer": peer})
            times, peaks = column(results), column(results, "peak_kib")
            table.add(label(game.workload), label(peer_name), amount(times.get("asterism")), amount(times.get("peer")),
                      ratio(times.get("asterism"), times.get("peer"), at_most=most or float("inf")), ratio(most, 1),
                      amount(peaks.get("asterism")), amount(peaks.get("peer")))
    return [table]
