"""Small mechanical changes to a solution."""

import ast
import copy
from collections.abc import Iterator, Sequence

OTHER_OPERATORS: dict[type, list[type]] = {
    ast.Eq: [ast.NotEq],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.BitAnd: [ast.BitOr],
    ast.And: [ast.Or],
}
RIVALS = [("sum", "mean"), ("min", "max"), (".3f", ".2f")]


def mutants(solution: str, rivals: Sequence[tuple[str, str]]) -> dict[str, str]:
    """Each mutant's code, under a description such as "a >= b → a > b"."""
    tree, pairs = ast.parse(solution), [*RIVALS, *rivals]
    rival = dict(pairs) | {second: first for first, second in pairs}
    found: dict[str, str] = {}
    for number, node in enumerate(ast.walk(tree)):
        for changed in _changes(node, rival):
            mutant = copy.deepcopy(tree)
            code = ast.unparse(_Swap(list(ast.walk(mutant))[number], changed).visit(mutant))
            if code != ast.unparse(tree) and code not in found.values():
                about = _describe(node, changed)
                repeats = sum(name.startswith(about) for name in found)
                found[f"{about} ({repeats + 1})" if repeats else about] = code
    return found


class _Swap(ast.NodeTransformer):
    def __init__(self, old: ast.AST, new: ast.AST) -> None:
        self.old, self.new = old, new

    def visit(self, node: ast.AST) -> ast.AST:
        return self.new if node is self.old else self.generic_visit(node)


def _with(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _changes(node: ast.AST, rival: dict[str, str]) -> Iterator[ast.AST]:
    match node:
        case ast.Call(args=arguments, keywords=keywords):
            yield from (_with(node, args=order) for order in _swapped(arguments))
            for dropped in keywords:
                yield _with(node, keywords=[kept for kept in keywords if kept is not dropped])
        case ast.Tuple(elts=items) | ast.List(elts=items):
            yield from (_with(node, elts=order) for order in _swapped(items))
        case ast.Compare(ops=[operator]):
            yield from (_with(node, ops=[o()]) for o in OTHER_OPERATORS.get(type(operator), []))
        case ast.BinOp(op=operator) | ast.BoolOp(op=operator) | ast.AugAssign(op=operator):
            yield from (_with(node, op=o()) for o in OTHER_OPERATORS.get(type(operator), []))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Constant(value="nan") | ast.Attribute(attr="nan"):
            yield from (ast.Constant(0.0), ast.Constant(1.0))
        case ast.Constant(value=str(value)):
            yield ast.Constant(rival.get(value, "other"))
        case ast.Name(id=name, ctx=ast.Load()) if name in rival:
            yield _with(node, id=rival[name])
        case ast.Attribute(attr=name) if name in rival:
            yield _with(node, attr=rival[name])
        case ast.Expr() | ast.Return():
            yield ast.Pass()


def _swapped(items: list[ast.expr]) -> Iterator[list[ast.expr]]:
    for at in range(len(items) - 1):
        yield [*items[:at], items[at + 1], items[at], *items[at + 2 :]]


def _describe(node: ast.AST, changed: ast.AST) -> str:
    kept = getattr(changed, "keywords", [])
    if isinstance(changed, ast.Call) and isinstance(node, ast.Call) and kept != node.keywords:
        return f"drop {next(ast.unparse(word) for word in node.keywords if word not in kept)}"
    return " ".join(f"{ast.unparse(node)} → {ast.unparse(changed)}".split())
