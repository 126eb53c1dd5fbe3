"""Detect notebooks in which output could reveal what a hidden test left in the process.

An ordinary nbgrader test runs among the student's own variables. The shell keeps its text out of
the history, but its variables must stay, since later tests may need them.
"""

import ast
import builtins
import re

from fourcells.grading.program import Program
from fourcells.model.assignment import Template
from labkit.notebook.cells import Cell, Role
from labkit.notebook.statements import Statement, parse, statements

# Code that can read a variable without naming it. Magics that only configure or install cannot.
INTROSPECTION = re.compile(
    r"\b(globals|locals|vars|dir|eval|exec|get_ipython|inspect|gc|__main__|_getframe|__globals__)\b"
    r"|^[ \t]*(\w+ *= *)?(%(?!matplotlib|config|pip|conda|load_ext|autoreload)|!(?!pip|=))"
    r"|^[ \t]*(\?|[\w.]+\?+ *$)",
    re.M,
)
# Methods that alter their object even where their result is used.
MUTATING_METHOD = re.compile(
    r"\b(\w+)\.(?:add|append|extend|fit\w*|insert|partial_fit|setdefault|update|write)\("
)


def split_hidden_statements(
    code: str, released_code: str
) -> tuple[list[Statement], list[Statement]]:
    """The statements of `code` that its release lacks, and the others that follow the first."""
    released_texts = {statement.text for statement in statements(released_code)}
    hidden: list[Statement] = []
    following: list[Statement] = []
    for statement in statements(code):
        if statement.text not in released_texts:
            hidden.append(statement)
        elif hidden:
            following.append(statement)
    return hidden, following


def may_reveal_hidden_state(program: Program, template: Template) -> bool:
    """Whether code whose output is shown can read a variable that a hidden statement has set."""
    tainted_names: set[str] = set()
    has_hidden_run = False
    # A call such as `np.mean()` or `sum().round()` alters neither a module nor a built-in.
    constant_names = set(vars(builtins))
    test_functions: dict[str, Statement] = {}
    for cell in (cell for cell in program.cells if cell.is_code):
        is_test = cell.role is Role.TEST
        code = template.full_source[cell.id] if is_test else cell.source
        hidden, following = split_hidden_statements(code, cell.source)
        if not is_test and has_hidden_run and INTROSPECTION.search(cell.source):
            return True
        for statement in statements(code):
            if statement.is_import:
                constant_names |= statement.binds
                continue
            functions = _find_called_functions(program, statement, cell)
            if has_hidden_run and any(INTROSPECTION.search(each.text) for each in functions):
                return True
            functions += [test_functions[name] for name in statement.uses & test_functions.keys()]
            if is_test and statement.is_function:
                test_functions |= dict.fromkeys(statement.binds, statement)
            if statement in hidden or statement in following:
                has_hidden_run = True
                altered_names = _find_altered_names(statement, functions)
                tainted_names |= statement.binds | (altered_names - constant_names)
                continue
            # A `for` or `with` statement sets its variable before it reads it.
            own_names = statement.binds if statement.text.startswith(("for ", "with ")) else set()
            used_names = (statement.uses - own_names).union(*(each.uses for each in functions))
            if used_names & tainted_names:
                return True
            if statement.is_function or not statement.text.startswith(("if ", "try", "while ")):
                tainted_names -= statement.binds
    return False


def _find_called_functions(program: Program, statement: Statement, cell: Cell) -> list[Statement]:
    """The notebook's functions and classes that `statement` may run."""
    needed = (step.statement for step in program.needed(statement.uses, cell.id))
    return [each for each in needed if each.is_function or each.text.startswith(("class ", "@"))]


def _find_altered_names(statement: Statement, functions: list[Statement]) -> set[str]:
    """The global names that `statement` may rebind or alter, itself or by calling `functions`."""
    names = {*statement.alters, *MUTATING_METHOD.findall(statement.text)}
    argument_names = statement.uses.difference(*(function.binds for function in functions))
    for function in functions:
        tree = parse(function.text)
        nodes = list(ast.walk(tree)) if tree else []
        altered_names = set(MUTATING_METHOD.findall(function.text))
        for node in nodes:
            if isinstance(node, ast.Global):
                names.update(node.names)
            elif isinstance(node, ast.Expr | ast.Assign | ast.AugAssign):
                altered_names.update(*(each.alters for each in statements(ast.unparse(node))))
        names |= altered_names & function.uses
        if any(isinstance(node, ast.arg) and node.arg in altered_names for node in nodes):
            names |= argument_names
    return names
