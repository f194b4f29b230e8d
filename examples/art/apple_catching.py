#!/usr/bin/env python3
"""Makes the pictures and sounds in ../apple_catching/assets."""
import math
import random
from pathlib import Path

from pixels import INK, Picture, box, drawn, moved, outlined, oval, save_image, save_sheet
from synth import Samples, bell, flute, hiss, looped, mixed, played, pluck, save_sound, tone

ASSETS = Path(__file__).resolve().parent.parent / "apple_catching" / "assets"

RED = {"a": 0xe8404a, "d": 0xad2a45, "h": 0xffb3a0, "s": 0x6b4028, "l": 0x7ed957, "c": 0xfff1c9}
GOLD = RED | {"a": 0xffd23f, "d": 0xe0932b, "h": 0xffffff}
FUR = {"o": 0xe07b39, "d": 0xa9502c, "t": 0xf7b26b, "c": 0xfff1d6, "e": INK, "p": 0xff9aa8,
       "q": 0x6e4a3a, "Q": 0xa87a56, "f": 0xf3d3a2, "b": 0xd9a05b, "B": 0xa86c42, "r": 0xf5cf8a}


def apple(colors: dict[str, int]) -> list[Picture]:
    """Four quarter turns."""
    rows = """....s.ll.. ....sll... .aaasaaa.. aahaaaaaa. ahhaaaaad. ahaaaaaad. aaaaaaaad. aaaaaaadd. .aaaaadd..
              ..dd.dd..."""
    frames = [outlined(drawn(rows, colors, 7, 3))]
    for _ in range(3):
        frames.append({(19 - y, x - 3): color for (x, y), color in frames[-1].items()})
    return frames


def splat(age: int) -> Picture:
    pulp = [".aaaaaaaa. ahacccaaad aaccccccdd", "....c..... .aa.cc.ad. aacccccadd"][min(age, 1)]
    picture = outlined(drawn(pulp, RED, 7, 11))
    for speed, rise, letter in ((-2.2, 4, "a"), (-1.0, 5.5, "c"), (1.2, 5, "a"), (2.2, 3.5, "c")):
        time = age + 1
        picture |= box(11 + round(speed * time), min(13, round(11 - rise * time + time * time)), 2, 2, RED[letter])
    return picture


