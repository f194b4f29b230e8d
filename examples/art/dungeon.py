#!/usr/bin/env python3
"""Makes the pictures and sounds in ../dungeon/assets."""
import random
from pathlib import Path

from pixels import Picture, box, drawn, moved, outlined, oval, save_sheet
from synth import Samples, bell, flute, hiss, looped, mixed, played, pluck, save_sound, tone

ASSETS = Path(__file__).resolve().parent.parent / "dungeon" / "assets"
DARK = 0x14111f
PALETTE = {
    "k": DARK, "w": 0xf2f4fa, "s": 0xb4bad0, "g": 0x8087a6, "G": 0x565b7c,  # From white to grey.
    "y": 0xffe066, "Y": 0xe0a030, "o": 0xff8a3d, "r": 0xe0485a, "R": 0x962f4a, "p": 0xffa8b4, "f": 0xffd2a8,
    "b": 0xb07848, "B": 0x744a34, "e": 0x7ed66e, "E": 0x3f9654, "c": 0xaef2ff, "C": 0x58b4e0, "u": 0x4a68c4,
}

HERO = "..rrrrr... .rrrrrrr.. rrrrrrrrr. RrRfffffr. R.Rfkffkf. ..Rffffff. ...ffff... ..uuuuuu.. .uuuuuuuu. .fBByBBBf."
RAT = "......pp.pp.. ......gggggg. p..ggggggkggg p.ggggggggggp p.gggggsssg.. .pggggssss... ...pp...pp..."
MOLE = """...yyyyy... ..yywwyyy.. .YYYYYYYYY. ..BBBBBBB.. .BBkBBBkBB. .BBBpppBBB. .BBBBwBBBB.
          ppBbbbbbBpp ppBbbbbbBpp .BBbbbbbBB. ..pp...pp.."""
FROG = """.www....www. .wkweeeewkw. .eeeeeeeeee. eeeeeeeeeeee eEkkkkkkkkEe .eeyyyyyyee. EeeyyyyyyeeE
          EEeyyyyyyeEE EEE.e..e.EEE"""
GHOST = """...wwww... .wwwwwwww. .wwwwwwww. wwkwwwkwww wwkwwwkwww wwwwwwwwwc wwwwkwwwwc wwwwwwwwcc
           cwwwwwwwcc cwwwwwwccc cc.ccc.cc. c...c...c."""
RAYS = ".......y .......y ..y.........y . . . . yy...........yy . . . . ..y.........y .......y .......y"
THINGS = {
    "rock": "...sss... .sswssgg. sssssgggg sssggggGG ggggggGGG .GGGGGGG.",
    "mushroom": "...rrrr... .rrwrrrrr. rrwwrrrwrr rrrrrrrrrr RRRRRRRRRR ...ffff... ...ffff... ...fffb...",
    "key": ".yyy........ yy.yy....... y...yyyyyyyy YY.YY...Y.Y. .YYY....Y.Y.",
    "lantern": "..sss.. .s...s. .ggggg. GGGGGGG GyywyyG GywwwyG GyywyyG GoyyyoG GGGGGGG",
    "crown": "y....y....y yy..yyy..yy yyyyyyyyyyy yywyyryyyyy yCyyrrryyCy YYYYYYYYYYY",
    "bones": ".wwww....... wwwwww...... wkwwkw....s. wwwwww...sss .wsws...s... ......ss.... .......s....",
    "barrel": """..bbbbbbbb.. .bBBBBBBBBb. .bBBBBBBBBb. bbbbbbbbbbbb gssggggggggG bbbBbbbBbbBB bbbBbbbBbbBB
                 bbbBbbbBbbBB gssggggggggG bbbBbbbBbbBB .bbBbbbBbBB. ..BBBBBBBB..""",
    "tomb": """..ssssss.. .ssssssgg. ssssGsssgg sssGGGssgg ssssGsssgg ssssGsssgg ssssssssgg ssGGGGGsgg
               Esssssssgg EEssssEsgg GGGGGGGGGG""",
    "pillar": "ssssssssss gggggggggG " + ".sgsggGgG. " * 9 + "ssssssssgg gggggggggG GGGGGGGGGG",
    "crystal": """.....c..... ....ccC.... ....cwC.... .c..cwC.... ccC.ccC..c. cwC.ccC.ccC cwCuccCucwC
                  .cCuccCucC. .cCuccCucC. ..GGGGGGG..""",
}


