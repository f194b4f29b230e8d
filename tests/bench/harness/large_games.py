"""Generated games of any size, to see how the compiler's work grows."""

KINDS, RULES = 30, 200

# `n` is the rule's number, `k` its kind and `j` the next kind.
OWN_RULES = (
    "when a in K{k} {{ a.pos += a.vel }}",
    "when a in K{k}, b in K{j} where overlaps(a.pos, a.size, b.pos, b.size) {{ emit hit{k}(a, 1); a.target = b }}",
)
LIBRARY_RULES = (
    "when a in K{k} {{ a.vel.y += 0.25 }}",
    "when contact(a: K{k}, b: K{j}) {{ emit hit{k}(a, 1); a.target = b }}",
)
COMMON_RULES = (
    "when hit{k}(a: K{k}, power: int) {{ a.hp -= power }}",
    "when a in K{k} where a.hp < 0 {{ despawn a }}",
    "if ticks() % 60 == {n} % 60 {{ spawn K{k}(pos: (random(0, 99), 0)) else {{ total += 1 }} }}",
    "{{ total += count(a in K{k} where is_weak{k}(a)) }}",
    "when a in K{k}, b in a.target {{ a.vel = normalize(b.pos - a.pos) }}",
)


def grown_game(scale: int, on_library: bool) -> str:
    """On the library every kind is a collider, so its logics are specialised for all of them."""
    kinds = KINDS * scale
    base = "Ball" if on_library else "Thing"
    lines = ["var total = 0"] + ["ident Thing { pos: vec2, vel: vec2, size: vec2 = (4, 4) }"] * (not on_library)
    for k in range(kinds):
        lines += [f"synthesis K{k} {{ is {base}; hp: int = 3, target: K{(k + 1) % kinds}? }}",
                  f"event hit{k}(who: K{k}, power: int)",
                  f"entity first{k} = K{k}(vel: (1, {k}))",
                  f"fn is_weak{k}(it: K{k}): bool {{ return it.hp < 2 }}"]
    forms = (LIBRARY_RULES if on_library else OWN_RULES) + COMMON_RULES
    for n in range(RULES * scale):
        k = n * KINDS // RULES
        lines.append(f"rule r{n} " + forms[n % len(forms)].format(n=n, k=k, j=(k + 1) % kinds))
    return f"game grown{': paddles' * on_library} {{\n" + "".join(f"  {line}\n" for line in lines) + "}\n"
