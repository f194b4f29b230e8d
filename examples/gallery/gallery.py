"""gallery.py FOLDER NAME...: writes index.html beside each game's page and picture in the folder."""

import html
import re
import sys
from pathlib import Path
from string import Template

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parent
GRAMMAR = (EXAMPLES.parent / "grammar/parser.y").read_text(encoding="utf-8")
KEYWORDS = "|".join(re.findall(r'\b[A-Z_]+ "([a-z ]+)"', GRAMMAR))
TOKEN = re.compile(r'(?P<comment>//.*)|(?P<text>"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*")'
                   rf"|(?P<number>#[0-9a-fA-F]+|\b\d+(?:\.\d+)?)|(?P<keyword>(?<!\.)\b(?:{KEYWORDS})\b(?![:(.,)]))")


def highlight(source: str) -> str:
    pieces, end = [], 0
    for token in TOKEN.finditer(source):
        pieces += [html.escape(source[end:token.start()]), f'<i class="{token.lastgroup}">{html.escape(token[0])}</i>']
        end = token.end()
    return "".join(pieces) + html.escape(source[end:])


def sources(name: str) -> list[Path]:
    """The game's own file comes first, and its tests last."""
    return sorted((EXAMPLES / name).glob("*.ast"), key=lambda file: (file.stem != name, file.stem == "tests", file))


def title(folder: Path, name: str) -> str:
    """As HTML."""
    return (folder / f"{name}.html").read_text(encoding="utf-8").partition("<title>")[2].partition("</title>")[0]


def link(folder: Path, name: str) -> str:
    return f'<a href="#{name}"><img src="{name}.png" alt=""><span>{title(folder, name)}</span></a>\n'


def article(name: str) -> str:
    texts = {file.name: file.read_text(encoding="utf-8") for file in sources(name)}
    files = (f"<details{'' if file == 'tests.ast' else ' open'}><summary>{html.escape(file)} "
             f"<small>{len(text.splitlines())} lines</small></summary><pre>{highlight(text)}</pre></details>\n"
             for file, text in texts.items())
    return f'<article data-game="{name}" hidden>\n{"".join(files)}</article>\n'


def main(folder: Path, names: list[str]) -> None:
    page = Template((HERE / "index.html").read_text(encoding="utf-8")).substitute(
        links="".join(link(folder, name) for name in names), articles="".join(map(article, names)),
        script=(HERE / "gallery.js").read_text(encoding="utf-8"))
    (folder / "index.html").write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
