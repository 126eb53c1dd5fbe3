"""Turn a source script and its grader_tests module into an nbgrader source notebook."""

import functools
import pprint
import re
from dataclasses import dataclass, replace
from pathlib import Path

from fourcells.authoring import data
from fourcells.authoring.checks import add_generated_check
from fourcells.authoring.clearing import blank_cells, without_markers
from fourcells.authoring.exam import Asked, Exam, sit
from fourcells.authoring.extraction import CHECK, TEST, GraderModule
from fourcells.authoring.places import AuthorsFaults, Place
from fourcells.authoring.script import Header, ScriptCell, read_script
from fourcells.model.sitting import Sitting
from fourcells.model.sources import Sources
from labkit.loading import pack
from labkit.notebook.cells import HAND_IN_ID, HAND_IN_TEXT_ID, Cell, Json, Role, cell_id
from labkit.notebook.statements import bound_names, statements
from labkit.running import About

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
METADATA = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
HAND_IN = """## Before you hand in

**Save the notebook** (Ctrl+S, or Cmd+S on a Mac), then run this cell. It runs your work from top to
bottom in a new Python, as the grader will. It says what is left to fix, and what to hand in."""
NAME = re.compile(r"[a-z]\w*", re.ASCII)
# nbgrader would not take such a line for a marker, and would release the solution after it.
MISSPELT_MARKER = re.compile(
    r"^ *#+ *(?!(?:BEGIN|END) SOLUTION)(?i:begin|end)[ _-]*(?i:sol).*", re.M
)


@dataclass
class Compiled:
    name: str
    assignment: str
    title: str
    header: Header
    is_lesson: bool
    is_lab: bool
    cells: list[Cell]
    # Where each cell comes from, by its id.
    places: dict[str, Place]
    tests: GraderModule | None
    # The machine-checked questions, and the source of their visible checks.
    questions: list[str]
    checks: str
    exam: Exam | None = None

    @functools.cached_property
    def blank(self) -> list[Cell]:
        return blank_cells(self.cells, METADATA)


def compile_sitting(sources: Sources, name: str, sitting: Sitting) -> Compiled:
    path = next(path for path in sources.notebooks() if path.stem == sitting.exam)
    return _Compiler(path, sources, Exam(name, sitting)).compile()


def compile_course(sources: Sources) -> list[Compiled]:
    """An exam has its example numbers."""
    compiled, faults = [], []
    seen: dict[str, Path] = {}
    for path in sources.notebooks():
        if seen.setdefault(path.stem, path) != path:
            faults.append(f"{path} has the same name as {seen[path.stem]}.")
        try:
            compiled.append(_Compiler(path, sources).compile())
        except AuthorsFaults as found:
            faults += found.faults
    if faults:
        raise AuthorsFaults(faults)
    return sorted(compiled, key=lambda notebook: notebook.header.order)


