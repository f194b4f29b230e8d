"""Pictures drawn as text or from simple shapes, and saved as PNG files or as sheets with Aseprite's JSON."""
import json
import struct
import zlib
from pathlib import Path

Picture = dict[tuple[int, int], int]  # The colour, as 0xRRGGBB, of each pixel that is not transparent.
Size = tuple[int, int]
INK = 0x2b2033


def drawn(rows: str, palette: dict[str, int], left: int = 0, top: int = 0) -> Picture:
    """Blanks part the rows, and a dot is transparent."""
    return {(left + x, top + y): palette[letter]
            for y, row in enumerate(rows.split()) for x, letter in enumerate(row) if letter != "."}


def box(left: int, top: int, width: int, height: int, color: int) -> Picture:
    return {(left + x, top + y): color for y in range(height) for x in range(width)}


def oval(x: int, y: int, across: int, down: int, color: int) -> Picture:
    """Around (x, y), with these two radii."""
    return {(x + i, y + j): color for j in range(-down, down + 1) for i in range(-across, across + 1)
            if (i / (across + 0.4)) ** 2 + (j / (down + 0.4)) ** 2 <= 1}


def moved(picture: Picture, right: int, down: int) -> Picture:
    return {(x + right, y + down): color for (x, y), color in picture.items()}


def outlined(picture: Picture, color: int = INK) -> Picture:
    return {(x + i, y + j): color for x, y in picture for i, j in ((1, 0), (-1, 0), (0, 1), (0, -1))} | picture


def save_image(path: Path, picture: Picture, size: Size) -> None:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    def pixel(x: int, y: int) -> bytes:
        return struct.pack(">I", picture[x, y] << 8 | 0xff if (x, y) in picture else 0)

    rows = b"".join(b"\0" + b"".join(pixel(x, y) for x in range(size[0])) for y in range(size[1]))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">II5B", *size, 8, 6, 0, 0, 0))
                     + chunk(b"IDAT" + zlib.compress(rows, 9)) + chunk(b"IEND"))


def save_sheet(path: Path, size: Size, sequences: dict[str, tuple[int, list[Picture]]]) -> None:
    """Writes the JSON at `path` and a PNG beside it. A sequence is the milliseconds of each frame, and the frames."""
    width, height = size
    sheet: Picture = {}
    frames: list[object] = []
    tags: list[object] = []
    for row, (name, (duration, pictures)) in enumerate(sequences.items()):
        tags.append({"name": name, "from": len(frames), "to": len(frames) + len(pictures) - 1, "direction": "forward"})
        for column, picture in enumerate(pictures):
            if not all(0 <= x < width and 0 <= y < height for x, y in picture):
                raise ValueError(f"{path.name}: frame {column} of {name} is larger than {size}")
            sheet |= moved(picture, column * width, row * height)
            place = {"x": column * width, "y": row * height, "w": width, "h": height}
            frames.append({"filename": f"{name} {column}", "frame": place, "duration": duration})
    image = path.with_suffix(".png")
    columns = max(len(pictures) for _, pictures in sequences.values())
    save_image(image, sheet, (columns * width, len(sequences) * height))

    def lines(items: list[object]) -> str:
        return "[\n  " + ",\n  ".join(map(json.dumps, items)) + "\n]"

    path.write_text(f'{{"frames": {lines(frames)}, "meta": {{"image": "{image.name}", "frameTags": {lines(tags)}}}}}\n')
