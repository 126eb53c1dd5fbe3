"""Which checks have passed, kept as small files in the student's own folder."""

import contextlib
import html
import json

from IPython.display import display

from labkit import folder


def record(notebook: str, question: str, has_passed: bool) -> None:
    if folder.is_unattended():
        return
    with contextlib.suppress(OSError):  # A read-only folder must not fail a right answer.
        (folder.path / "progress").mkdir(exist_ok=True)
        (folder.path / "progress" / f"{notebook}.{question}").write_text(
            "passed" if has_passed else ""
        )


def passed(notebook: str, question: str, place: str = ".") -> bool:
    path = folder.path / place / "progress" / f"{notebook}.{question}"
    return path.is_file() and path.read_bytes() == b"passed"


def show_progress() -> None:
    """List the course in order, with each notebook's time and the checks you have passed."""
    course = json.loads((folder.path / "checks" / "course.json").read_bytes())
    rows, lines = [], []
    for entry in course:
        name, questions = entry["name"], entry["questions"]
        # Handed out one by one, the assignments lie in folders beside this one.
        places = (".", f"../{entry['assignment']}")
        place = next((p for p in places if (folder.path / p / f"{name}.ipynb").exists()), None)
        done = sum(passed(name, question, place or ".") for question in questions)
        state = f"{done} of {len(questions)}"
        if done == len(questions):
            # Graded work has hidden tests and written answers too.
            state += ", which is not a score" if name == entry["assignment"] else " ✓"
        title = html.escape(entry["title"])
        link = f'<a href="{place}/{name}.ipynb">{title}</a>' if place else f"{title} (to come)"
        rows.append(_row("td", link, entry["minutes"], state))
        lines.append(f"{entry['title']} ({entry['minutes']} minutes): {state}")
    head = _row("th", "Notebook", "Minutes", "Checks passed")
    page = f"<table><thead>{head}</thead><tbody>{''.join(rows)}</tbody></table>"
    display({"text/html": page, "text/plain": "\n".join(lines)}, raw=True)


def _row(tag: str, *cells: object) -> str:
    return f"""<tr>{"".join(f'<{tag} style="text-align:left">{c}</{tag}>' for c in cells)}</tr>"""
