"""Builds games, hosts and peers, and keeps each until one of its inputs changes."""

import functools
import hashlib
import os
import shlex
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

from .cases import BENCH, ROOT, Case
from .process import Command, Failure, run

PEERS = BENCH / "peers"
WIDE_FEATURES = ("avx2", "bmi", "bmi2", "popcnt")
PEER_FLAGS = ("-O2", "-ffp-contract=off", "-DNDEBUG", "-Wall", "-Wextra", "-Wconversion")
EMBEDDER_FLAGS = ("-O2",)
# What `asterismc build` passes for its baseline copy.
PLAYER_FLAGS = ("-O2", "-std=c11", "-fno-math-errno", "-fno-trapping-math", "-ffp-contract=off")


@functools.cache
def fingerprint(*paths: Path) -> str:
    """Changes when any file under the paths does."""
    files = sorted(file for path in paths for file in [path, *path.rglob("*")] if file.is_file())
    return repr([(file, file.stat().st_mtime_ns, file.stat().st_size) for file in files])


class Builder:
    def __init__(self, build: Path, output: Path, entt_prefix: str | None) -> None:
        self.asterismc = build.resolve() / "asterismc"
        self.output = output.resolve()
        self.c_compiler = shlex.split(os.environ.get("CC") or "cc")
        self.cpp_compiler = shlex.split(os.environ.get("CXX") or "c++")
        self.variables = {"XDG_CACHE_HOME": str(build.resolve() / "cache")}
        self.entt_flags = ["-isystem", f"{entt_prefix}/include"] if entt_prefix else []
        if entt_prefix and not Path(entt_prefix, "include/entt").is_dir():
            raise Failure(f"there is no EnTT in {entt_prefix}/include")

    @functools.cached_property
    def macros(self) -> dict[str, str]:
        """Those of the C compiler, for this CPU."""
        output, _ = run([*self.c_compiler, "-march=native", "-E", "-dM", "-x", "c", os.devnull])
        return {words[1]: " ".join(words[2:]) for words in map(str.split, output.splitlines())}

    def runs_wide_code(self) -> bool:
        return all(f"__{feature.upper()}__" in self.macros for feature in WIDE_FEATURES)

    @functools.cache
    def has_header(self, header: str) -> bool:
        try:
            run([*self.cpp_compiler, "-std=c++17", *self.entt_flags, "-M", "-include", header, "-x", "c++", os.devnull])
        except Failure:
            return False
        return True

    def can_build(self, peer: str) -> bool:
        if peer == "entt":
            return self.has_header("entt/config/version.h")
        if peer == "box2d":
            return self.has_header("box2d/b2_api.h")
        return peer != "wide" or self.runs_wide_code()

    @staticmethod
    def peer_source(peer: str, case: Case) -> Path | None:
        return next((PEERS / ("tuned" if peer == "wide" else peer)).glob(f"{case.program}.c*"), None)

    def peer(self, peer: str, source: Path) -> Path:
        vectors = ["-ftree-vectorize"]
        flags = {"tuned": vectors, "wide": vectors + [f"-m{feature}" for feature in WIDE_FEATURES],
                 "entt": self.entt_flags, "box2d": ["-lbox2d"]}.get(peer, [])
        compiler = [*self.c_compiler] if source.suffix == ".c" else [*self.cpp_compiler, "-std=c++17", "-x", "c++"]
        command: Command = [*compiler, *PEER_FLAGS, source, PEERS / "common/main.c", PEERS / "common/run.c", *flags]
        return self.reuse(f"{peer}-{source.stem}", [command, fingerprint(PEERS)],
                          lambda program: run([*command, "-lm", "-o", program]))

    def player(self, case: Case, plan: Sequence[str] = ()) -> Path:
        command: Command = [self.asterismc, "build", "--headless", *plan, *case.compiler_arguments()]
        return self.reuse(f"player-{case.workload}-{case.scale}{''.join(plan)}", [command, self.game_inputs()],
                          lambda program: run([*command, "-o", program], variables=self.variables))

    def host(self, case: Case, like_player: bool = False) -> Path:
        flags = PLAYER_FLAGS if like_player else EMBEDDER_FLAGS

        def build(program: Path) -> None:
            folder = program.parent
            run([self.asterismc, "emit", "--runtime", *case.compiler_arguments(), "-o", folder])
            game = next(folder.glob("*_reflect.c")).name.removesuffix("_reflect.c")
            run([*self.c_compiler, *flags, "-c", folder / f"{game}.c", "-o", folder / "game.o"])
            run([*self.c_compiler, "-O2", f"-DGAME={game}", "-include", folder / f"{game}.h", BENCH / "host.c",
                 PEERS / "common/run.c", folder / "game.o", "-lm", "-o", program])

        inputs = [flags, case.compiler_arguments(), self.game_inputs(), fingerprint(BENCH / "host.c", PEERS / "common")]
        return self.reuse(f"{'api' if like_player else 'emit'}-{case.workload}-{case.scale}", inputs, build)

    def game_inputs(self) -> str:
        return fingerprint(self.asterismc, ROOT / "engines", ROOT / "runtime", ROOT / "examples", BENCH / "workloads")

    def reuse(self, name: str, inputs: object, build: Callable[[Path], object]) -> Path:
        folder = self.output / name
        program, stamp = folder / "program", folder / "stamp"
        digest = hashlib.sha256(repr([inputs, self.c_compiler, self.macros.get("__VERSION__")]).encode()).hexdigest()
        if not (program.exists() and stamp.exists() and stamp.read_text(encoding="ascii") == digest):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            build(program)
            stamp.write_text(digest, encoding="ascii")
        return program
