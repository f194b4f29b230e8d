"""The section on the C API: what a step costs a host, and how `copy` and `hash` grow."""

from functools import partial

from .cases import CASES, SAME, crowd
from .report import Table, amount, label, ratio
from .session import Session, column

HUGE = 1_000_000


def time_steps(session: Session) -> Table:
    table = Table("A step through the API and in the player, both at the player's baseline flags",
                  ["workload", "N", "player's ns", "API's ns", f"ratio (at most {SAME})"])
    # The shorter the tick, the more a call's own cost would show.
    for case in filter(session.wants, (CASES[f"{name}:small"] for name in ("bricks", "churn", "swarm"))):
        times = column(session.race(f"{case.name} through the API", {
            "player": partial(session.player, case, at_baseline=True),
            "host": partial(session.host, case, like_player=True),
        }))
        table.add(label(case.workload), amount(case.size), amount(times.get("player")), amount(times.get("host")),
                  ratio(times.get("host"), times.get("player"), at_most=SAME))
    return table


def time_snapshots(session: Session) -> Table:
    table = Table("Snapshots", ["call", "living rows", "small capacity", "ns there", f"ns with room for {HUGE:,}",
                                f"ratio (at most {SAME})"])
    for size, room in ((100, 256), (10_000, 16_384)):
        cases = {"snug": crowd(size, room, 100), "roomy": crowd(size, HUGE, 100)}
        if not session.wants(cases["snug"]):
            continue
        results = session.race(f"snapshots of {size}", {
            name: partial(session.host, case, snapshots=10_000_000 // size) for name, case in cases.items()})
        for call in ("copy", "hash"):
            times = column(results, f"ns_per_{call}")
            table.add(label(call), amount(size), amount(room), amount(times.get("snug")), amount(times.get("roomy")),
                      ratio(times.get("roomy"), times.get("snug"), at_most=SAME))
    return table


def time_api(session: Session) -> list[Table]:
    return [time_steps(session), time_snapshots(session)] if "emit" in session.contenders else []
