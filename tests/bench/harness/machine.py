"""Says where and how the times were taken."""

import os
import platform
import re
from pathlib import Path

from .process import Command, run
from .session import Session


def processor() -> str:
    details = Path("/proc/cpuinfo")
    found = re.search(r"^model name\s*: (.*)", details.read_text(encoding="utf-8"), re.M) if details.exists() else None
    return found[1] if found else platform.machine()


def version(compiler: Command) -> str:
    return run([*compiler, "--version"])[0].splitlines()[0]


def describe(session: Session) -> dict[str, str]:
    builder = session.builder
    vectors = "with" if builder.runs_wide_code() else "without"
    description = {
        "Processor": f"{processor()}, {os.cpu_count()} cores, {vectors} AVX2",
        "System": f"{platform.system()} {platform.release()} {platform.machine()}",
        "C compiler": version(builder.c_compiler),
    }
    optional = [peer for peer in ("entt", "box2d") if peer in session.contenders]
    if any(map(builder.can_build, optional)):
        description["C++ compiler"] = version(builder.cpp_compiler)
    if missing := [peer for peer in optional if not builder.can_build(peer)]:
        description["Not installed, and left out"] = ", ".join(missing)
    description["Rounds"] = f"best of {session.rounds}, interleaved"
    return description