class _Compiler:
    def __init__(self, path: Path, sources: Sources, exam: Exam | None = None) -> None:
        self.path, self.sources, self.exam = path, sources, exam
        self.name = exam.name if exam else path.stem
        self.is_lesson = path.parent.name == "lessons"
        self.tests_path = sources.tests / path.name
        self.tests = GraderModule(self.tests_path) if self.tests_path.exists() else None
        self.cells: list[Cell] = []
        self.places: dict[str, Place] = {}
        self.checked: dict[str, About] = {}
        self.asked: list[str] = []
        self.faults: list[str] = []
        self.title = "Setup"
        self.since_question = 0

    def compile(self) -> Compiled:
        header, waiting = read_script(self.path)
        if self.name != self.path.stem:
            waiting[0].source = re.sub(r"^(.*)", rf"\1 ({self.name})", waiting[0].source)
        title = waiting[0].source.partition("\n")[0].lstrip("# ")
        if self.tests and any(cell.options.section for cell in waiting):
            self.exam = self.exam or Exam(self.name, Sitting.example(self.name))
            waiting = sit(self.exam, waiting, self.tests)
        while waiting:
            if (cell := waiting.pop(0)).options.question:
                self._add_question(cell, waiting)
            else:
                self._add_plain(cell)
        if not self.is_lesson:
            end = Place(self.path, 1)
            self._add(HAND_IN_TEXT_ID, "markdown", HAND_IN, end, editable=False)
            code = f'import labkit\n\nlabkit.hand_in("{self.name}")'
            self._add(HAND_IN_ID, "code", code, end, deletable=False)
        self.faults += self.tests.faults(list(self.checked)) if self.tests else []
        compiled = Compiled(
            name=self.name,
            assignment=header.assignment or "lessons" if self.is_lesson else self.name,
            title=title,
            header=header,
            is_lesson=self.is_lesson,
            is_lab=self.path.parent.name == "labs",
            cells=self.cells,
            places=self.places,
            tests=self.tests,
            questions=list(self.checked),
            checks=self._checks(),
            exam=self.exam,
        )
        if faults := self.faults or _names_that_students_lack(compiled):
            raise AuthorsFaults(faults)
        return compiled

    def _checks(self) -> str:
        try:
            code = self.tests.visible(list(self.checked)) if self.tests else ""
        except AuthorsFaults as found:
            self.faults += found.faults
            return ""
        about = {question: vars(each) for question, each in self.checked.items()}
        return f"{code}\n\nQUESTIONS = {pprint.pformat(about, sort_dicts=False)}\n"

    def _add(self, name: str, kind: str, source: str, place: Place, **metadata: object) -> None:
        self.cells.append(
            Cell(name, kind, source, {**metadata, "fourcells": {"title": self.title}})
        )
        self.places[name] = place

    def _add_plain(self, cell: ScriptCell) -> None:
        if re.search(
            r"(?i:#+\s*begin\s*solution)|BEGIN SOLUTION|^Hint: |^\*\*Rubric", cell.source, re.M
        ):
            advice = 'The cell before an answer needs question="name" points=N'
            self.faults.append(f"{cell.place}: an answer or a hint has no question. {advice}.")
        self.since_question += 1
        name = f"{self.asked[-1] if self.asked else 'start'}-{self.since_question}"
        # A lesson's code is there to be played with.
        locks = {} if self.is_lesson and cell.kind == "code" else {"editable": False}
        self._add(name, cell.kind, cell.source, cell.place, **locks)
        if cell.options.for_marker:
            self.cells[-1].metadata["fourcells"]["for_marker"] = True
        elif cell.options.only_shows:
            self.cells[-1].metadata["fourcells"]["only_shows"] = True

    def _add_question(self, prompt: ScriptCell, waiting: list[ScriptCell]) -> None:
        question, points = prompt.options.question, prompt.options.points
        if question in self.asked or not NAME.fullmatch(question):
            self.faults.append(f"{prompt.place}: {question!r} must be one lower-case word, once.")
        if points is None or not waiting or waiting[0].options.question:
            self.faults.append(f"{prompt.place}: a question needs points=N, and then its answer.")
            return
        self.asked.append(question)
        self.since_question = 0
        between = [waiting.pop(0)] if waiting[0].options.before_answer else []
        answer = waiting.pop(0)
        kind = "Practice" if self.is_lesson else "Question"
        # An exam starts by asking for the student's id.
        number = prompt.options.label or len(self.asked) - bool(self.exam)
        self.title = f"{kind} {number}" if number else "Your id"
        text = self._prompt_text(prompt, answer, points)
        self._add(cell_id(question, Role.PROMPT), "markdown", text, prompt.place, editable=False)
        for cell in between:
            self._add_plain(cell)
        if answer.kind == "markdown":
            self._add_graded(question, Role.WRITTEN, answer, points)
        else:
            self._add_code_answer(prompt, answer, waiting, points)
        about = self.cells[-1].metadata["fourcells"]
        about["topic"] = prompt.options.topic or question.replace("_", " ")
        if asked := self._drawn(question):
            about |= {"section": asked.section, "asked": asked.text}

    def _drawn(self, question: str) -> Asked | None:
        return self.exam.asked.get(question) if self.exam else None

    def _add_code_answer(
        self, prompt: ScriptCell, answer: ScriptCell, waiting: list[ScriptCell], points: float
    ) -> None:
        for line in MISSPELT_MARKER.findall(answer.source):
            self.faults.append(f"{answer.place.find(line)}: write ### BEGIN or ### END SOLUTION.")
        markers = re.findall(r"### (BEGIN|END) SOLUTION", answer.source)
        if markers != ["BEGIN", "END"] * (len(markers) // 2):
            self.faults.append(f"{answer.place}: each ### BEGIN SOLUTION needs ### END SOLUTION.")
        self._add_graded(prompt.options.question, Role.ANSWER, answer, None)
        while waiting and waiting[0].options.before_check:
            self._add_plain(waiting.pop(0))
        self._add_test(prompt, points)

    def _prompt_text(self, prompt: ScriptCell, answer: ScriptCell, points: float) -> str:
        text, *hints = (part.strip() for part in re.split(r"^Hint: ", prompt.source, flags=re.M))
        names = [f"Hint {number}" for number in range(1, len(hints) + 1)]
        if len(hints) == 2:
            names = ["Hint 1: a nudge", "Hint 2: the method"]
        helps = dict(zip(names, hints, strict=True))
        if self.is_lesson:
            worked = without_markers(answer.source)
            helps["Worked answer"] = (
                f"```python\n{worked}\n```" if answer.kind == "code" else worked
            )
            return f"**{self.title}.** {text}\n\n{_nested(helps)}"
        worth = "1 point" if points == 1 else f"{points:g} points"
        heading = f"{self.title} ({worth})" if points else self.title
        return f"**{heading}.** {text}\n\n{_nested(helps)}"

    def _add_test(self, prompt: ScriptCell, points: float) -> None:
        question = prompt.options.question
        if self.tests and CHECK + question not in self.tests.names:
            add_generated_check(self.sources, self.tests, question)
        wanted = [CHECK + question] if self.is_lesson else [CHECK + question, TEST + question]
        if missing := [name for name in wanted if not self.tests or name not in self.tests.names]:
            functions = " and ".join(f"{name}(work)" for name in missing)
            self.faults.append(f"{prompt.place}: {self.tests_path} needs {functions}.")
            return
        praise = "right." if self.is_lesson else "passes this check. The grader tries more."
        hidden = self.tests.hidden(question) if self.tests else ""
        about = About(self.title, prompt.options.lesson, praise, points, has_test=bool(hidden))
        if asked := self._drawn(question):
            about = replace(about, section=asked.section)
        self.checked[question] = about
        code = f'import labkit\n\nlabkit.check("{self.name}", "{question}")'
        if hidden:
            code += self._hidden_region(question, hidden)
        self._add_graded(
            question, Role.TEST, ScriptCell("code", code, prompt.options, prompt.place), points
        )

    def _hidden_region(self, question: str, test: str) -> str:
        is_plain = "'''" not in test and "###" not in test
        quoted = f"r'''\n{test}'''" if is_plain else repr(test).replace("###", "##\\x23")
        needed = data.hidden_files(self.sources, test)
        packed = {name: pack(path.read_bytes()) for name, path in needed.items()}
        arguments = [f'"{self.name}"', f'"{question}"', quoted, *([repr(packed)] if packed else [])]
        call = f"labkit.run_hidden({', '.join(arguments)})"
        return f"\n### BEGIN HIDDEN TESTS\n{call}\n### END HIDDEN TESTS"

    def _add_graded(
        self, question: str, role: Role, cell: ScriptCell, points: float | None
    ) -> None:
        name, is_solution = cell_id(question, role), role is not Role.TEST
        marks: Json = {"grade_id": name, "grade": points is not None, "solution": is_solution}
        marks |= {"locked": not is_solution, "task": False, "schema_version": 3}
        if points is not None:
            marks["points"] = int(points) if points.is_integer() else points
        self._add(name, cell.kind, cell.source, cell.place, nbgrader=marks)


def _nested(helps: dict[str, str]) -> str:
    """Each help inside the one before, so that they open one at a time."""
    opened = [f"<details>\n<summary>{name}</summary>\n\n{text}\n\n" for name, text in helps.items()]
    return "".join(opened) + "</details>\n" * len(helps)


def _names_that_students_lack(notebook: Compiled) -> list[str]:
    """A given cell may use what a question asks for, and nothing else of its solution."""
    theirs = {
        n
        for cell in notebook.blank
        if cell.is_code
        for s in statements(cell.source)
        for n in s.binds
    }
    only_ours: set[str] = set()
    faults = []
    for cell, blank in zip(notebook.cells, notebook.blank, strict=True):
        if cell.role is Role.ANSWER and bound_names(blank.source):
            only_ours |= {name for each in statements(cell.source) for name in each.binds} - theirs
        for statement in statements(cell.source) if cell.role is Role.GIVEN else []:
            for name in sorted(statement.uses & only_ours):
                place = notebook.places[cell.id].find(statement.text.partition("\n")[0])
                faults.append(f"{place}: `{name}` is defined only inside a solution.")
    return faults
