"""A lesson as a page for someone with no Python: its short practices are answered in place."""

import html
import json
import re

from markdown_it import MarkdownIt
from nbformat import NotebookNode

from fourcells.authoring.compile import Compiled
from fourcells.formulas import typeset
from labkit.loading import load_tests
from labkit.notebook.cells import Cell, Role
from labkit.practices import Choice, Number
from labkit.rounding import list_accepted_ranges
from labkit.words import list_right_options

OPTION = r"(?m)^- \(({names})\) (.*(?:\n +\S.*)*)\n?"
WORKED_ANSWER = re.compile(r"(?s)<details>\s*<summary>Worked answer.*?</details>")
# Code, links and headings are left as they are.
NOT_PROSE = r"(?m)```[\s\S]*?```|`[^`]*`|\[[^\]]*\]\([^)]*\)|^#.*"
_inline = MarkdownIt().renderInline


def download_link(notebook: Compiled, text: str) -> str:
    return f'<a href="downloads/{notebook.name}.ipynb" download>{html.escape(text)}</a>'


def for_reading(lesson: Compiled, notebook: NotebookNode, links: dict[str, str]) -> NotebookNode:
    checks = load_tests(lesson.checks).names
    cells, is_answering = [], False
    for cell in notebook.cells:
        typed = Cell.from_json(cell)
        is_answering |= typed.role in (Role.ANSWER, Role.WRITTEN)
        if not is_answering:
            cells.append(cell)
        is_answering &= typed.role not in (Role.TEST, Role.WRITTEN)
        if cell.cell_type == "markdown":
            cell.source = _linked(typeset(cell.source), links, lesson)
        if typed.role is Role.PROMPT:
            cell.source = _practice(lesson, cell.source, checks.get(f"check_{typed.question}"))
    heading, _, rest = cells[0].source.partition("\n")
    offer = f"To run and change the code, {download_link(lesson, 'download this lesson')}."
    cells[0].source = f"{heading}\n\n{offer}\n{rest}"
    notebook.cells = cells
    return notebook


def _linked(text: str, links: dict[str, str], lesson: Compiled) -> str:
    names = "|".join(re.escape(name).replace("\\ ", r"\s") for name in links) or "(?!)"

    def link(found: re.Match[str]) -> str:
        target = links[" ".join(found[1].lower().split())] if found[1] else ""
        is_elsewhere = target and target != f"{lesson.name}.html"
        return f'<a href="{target}">{" ".join(found[0].split())}</a>' if is_elsewhere else found[0]

    text = text.replace("`data/README.md`", '<a href="data-credits.html">the page on the data</a>')
    return re.sub(rf"{NOT_PROSE}|\b({names})\b", link, text, flags=re.I)


def _practice(lesson: Compiled, prompt: str, check: object) -> str:
    text, start, hints = prompt.partition("<details>")
    if not isinstance(check, Choice | Number):
        where = download_link(lesson, "the notebook")
        return f"{text}\n*This one needs Python, so answer it in {where}.*\n\n{start}{hints}"
    setting = rf"Set\s+`{check.variable}`\s+to\s"
    if isinstance(check, Choice):
        option = re.compile(OPTION.format(names="|".join(map(re.escape, check.reasons))))
        fields = _options(check, dict(option.findall(text)))
        text = re.sub(rf"{setting}[^.]*\.", "", option.sub("", text))
    else:
        fields, text = _number(check), re.sub(setting, "Give ", text)
    form = f'<form class="practice">{fields}<p role="status"></p></form>'
    return f"{text}\n\n{form}\n\n{WORKED_ANSWER.sub('', start + hints)}"


def _options(check: Choice, options: dict[str, str]) -> str:
    right = list_right_options(check.right, list(check.reasons))
    rows = [
        f'<label><input type="radio" name="choice" data-right="{int(letter in right)}">'
        f" <span>({html.escape(letter)}) {_inline(' '.join(text.split()))}"
        f' <span class="reason" hidden>{_inline(check.reasons[letter])}</span></span></label>'
        for letter, text in options.items()
    ]
    return f"<fieldset><legend>Choose one</legend>{''.join(rows)}</fieldset><button>Check</button>"


def _number(check: Number) -> str:
    wrong = [(number, mistake.advice) for number, mistake in check.wrong.items()]
    entries = [
        {"value": number, "reason": reason, "ranges": list_accepted_ranges(number)}
        for number, reason in [(check.right, check.reason), *wrong]
    ]
    answers = html.escape(json.dumps(entries))
    return (
        f'<label>Your answer <input name="number" size="8" data-answers="{answers}"></label> '
        '<button>Check</button> <button name="reveal">Show the answer</button>'
    )
