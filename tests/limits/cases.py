"""cases.py: lists the cases. cases.py NAME at|past: writes that case's game.ast here, at its limit or just past it.

For `past`, and for a case that has no `at`, it prints words that the refusal must hold.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

MIB = 1 << 20


@dataclass
class Limit:
    most: int
    words: str
    program: Callable[[int], str]


def each(count: int, form: str, separator: str = "\n") -> str:
    """`@` stands for the number of the copy, and `$` for the next."""
    return separator.join(form.replace("@", str(n)).replace("$", str(n + 1)) for n in range(count))


def game(*lines: str) -> str:
    return "game g {\n" + "\n".join(lines) + "\n}\n"


def rule(body: str, *declarations: str) -> str:
    return game("var x = 0", *declarations, f"rule r {{ {body} }}")


def padded(text: str, size: int) -> str:
    return text + "/" * (size - len(text))


def many_files(size: int) -> str:
    """Each file counts one byte more than it holds. The main one is 1,000 bytes."""
    left = size - 1001
    for number in range(16):
        share = min(left, 16 * MIB + 1)
        Path(f"part{number}.ast").write_text(padded("", share - 1), encoding="utf-8")
        left -= share
    return padded(game(each(16, 'include "part@.ast"')), 1000)


def included(count: int) -> str:
    for number in range(1, count):
        Path(f"part{number}.ast").write_text(f'include "part{number + 1}.ast"' * (number + 1 < count), encoding="utf-8")
    return game('include "part1.ast"')


def events(count: int, form: str) -> str:
    return game(f"event e({each(count, 'a@: int', ', ')})", f"rule r when e({each(count, form, ', ')}) {{}}")


# At these limits the C must also compile with clang, which allows less nesting than gcc.
DEEP = {
    "operators": Limit(255, "256", lambda n: rule("x = x" + " + x" * n)),
    "brackets": Limit(256, "256 deep", lambda n: rule("x = " + "(" * n + "x" + ")" * n)),
    "calls_in_calls": Limit(127, "256", lambda n: rule("x = " + "abs(1 + " * n + "x" + ")" * n)),
    "braces": Limit(64, "64 deep", lambda n: rule("if x < 9 { x += 1; " * (n - 2) + "}" * (n - 2))),
    "loops": Limit(64, "64 deep", lambda n: rule(each(n - 2, "for a@ in A where a@.v > x { x += 1; ") + "}" * (n - 2),
                                                 "synthesis A { v: int }", "start { spawn A() }")),
    "else_ifs": Limit(500, "500 deep", lambda n: rule(each(n, "if x == @ { x = $ }", " else "))),
    "texts": Limit(16, "16 deep", lambda n: rule("x = len(" + '"{' * n + "x" + '}"' * n + ")")),
    "sources": Limit(32, "32 sources", lambda n: rule(f"for {each(n, 'i@ in 0..x', ', ')} {{ x += i0 }}")),
    "arms": Limit(500, "500 arms", lambda n: rule(f"match x {{ {each(n - 1, '@ { x = $ }')} _ {{}} }}")),
    "matched_values": Limit(1000, "1000 values",
                            lambda n: rule(f"match x {{ {each(n, '@', ', ')} {{ x = 1 }} _ {{}} }}")),
    "types": Limit(32, "32 deep", lambda n: game("var v: int" + "[1]" * n)),
    "name": Limit(255, "255 bytes", lambda n: game("var " + "n" * n + " = 0")),
    "calls": Limit(100, "100 deep", lambda n: game("var x = 0", each(n - 1, "fn f@(): int { return f$() + x }"),
                                                   f"fn f{n - 1}(): int {{ return x }}", "rule r { x = f0() }")),
    "named_queries": Limit(100, "100 deep", lambda n: rule(f"for q{n - 1}(i: int) {{ x += i }}",
                                                           "query q0(i: int) = i in 0..x",
                                                           each(n - 1, "query q$(i: int) = q@(i: int)"))),
}

LARGE = {
    "file": Limit(16 * MIB, "16 MiB", lambda n: padded(game(), n)),
    "files": Limit(256 * MIB, "256 MiB", many_files),
    "includes": Limit(64, "at most 64", included),
    "uses": Limit(64, "at most 64",
                  lambda n: game("use l0") + each(n - 2, "logic l@ { use l$ }") + f"\nlogic l{n - 2} {{}}"),
    "declarations": Limit(100, "100 declarations", lambda n: game(each(n - 1, "const C@ = C$"), f"const C{n - 1} = 1")),
    "bases": Limit(100, "at most 100", lambda n: game("synthesis K0 {}", each(n, "synthesis K$ { is K@ }"))),
    "routine": Limit(2990, "3000 levels", lambda n: events(n if n <= 2990 else 3000, "1")),
    "instances": Limit(1000, "1000 instances", lambda n: game(each(n, "use i@ = l")) + "logic l {}"),
    "kinds": Limit(2000, "2000 kinds", lambda n: game(each(n, "synthesis K@ { v: int }"))),
    "fields": Limit(10000, "10000 fields", lambda n: game(f"struct S {{ {each(n, 'f@: int')} }}")),
    "values": Limit(999_999, "1000000 values", lambda n: game(f"const A = [{'1,' * n}]")),
    "generated_c": Limit(12, "64 MiB", lambda n: rule("x = len(T[x])", f'const T = "{"z" * 1_000_000 * n}"')),
    "capacity": Limit(8_000_000, "8000000", lambda n: rule("spawn A()", "synthesis A {}", f"capacity A = {n}")),
    "events": Limit(200_000_000, "200000000", lambda n: rule("emit e()", "event e()", f"capacity e = {n}")),
    "text": Limit(128 * 1024, "131072", lambda n: game(f"capacity text = {n}")),
    "checkpoints": Limit(100_000, "100000", lambda n: rule("checkpoint()", f"capacity checkpoint = {n}")),
    "array": Limit(64 * MIB, "256 MiB", lambda n: game(f"var v: int[{n}]")),
    "local": Limit(MIB // 4, "1 MiB", lambda n: rule(f"var v: int[{n}]; v[x] = 1")),
    "state_in_vars": Limit(63, "16 GiB", lambda n: game("var x = 0", each(n, f"var v@: int[{64 * MIB}]"))),
    "state_in_tables": Limit(4095, "16 GiB", lambda n: rule("spawn A()", f"synthesis A {{ v: int[{MIB}] }}",
                                                            f"capacity A = {n}")),
}

# Each would need more memory than any machine has, or never end.
HOPELESS: dict[str, tuple[str, Callable[[], str]]] = {
    "queries_that_double": ("1000000 values", lambda: game("query q0(i: int) = i in 0..2",
                                                           each(40, "query q$(i: int) = q@(i: int), q@(i)"))),
    "texts_that_double": ("1000000 values", lambda: game('const T0 = "ab"', each(60, 'const T$ = "{T@}{T@}"'))),
    "arrays_that_double": ("1000000 values", lambda: game("const A0 = [1, 2]", each(24, "const A$ = [A@, A@]"))),
    "structs_that_double": ("10000 fields", lambda: game("struct S0 {}", each(30, "struct S$ { a: S@, b: S@ }"))),
    "logics_that_double": ("1000 instances", lambda: game("use l0") + each(40, "logic l@ { use a = l$; use b = l$ }")
                           + "\nlogic l40 {}"),
    "array_of_defaults": ("1000000 values", lambda: game("struct S { a: int = 1 }", "var v: S[60000000]")),
    "long_chain": ("256", lambda: rule("x = x" + " + x" * 200_000)),
    "open_brackets": ("256 deep", lambda: rule("x = " + "(" * 200_000)),
    "many_mistakes": ("more not shown", lambda: game(each(20_000, "var value@ = vale@"))),
    "include_cycle": ("includes itself", lambda: game('include "game.ast"')),
    "use_cycle": ("the circle is a, b, a", lambda: game("use a") + "logic a { use b }\nlogic b { use a }"),
    "engine_cycle": ("extends itself", lambda: "game g: a {}\nengine a: b {}\nengine b: a {}"),
    "endless_file": ("not a plain file", lambda: game('include "/dev/zero"')),
}


def main() -> None:
    if len(sys.argv) == 1:
        for group, names in (("deep", [*DEEP]), ("large", [*LARGE]), ("hopeless", [*HOPELESS])):
            print("\n".join(f"{group} {name}" for name in names))
        return
    name, side = sys.argv[1:]
    if name in HOPELESS:
        words, text = HOPELESS[name][0], HOPELESS[name][1]()
    else:
        limit = {**DEEP, **LARGE}[name]
        words, text = limit.words, limit.program(limit.most + (side == "past"))
    Path("game.ast").write_text(text, encoding="utf-8")
    print(words)


if __name__ == "__main__":
    main()
