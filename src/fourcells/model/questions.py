"""Find a notebook's questions, and the cells and names that answer each."""

from fourcells.model.assignment import Question, Template
from labkit.notebook.cells import Cell, Json, Role
from labkit.notebook.statements import bound_names, statements


def make_template(
    name: str, metadata: Json, cells: list[Cell], full_source: dict[str, str], is_alone: bool
) -> Template:
    _name_answers(cells, full_source)
    questions = _questions(name, cells, full_source, "" if is_alone else f"{name}: ")
    return Template(name, metadata, cells, full_source, questions)


def _name_answers(cells: list[Cell], full_source: dict[str, str]) -> None:
    """An ordinary nbgrader answer must define what its solution does and the tests use."""
    tests = [full_source[cell.id] for cell in cells if cell.role is Role.TEST]
    tested = {name for test in tests for name in _used_names(test)}
    for cell in (cell for cell in cells if cell.role is Role.ANSWER):
        solved = bound_names(full_source[cell.id])
        cell.defines = (cell.defines or solved) if cell.is_compiled else solved & tested


def _questions(
    notebook: str, cells: list[Cell], full_source: dict[str, str], prefix: str
) -> list[Question]:
    found = []
    unclaimed: list[Cell] = []
    results: list[str] = []
    defined: frozenset[str] = frozenset()
    for cell in cells:
        defined |= cell.defines
        if cell.is_for_marker:
            results.append(cell.id)
        if cell.points is None:
            unclaimed += [cell] if cell.is_students else []
            continue
        if cell.role is not Role.TEST:
            answers, names = [cell], frozenset[str]()
        elif cell.is_compiled:
            answers, names, unclaimed = unclaimed, unclaimed[-1].defines, []
        else:
            answers, names, unclaimed = unclaimed, defined & _used_names(full_source[cell.id]), []
        found.append(
            Question(
                notebook=notebook,
                cell=cell.id,
                name=cell.question,
                label=cell.title,
                title=prefix + cell.title,
                points=cell.points,
                is_written=cell.role is not Role.TEST,
                answer_cells=tuple(answer.id for answer in answers),
                names=names,
                is_compiled=cell.is_compiled,
                topic=cell.topic,
                section=cell.section,
                result_cells=() if cell.role is Role.TEST else tuple(results),
            )
        )
        if cell.role is not Role.TEST:
            results = []
    return found


def _used_names(code: str) -> set[str]:
    return {name for statement in statements(code) for name in statement.uses}