def figure(rows: str, lift: int = 0) -> Picture:
    """Outlined, and standing at the bottom of its cell."""
    lines = rows.split()
    return outlined(drawn(rows, PALETTE, (16 - len(lines[0])) // 2, 15 - len(lines) - lift), DARK)


def item(rows: str) -> Picture:
    """Outlined, in the middle of its cell."""
    return figure(rows, (14 - len(rows.split())) // 2)


def speckled(color: int, specks: list[int], seed: int) -> Picture:
    dice = random.Random(seed)
    return box(0, 0, 16, 16, color) | {(dice.randrange(16), dice.randrange(16)): speck for speck in specks}


def flagstones() -> Picture:
    joints = box(0, 7, 16, 1, 0x26233a) | box(0, 15, 16, 1, 0x26233a) | box(3, 0, 1, 7, 0x26233a)
    return speckled(0x302d48, [0x393556] * 12, 1) | joints | box(11, 8, 1, 7, 0x26233a)


def bricks() -> Picture:
    picture = box(0, 0, 16, 16, 0x3a3654)
    for row in range(3):
        for left in (0, 8):
            brick = box(left + 4 * row, 4 + 4 * row, 7, 3, 0x5d5880 - 0x060608 * row)
            picture |= {(x % 16, y): color for (x, y), color in brick.items()}
    return picture | box(0, 0, 16, 3, 0x7b76a3) | box(0, 15, 16, 1, DARK)


def masonry() -> Picture:
    shadow = box(0, 15, 16, 1, 0x4c486c) | box(15, 0, 1, 16, 0x4c486c)
    return speckled(0x6b6692, [0x5d5880] * 14, 2) | box(0, 0, 16, 1, 0x7b76a3) | shadow


def torch(flame: str) -> Picture:
    return bricks() | outlined(drawn(flame + " gggg .bB. .bB. .BB.", PALETTE, 6, 3), DARK)


def arch(color: int) -> Picture:
    return bricks() | outlined(oval(7, 7, 4, 4, color) | oval(8, 7, 4, 4, color) | box(3, 7, 10, 8, color),
                               PALETTE["s"]) | box(3, 15, 10, 1, color)


def barred(picture: Picture, color: int) -> Picture:
    for x in (5, 8, 11):
        picture |= box(x - (x > 5), 4, 1, 12, color)
    return picture


def stairs(picture: Picture, colors: list[int], top: int) -> Picture:
    for step, color in enumerate(colors):
        picture |= box(3, top + 3 * step, 10, 2, color)
    return picture


def water(phase: int) -> Picture:
    ripples = [((x + phase + i) % 16, y) for x, y in ((1, 3), (9, 8), (3, 13)) for i in range(4)]
    return box(0, 0, 16, 16, 0x24508c) | dict.fromkeys(ripples, 0x4384c4)


def bridge() -> Picture:
    picture = water(0) | box(0, 1, 16, 14, PALETTE["B"]) | box(0, 15, 16, 1, DARK)
    for x in range(0, 16, 4):
        picture |= box(x, 1, 3, 13, PALETTE["b"])
    return picture


def pictures() -> dict[str, tuple[int, list[Picture]]]:
    legs = "..uuuuuu.. "
    stills = {
        "floor": flagstones(), "bricks": bricks(), "wall": masonry(), "bridge": bridge(), "arch": arch(DARK),
        "moss": speckled(0x26423f, [0x2f5548] * 22 + [0x43755a] * 4, 3),
        "carpet": box(2, 0, 12, 16, 0x6e2742) | box(3, 0, 1, 16, 0xa8703c) | box(12, 0, 1, 16, 0xa8703c),
        "door": barred(arch(PALETTE["b"]), PALETTE["B"]) | drawn("yyy yky yky yyy", PALETTE, 9, 8),
        "gate": barred(arch(DARK), PALETTE["s"]) | box(3, 9, 10, 1, PALETTE["g"]),
        "stairs_up": stairs(arch(DARK), [0x3a3654, 0x565b7c, 0x8087a6], 7),
        "stairs_down": stairs(outlined(box(2, 2, 12, 12, DARK), PALETTE["g"]), [0x8087a6, 0x565b7c, 0x3a3654], 3),
        "daylight": stairs(arch(0xfff6c8), [0xffe066, 0xe8c060, 0xc09858], 7),
        "sun": drawn(RAYS, PALETTE) | oval(7, 7, 4, 4, PALETTE["Y"]) | oval(7, 7, 3, 3, PALETTE["y"]),
        "hero": figure(f"{HERO} {legs} ..BB..BB.."),
    }
    stills |= {name: figure(rows) if len(rows.split()) > 9 else item(rows) for name, rows in THINGS.items()}
    return {name: (1000, [picture]) for name, picture in stills.items()} | {
        "walk": (80, [figure(f"{HERO} {legs} .BB....BB."), figure(f"{HERO} {legs} ...BBBB...", 1)]),
        "torch": (160, [torch(".o.. .oo. oyyo oywo .yy."), torch("..o. .oo. oyoo owyo .yy.")]),
        "water": (400, [water(phase) for phase in (0, 1, 2, 1)]),
        "rat": (300, [figure(RAT), figure(RAT, 1)]),
        "mole": (500, [figure(MOLE), figure(MOLE, 1)]),
        "frog": (600, [figure(FROG), figure(FROG.replace("eyyyyyye", "yyyyyyyy"))]),
        "ghost": (250, [moved(figure(GHOST), 0, -lift) for lift in (0, 1, 2, 1)]),
    }


def tune() -> Samples:
    """A slow air in D minor."""
    melody = """D5 - - A4 F5 - E5 - | D5 - - - . . A4 C5 | A#4 - - F4 D5 - C5 - | A4 - - - - - . . |
                G4 - A#4 - D5 - G5 - | F5 - E5 D5 A4 - - . | A#4 - D5 - C#5 - E5 - | D5 - - - - - . ."""
    bars = {"d": "D3 A3 D4 F4 ", "B": "A#2 F3 A#3 D4 ", "g": "G2 D3 G3 A#3 ", "A": "A2 E3 A3 C#4 "}
    harp = "".join(bars[chord] for chord in "ddddBBAAggddgAdd")
    return looped(mixed(played(melody, flute, 0.3, 0.6), played(harp, pluck, 0.3)), 64 * 0.3)


def main() -> None:
    ASSETS.mkdir(exist_ok=True)
    save_sheet(ASSETS / "art.json", (16, 16), pictures())
    save_sound(ASSETS / "found.wav", played("A5 D6", bell, 0.07), 0.3)
    save_sound(ASSETS / "hello.wav", played("D4 A4 F4", flute, 0.05), 0.25)
    save_sound(ASSETS / "thud.wav", mixed(tone(0.1, lambda t: 110 - 50 * t, lambda t, n: (1 - t) / n ** 2),
                                          hiss(0.1, 0.1, 2)), 0.25)
    save_sound(ASSETS / "steps.wav", hiss(0.09, 0.15, 1) * 3, 0.25)
    save_sound(ASSETS / "free.ogg", mixed(played("D4 F#4 A4 D5 - C#5 D5 E5 F#5 - - - -", flute, 0.14),
                                          played("D3 - - G2 - A2 - - D3 - - - -", pluck, 0.14)), 0.4)
    save_sound(ASSETS / "air.ogg", tune(), 0.22)


if __name__ == "__main__":
    main()