def hedgehog(feet: str, bob: int, dip: int = 0, eye: str = "e") -> Picture:
    body = drawn(f"""...q.q.qq.q........ ..qqQqqQqqqq....... qqqqqqqqqQqff......
                     .qQqqQqqqqffff..... qqqqqqqQqfff{eye}ff.... .qqQqqqqqfffeffffee
                     qqqqqQqqffpffffffe. .qQqqqqqfffffff.... ..qqqqffccccf......""", FUR, 8, 15 + bob)
    weave = ["".join("bB"[(x // 3 + y // 2) % 2] if y // 2 <= x < 28 - y // 2 else "." for x in range(28))
             for y in range(7)]
    basket = outlined(drawn(" ".join(weave), FUR, 2, 8)) | outlined(box(1, 5, 30, 2, FUR["r"]))
    return outlined(body | drawn(feet, FUR, 10, 25) | drawn(feet, FUR, 10, 24)) | moved(basket, 0, bob + dip)


def squirrel(legs: str, hop: int) -> Picture:
    tail = drawn(".tttt.. ttooot. toodoot tod.oot .t..oot ...toot ..tooo. ..tood. ..tood. ...oodd",
                 FUR, 1, 4 + hop // 2)
    body = drawn("""......d..d.. ......oooo.. .....oooooo. .....oooeooe ..ooooooccc. .oooooocc... oooooocco...
                    oodoooc..... ooodocc.....""", FUR, 8, 6)
    return moved(outlined(tail) | outlined(body | drawn(legs, FUR, 7, 15)), 0, -hop)


def crown(x: int, y: int, radius: int) -> Picture:
    """A clump of leaves, lit from the upper left."""
    shade = outlined(oval(x, y, radius + 3, radius, 0x2c6b45), 0x1f4a3a)
    return (shade | oval(x - 1, y - 2, radius, radius - 3, 0x3c8a4c)
            | oval(x - 3, y - 4, radius // 2, radius // 4, 0x58a856))


def landscape(dice: random.Random) -> Picture:
    picture: Picture = {}
    for band, color in enumerate((0x7cc4f0, 0x92d0f2, 0xabdcf4, 0xc8e9f2, 0xe6f3e4)):
        top = 38 + 22 * band if band else 0
        picture |= box(0, top, 256, 192 - top, color) | {(x, top - 1 - x % 2): color for x in range(256)}
    for x, y in ((64, 86), (188, 74), (150, 108)):
        for right, up, across, down in ((0, 0, 20, 3), (-5, 4, 8, 5), (6, 3, 7, 3)):
            picture |= oval(x + right, y - up, across, down, 0xf4fbff)
    for level, length, color in ((134, 37, 0xa9d6ae), (150, -51, 0x8fc984)):
        for x in range(256):
            picture |= box(x, round(level + 7 * math.sin(x / length + 1)), 1, 60, color)
    for x in range(34, 240, 27):
        y = round(150 + 7 * math.sin(1 - x / 51)) + dice.randint(0, 5)
        picture |= box(x, y - 3, 2, 6, 0x9a9470) | oval(x, y - 7, 6, 5, 0x72b37a) | oval(x - 1, y - 9, 3, 2, 0x82c085)
    picture |= box(0, 172, 256, 20, 0x6cb552) | box(0, 186, 256, 6, 0x57a04c)
    for _ in range(90):
        y = dice.choice([170, 170, 176, 180, 184])
        picture |= drawn("g.g. g.gg gggg", {"g": 0x6cb552 if y == 170 else 0x57a04c}, dice.randrange(256), y)
    return picture


def orchard() -> Picture:
    dice = random.Random(2)
    wood = box(0, 44, 256, 5, 0x8a5a3a) | box(0, 44, 256, 1, 0xb07c4e) | box(0, 48, 256, 1, 0x6b4028)
    for y in range(182):
        width = 8 + max(0, y - 168) ** 2 // 22 + max(0, 8 - abs(y - 47)) ** 2 // 8
        wood |= box(0, y, width, 1, 0x8a5a3a) | box(256 - width, y, width, 1, 0x8a5a3a)
    for _ in range(30):
        wood |= box(dice.choice([1, 3, 5, 250, 252, 254]), dice.randint(50, 170), 1, dice.randint(3, 9), 0x6b4028)
        wood |= box(dice.randrange(250), dice.randint(46, 47), dice.randint(2, 6), 1, 0x6b4028)
    picture = landscape(dice) | outlined(wood, 0x45291f)
    for x in range(20, 236, 23):
        sprig = dice.choice(["...ww... .llw.ll. lldw.dll ldd...dl", "w.... .wll. .dlll ..ddl", "..lw llld ldd."])
        leaves = drawn(sprig, {"w": 0x6b4028, "l": 0x58a856, "d": 0x3c8a4c}, x + dice.randint(-4, 4), 49)
        picture |= outlined(leaves, 0x1f4a3a)
    for x, y in [(0, 38), (256, 38)] + [(x, y) for y in (18, 8) for x in range(y - 18, 270, 17)]:
        picture |= crown(x + dice.randint(-2, 2), y + dice.randint(-2, 2), dice.randint(9, 11))
    for x in range(12, 256, 21):
        picture |= drawn(".aa. ahaa aaad .dd.", RED, x + dice.randint(-4, 4), dice.randint(18, 23))
    return picture | box(0, 0, 256, 16, 0x1f3a33)


def tune() -> Samples:
    """A polka in C."""
    melody = """E5 G5 E5 C5 G4 . C5 . | D5 F5 D5 B4 G4 . . . | F5 A5 F5 D5 B4 . D5 . | E5 D#5 E5 G5 C5 . . . |
                E5 G5 E5 C5 G4 . E5 . | F5 G5 A5 F5 C5 . A5 . | G5 . F5 . D5 E5 F5 B4 | C5 . G4 . C5 . . . |
                A4 . C5 F5 A5 . G5 F5 | G5 . E5 . C5 . E5 . | F5 E5 D5 C5 B4 C5 D5 F5 | E5 . G5 . E5 . . . |
                A4 . C5 F5 A5 . B5 C6 | G5 . E5 . C6 . G5 . | F5 G5 F5 D5 B4 . D5 . | C5 . E5 . C5 . . ."""
    bars = {"C": "C3 - E4 . G2 - E4 . ", "G": "G2 - B3 . D3 - F4 . ", "F": "F2 - A3 . C3 - A3 . "}
    bass = "".join(bars[chord] for chord in "CGGCCFGCFCGCFCGC")
    brush = played(". . C4 . " * 32, lambda hertz, seconds: hiss(0.06, 0.9, 0.25), 0.13)
    return looped(mixed(played(melody, bell, 0.13), played(bass, pluck, 0.13), brush), 128 * 0.13)


def main() -> None:
    ASSETS.mkdir(exist_ok=True)
    save_sheet(ASSETS / "apple.json", (24, 16), {
        "red": (130, apple(RED)), "gold": (90, apple(GOLD)), "splat": (80, [splat(age) for age in range(5)]),
    })
    still, apart, together = ".dd....dd..", "dd.......dd", "...dd.dd..."
    save_sheet(ASSETS / "hedgehog.json", (32, 28), {
        "stand": (400, [hedgehog(still, 0), hedgehog(still, 0, 1), hedgehog(still, 0), hedgehog(still, 0, 1, "f")]),
        "run": (60, [hedgehog(apart, 0), hedgehog(still, -1), hedgehog(together, 0), hedgehog(still, -1)]),
        "catch": (50, [hedgehog(apart, 1, 2, "f"), hedgehog(apart, 1, 1, "f"), hedgehog(still, 0, -2)]),
    })
    save_sheet(ASSETS / "squirrel.json", (22, 18), {
        "sit": (300, [squirrel(".ddd.d.. .dddd.d.", 0), squirrel(".ddd.d.. .dddd.d.", 1)]),
        "run": (70, [squirrel("dd.....dd d.......d", 2), squirrel(".dd...dd. .d.....d.", 1),
                     squirrel("..dd.dd.. ...d.d...", 0)]),
    })
    save_image(ASSETS / "orchard.png", orchard(), (256, 192))
    save_sound(ASSETS / "drop.wav", tone(0.09, lambda t: 1100 - 500 * t, lambda t, n: (n == 1) * (1 - t)), 0.1)
    save_sound(ASSETS / "catch.wav", mixed(played("G5 C6", bell, 0.05), hiss(0.05, 0.15, 2)), 0.3)
    save_sound(ASSETS / "gold.wav", played("C5 E5 G5 C6 E6", bell, 0.05), 0.35)
    thud = tone(0.2, lambda t: 170 - 110 * t, lambda t, n: (1 - t) ** 2 / n ** 2)
    save_sound(ASSETS / "splat.wav", mixed(thud, hiss(0.25, 0.35, 1.6)), 0.45)
    save_sound(ASSETS / "won.ogg", mixed(played("G4 C5 E5 G5 . E5 A5 - B5 - C6 - - -", bell, 0.11),
                                         played("C3 - - - - - F2 - G2 - C3 - - -", pluck, 0.11)), 0.4)
    save_sound(ASSETS / "lost.ogg", played(". G4 - F#4 - F4 - E4 - - -", flute, 0.15), 0.3)
    save_sound(ASSETS / "polka.ogg", tune(), 0.25)


if __name__ == "__main__":
    main()
