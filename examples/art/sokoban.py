"""Draws and composes the assets of examples/sokoban."""
from pathlib import Path

from pixels import Picture, box, drawn, moved, outlined, save_sheet
from synth import Samples, bell, flute, hiss, looped, mixed, played, pluck, save_sound, tone

ASSETS = Path(__file__).resolve().parent.parent / "sokoban" / "assets"
PALETTE = {"n": 0x27406e, "N": 0x3b62a8, "s": 0xf2c29b, "k": 0x2b2033, "w": 0xf4f0e6, "r": 0xd6484a, "b": 0x5a3a28,
           "y": 0xffd45e}
KEEPER = """..NNNNN... .NNNyNNN.. .nnnnnnnnn .bssssss.. .bssksks.. ..ssssss.. ..swwwww.. .rrrwwwr..
            rwwwwwwww. srrrrrrrs. .nnnnnnn.."""


def planks() -> Picture:
    picture = box(0, 0, 16, 16, 0x41364a)
    for y, joint in ((3, 11), (7, 3), (11, 14), (15, 7)):
        picture |= box(0, y, 16, 1, 0x362c40) | box(joint, y - 3, 1, 3, 0x362c40)
    return picture


def bulkhead() -> Picture:
    picture = box(0, 0, 16, 16, 0x2f4f63) | box(0, 0, 15, 15, 0x6c9bb0) | box(1, 1, 14, 14, 0x4d7a91)
    for x, y in ((3, 3), (11, 3), (3, 11), (11, 11)):
        picture |= box(x, y, 2, 2, 0x36596e) | box(x, y, 1, 1, 0x9cc4d4)
    return picture


def mark() -> Picture:
    corners = "yyy....yyy y........y y........y" + " ." * 4 + " y........y y........y yyy....yyy"
    return planks() | drawn(corners, PALETTE, 3, 3) | box(7, 7, 2, 2, PALETTE["y"])


def crate(light: int, middle: int, dark: int) -> Picture:
    picture = box(1, 1, 14, 14, light) | box(3, 3, 10, 10, dark) | box(4, 4, 9, 9, middle)
    for i in range(3, 12):
        picture |= box(i, 14 - i, 2, 2, light)
    return outlined(picture | box(1, 14, 14, 1, dark))


def keeper(dip: int) -> Picture:
    return outlined(drawn(".nn...nn.. .bbb..bbb.", PALETTE, 3, 13) | moved(drawn(KEEPER, PALETTE, 3, 2), 0, -dip))


def shanty() -> Samples:
    melody = """E4 - A4 A4 - B4 | C5 - A4 E5 - - | D5 - B4 G4 - B4 | D5 - C5 B4 - - |
                E4 - A4 A4 - B4 | C5 - D5 E5 - G5 | E5 - D5 C5 - B4 | A4 - - - - ."""
    bars = {"a": "A2 . E3 A3 . E3 ", "G": "G2 . D3 G3 . D3 ", "C": "C3 . G3 C4 . G3 ", "e": "E2 . B2 E3 . B2 "}
    bass = "".join(bars[chord] for chord in "aaGGaCea")
    return looped(mixed(played(melody, flute, 0.27, 0.5), played(bass, pluck, 0.27)), 48 * 0.27)


def main() -> None:
    ASSETS.mkdir(exist_ok=True)
    stills = {"floor": planks(), "wall": bulkhead(), "mark": mark(), "crate": crate(0xd99a56, 0xa96c3a, 0x74452a),
              "stowed": crate(0x9be08a, 0x55a864, 0x2f6e4a)}
    save_sheet(ASSETS / "art.json", (16, 16),
               {name: (1000, [still]) for name, still in stills.items()} | {"keeper": (500, [keeper(0), keeper(-1)])})
    save_sound(ASSETS / "step.wav", hiss(0.05, 0.12, 1), 0.12)
    save_sound(ASSETS / "scrape.wav", mixed(tone(0.13, lambda t: 75 + 20 * t, lambda t, n: (1 - t) / n),
                                            hiss(0.13, 0.35, 2)), 0.22)
    save_sound(ASSETS / "stowed.wav", played("E5 A5", bell, 0.06), 0.28)
    save_sound(ASSETS / "fanfare.ogg", played("A4 C#5 E5 A5 - E5 A5 - - -", flute, 0.1), 0.35)
    save_sound(ASSETS / "shanty.ogg", shanty(), 0.18)


if __name__ == "__main__":
    main()
