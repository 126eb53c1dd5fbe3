"""Turn an exam's source into that of one sitting, which then compiles like any other."""

import dataclasses
import json
import math
import re
from dataclasses import dataclass, field
from typing import Any

from fourcells.authoring.draws import Section, as_fraction
from fourcells.authoring.extraction import CHECK, TEST, GraderModule
from fourcells.authoring.places import AuthorsFaults
from fourcells.authoring.script import CellOptions, ScriptCell
from fourcells.model.sitting import Sitting
from labkit import loading, own_numbers
from labkit.drawn import Drawn, Values
from labkit.own_numbers import FIELD

# The solutions in the built notebook are those of this id.
EXAMPLE_ID = "example"
PRACTICE_SIZE = 100


@dataclass
class Asked:
    """A question's whole text and its working, with the fields not filled in."""

    options: CellOptions
    section: str
    text: str
    working: str


@dataclass
class Exam:
    name: str
    sitting: Sitting
    sections: dict[str, Section] = field(default_factory=dict)
    asked: dict[str, Asked] = field(default_factory=dict)
    # What students see with their own numbers in it, by section.
    texts: dict[str, list[str]] = field(default_factory=dict)
    # Sections that the sources gained since the sitting was first built. They are left out.
    new_sections: list[str] = field(default_factory=list)

    @property
    def handout(self) -> dict[str, Any]:
        """It holds inputs, and nothing that is worked out from them."""
        pools = {name: self.sitting.pools[name] for name in self.texts}
        return {"set": self.sitting.tag, "texts": self.texts, "pools": pools}

    def practice(self) -> bytes:
        kinds = {}
        for section in self.sections.values():
            pool = section.pool("practice", PRACTICE_SIZE, is_practice=True)
            for question, test in section.tests.items():
                asked = self.asked[question]
                kinds[question] = {
                    "section": section.name,
                    "topic": asked.options.topic or question,
                    "lesson": asked.options.lesson,
                    "text": asked.text,
                    "working": asked.working,
                    "names": test.form.names,
                    "form": type(test.form).__name__,
                    "draws": [_practice_draw(section, test, numbers) for numbers in pool],
                }
        return json.dumps(kinds).encode()


def _practice_draw(section: Section, test: Drawn, numbers: Values) -> dict[str, Any]:
    return {"fields": section.fields(numbers), **test.encode_key(numbers)}


def sit(exam: Exam, cells: list[ScriptCell], tests: GraderModule) -> list[ScriptCell]:
    """The sitting's cells. It draws any pool that the sitting does not have yet."""
    names = loading.load_tests(tests.whole()).names
    kept, sections = [], _by_section(cells)
    _pin_sections(exam, sections[1:])
    for name, own in sections:
        if name:
            exam.sections[name] = _section(name, own, names)
        if name not in exam.sitting.left_out:
            kept += _drawn_cells(exam, exam.sections[name], own, tests) if name else own
    return kept


def _pin_sections(exam: Exam, sections: list[tuple[str, list[ScriptCell]]]) -> None:
    """Keep each question on its numbers: a built sitting may have been handed out."""
    sitting, errors = exam.sitting, []
    advice = (
        "Students who hold the exam would be graded on other numbers. Restore the name. If nobody "
        f"holds it, run `fourcells exam {exam.name} --redraw`."
    )
    known = {*sitting.pools, *sitting.left_out}
    missing = sorted(known - {*sitting.left_out, *(name for name, _ in sections)})
    for name, cells in sections:
        if sitting.pools and name not in known:
            exam.new_sections.append(name)
            if missing:
                errors.append(f"{cells[0].place}: section {name!r} replaces {missing[0]!r}.")
                continue
        for cell in (cell for cell in cells if cell.options.question):
            if (first := sitting.question_sections.setdefault(cell.options.question, name)) != name:
                errors.append(f"{cell.place}: this question was built in section {first!r}.")
    if errors:
        raise AuthorsFaults([f"{error} {advice}" for error in errors])
    sitting.left_out = sorted([*sitting.left_out, *exam.new_sections])


def _by_section(cells: list[ScriptCell]) -> list[tuple[str, list[ScriptCell]]]:
    runs: list[tuple[str, list[ScriptCell]]] = [("", [])]
    for cell in cells:
        if cell.options.section:
            runs.append((cell.options.section, []))
        runs[-1][1].append(cell)
    return runs


