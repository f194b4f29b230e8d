"""Draws the table of speed-ups as an SVG, with gnuplot."""

import subprocess

from .report import Table

SCRIPT = """
set terminal svg size 860,300 font "sans-serif,13" background "white"
set style data histograms
set style fill solid noborder
set style histogram clustered gap 1
set border 3
set tics nomirror scale 0
set grid ytics linecolor "#dddddd" linetype 1
set key top right
set logscale y 2
set yrange [0.5:32]
set ytics ("1x" 1, "2x" 2, "4x" 4, "8x" 8, "16x" 16)
set ylabel "speed-up over plain C or EnTT"
plot $rows using 2:xtic(1) title "1,000 entities" linecolor "#8fb8de", \\
     $rows using 3 title "100,000" linecolor "#1f4e79", \\
     2 title "the goal" linecolor "#c0392b" dashtype 2
"""


def as_svg(speed: Table) -> str:
    sizes: dict[str, list[str]] = {}
    for workload, _, speed_up, *_ in speed.rows:
        sizes.setdefault(workload.text, []).append(str(speed_up.value or "NaN"))
    rows = "".join(f"{name} {' '.join([*values, 'NaN'][:2])}\n" for name, values in sizes.items())
    return subprocess.run(["gnuplot"], input=f"$rows << END\n{rows}END\n{SCRIPT}", stdout=subprocess.PIPE, text=True,
                          check=True).stdout