def _section(name: str, cells: list[ScriptCell], names: dict[str, Any]) -> Section:
    asked = {cell.options.question: names.get(TEST + cell.options.question) for cell in cells}
    tests = {question: test for question, test in asked.items() if isinstance(test, Drawn)}
    if not tests or not (draw := names.get(f"draw_{name}")):
        advice = f"needs draw_{name}(chance), and a question whose test is a Drawn"
        raise AuthorsFaults([f"{cells[0].place}: this section {advice}."])
    return Section(name, draw, names.get(f"practice_{name}", draw), tests)


def _drawn_cells(
    exam: Exam, section: Section, cells: list[ScriptCell], tests: GraderModule
) -> list[ScriptCell]:
    sitting, texts = exam.sitting, exam.texts.setdefault(section.name, [])
    if not sitting.pools.get(section.name):
        sitting.pools[section.name] = section.pool(sitting.seed, sitting.size)
    numbers = own_numbers.pick(exam.handout, section.name, EXAMPLE_ID)
    _require_fields(section, cells, sitting.pools[section.name])
    made, scene, question = [], "", ""
    for cell in cells:
        if question:
            made.append(_answer(exam, question, cell, section.tests.get(question), numbers, tests))
            question = ""
            continue
        question, (fixed, own) = cell.options.question, _split(cell.source)
        text = re.sub(r"^#.*\s*", "", cell.source) if cell.kind == "markdown" else ""
        if question:
            exam.asked[question] = Asked(cell.options, section.name, f"{scene}{text}", "")
        else:
            scene += f"{text}\n\n"
        made += [dataclasses.replace(cell, source=fixed)] if fixed or question else []
        if own:
            arguments = f'"{exam.name}", "{section.name}", {len(texts)}, exam_set="{sitting.tag}"'
            code = f"import labkit\n\nlabkit.show_own({arguments})"
            made.append(ScriptCell("code", code, CellOptions(before_answer=True), cell.place))
            texts.append(own)
    return made


def _split(text: str) -> tuple[str, str]:
    """A heading stays in the notebook. If the rest has a field, a cell shows it filled in."""
    if not FIELD.search(text):
        return text, ""
    heading, _, rest = text.partition("\n") if text.startswith("#") else ("", "", text)
    return heading, rest.strip()


def _answer(
    exam: Exam,
    question: str,
    cell: ScriptCell,
    test: Drawn | None,
    numbers: Values,
    tests: GraderModule,
) -> ScriptCell:
    """An answer cell holds only its working, as comments. The variables come from its test."""
    if test is None:
        return cell
    exam.asked[question].working = re.sub(r"(?m)^# ?", "", cell.source)
    imported = f"from labkit.drawn import {type(test.form).__name__}"
    tests.add_for_checks(f"{imported}\n{CHECK}{question} = {test.form!r}", question)
    blanks = [f"{name} = ..." for name in test.form.names]
    solved = [f"{name} = {_as_typed(value)}" for name, value in test.answers(numbers).items()]
    lines = [*blanks, "### BEGIN SOLUTION", cell.source, *solved, "### END SOLUTION"]
    return dataclasses.replace(cell, source="\n".join(lines))


def _as_typed(value: Any) -> str:
    if isinstance(value, str):
        return f'"{value}"'
    return 'float("nan")' if math.isnan(value) else str(as_fraction(value)).replace("/", " / ")


def _require_fields(section: Section, cells: list[ScriptCell], pool: list[Values]) -> None:
    try:
        private = [section.fields(each) for each in pool][-1]
    except (AttributeError, LookupError, StopIteration) as error:
        raise AuthorsFaults(
            [
                f"{cells[0].place}: the tests cannot read the numbers that were drawn ({error!r}). "
                "They stay as they are, unless you run `fourcells exam --redraw`."
            ]
        ) from error
    faults = []
    for before, cell in zip([None, *cells], cells, strict=False):
        is_answer = before is not None and bool(before.options.question)
        for name in set(FIELD.findall(cell.source)) - set(private if is_answer else pool[0]):
            why = "would show an answer" if name in private else "is not drawn"
            faults.append(f"{cell.place.find(name)}: the field `{name}` {why}.")
    if faults:
        raise AuthorsFaults(faults)
