"""Resolve a statement's names to Python's scopes, with the same result on each Python version.

`symtable` cannot: it merges comprehensions into their enclosing scope, adds the compiler's own
names, and rejects the top-level `await` that IPython allows.
"""

import ast
import contextlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

IMPLICIT_CLASS_NAMES = ("__module__", "__qualname__")


class ScopeKind(Enum):
    MODULE = auto()
    FUNCTION = auto()
    CLASS = auto()
    COMPREHENSION = auto()
    TYPE_PARAMETERS = auto()
    # The body of `except ... as name`. Python deletes `name` at its end.
    HANDLER = auto()


@dataclass
class Scope:
    kind: ScopeKind
    parent: "Scope | None" = None
    bound: set[str] = field(default_factory=set)
    declared_global: set[str] = field(default_factory=set)

    def find_enclosing(self, *skipped_kinds: ScopeKind) -> "Scope":
        """Return this scope, or the nearest enclosing one, whose kind is not skipped."""
        if self.parent and self.kind in skipped_kinds:
            return self.parent.find_enclosing(*skipped_kinds)
        return self

    def is_global(self, name: str) -> bool:
        """Whether `name` is global in this scope. Class attributes are not considered."""
        if self.parent is None:
            return True
        if self.kind is ScopeKind.CLASS:
            return self.parent.is_global(name)
        if name in self.declared_global:
            return True
        return name not in self.bound and self.parent.is_global(name)


def find_global_names(statement: ast.stmt) -> tuple[frozenset[str], frozenset[str]]:
    """Return the global names that `statement` binds, and those that it or its functions use.

    A star import binds "*". A name that a function declares `global` is used, and not bound,
    since defining the function assigns nothing.
    """
    visitor = _NameVisitor()
    visitor.visit(statement)
    used = frozenset(name for name, scope in visitor.references if scope.is_global(name))
    return frozenset(visitor.scope.bound), used


class _NameVisitor(ast.NodeVisitor):
    """Visits in evaluation order, which decides whether a class body reads its own attribute."""

    def __init__(self) -> None:
        self.scope = Scope(ScopeKind.MODULE)
        self.references: list[tuple[str, Scope]] = []

    @contextlib.contextmanager
    def enter_scope(self, kind: ScopeKind, names: Iterable[str] = ()) -> Iterator[None]:
        outer = self.scope
        self.scope = Scope(kind, outer, set(names))
        yield
        self.scope = outer

    def visit_all(self, *nodes: ast.AST | None) -> None:
        for node in filter(None, nodes):
            self.visit(node)

    def bind_name(self, name: str | None, *skipped_kinds: ScopeKind) -> None:
        if name:
            self.scope.find_enclosing(ScopeKind.HANDLER, *skipped_kinds).bound.add(name)

    def use_name(self, name: str) -> None:
        owner = self.scope.find_enclosing(ScopeKind.HANDLER, ScopeKind.TYPE_PARAMETERS)
        if not (owner.kind is ScopeKind.CLASS and name in owner.bound):
            self.references.append((name, self.scope))

    def visit_Name(self, node: ast.Name) -> None:
        if isinstance(node.ctx, ast.Load):
            self.use_name(node.id)
        else:
            self.bind_name(node.id)

    def visit_Global(self, node: ast.Global) -> None:
        owner = self.scope.find_enclosing(ScopeKind.HANDLER)
        if owner.kind is not ScopeKind.MODULE:
            owner.declared_global.update(node.names)
            self.references += [(name, owner) for name in node.names]

    def visit_alias(self, node: ast.alias) -> None:
        self.bind_name(node.asname or node.name.partition(".")[0])

    def visit_Assign(self, node: ast.Assign) -> None:
        self.visit_all(node.value, *node.targets)

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        if isinstance(node.target, ast.Name) and self.scope.kind is ScopeKind.CLASS:
            self.use_name(node.target.id)
        self.visit_all(node.value, node.target)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        self.visit_all(node.value, node.annotation)
        # `name: int` assigns nothing, though in a function it makes `name` local.
        is_local = self.scope.find_enclosing(ScopeKind.HANDLER).kind is ScopeKind.FUNCTION
        if node.value or is_local or not isinstance(node.target, ast.Name):
            self.visit(node.target)

    def visit_NamedExpr(self, node: ast.NamedExpr) -> None:
        self.visit(node.value)
        self.bind_name(node.target.id, ScopeKind.COMPREHENSION)

    def visit_For(self, node: ast.For) -> None:
        self.visit_all(node.iter, node.target, *node.body, *node.orelse)

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> None:
        self.visit_all(node.type)
        with self.enter_scope(ScopeKind.HANDLER, filter(None, [node.name])):
            self.visit_all(*node.body)

    def visit_MatchAs(self, node: ast.MatchAs | ast.MatchStar) -> None:
        self.generic_visit(node)
        self.bind_name(node.name)

    visit_MatchStar = visit_MatchAs

    def visit_MatchMapping(self, node: ast.MatchMapping) -> None:
        self.generic_visit(node)
        self.bind_name(node.rest)

    def visit_ListComp(
        self, node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
    ) -> None:
        # Only the first iterable is evaluated in the enclosing scope.
        first, *others = node.generators
        self.visit(first.iter)
        elements = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
        with self.enter_scope(ScopeKind.COMPREHENSION):
            self.visit_all(first.target, *first.ifs, *others, *elements)

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp

    def visit_Lambda(self, node: ast.Lambda) -> None:
        self.visit_all(*node.args.defaults, *node.args.kw_defaults)
        with self.enter_scope(ScopeKind.FUNCTION, [p.arg for p in _list_parameters(node.args)]):
            self.visit(node.body)

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> None:
        self.visit_all(*node.decorator_list, *node.args.defaults, *node.args.kw_defaults)
        parameters = _list_parameters(node.args)
        with self.enter_type_parameters(node.type_params):
            self.visit_all(*(parameter.annotation for parameter in parameters), node.returns)
            with self.enter_scope(ScopeKind.FUNCTION, [parameter.arg for parameter in parameters]):
                self.visit_all(*node.body)
        self.bind_name(node.name)

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        self.visit_all(*node.decorator_list)
        with self.enter_type_parameters(node.type_params):
            self.visit_all(*node.bases, *node.keywords)
            with (
                self.enter_scope(ScopeKind.FUNCTION, ["__class__"]),
                self.enter_scope(ScopeKind.CLASS, IMPLICIT_CLASS_NAMES),
            ):
                self.visit_all(*node.body)
        self.bind_name(node.name)

    def visit_TypeAlias(self, node: ast.TypeAlias) -> None:
        self.visit(node.name)
        with self.enter_type_parameters(node.type_params):
            self.visit(node.value)

    @contextlib.contextmanager
    def enter_type_parameters(self, parameters: list[ast.type_param]) -> Iterator[None]:
        with self.enter_scope(ScopeKind.TYPE_PARAMETERS, [vars(p)["name"] for p in parameters]):
            self.visit_all(*parameters)
            yield


def _list_parameters(arguments: ast.arguments) -> list[ast.arg]:
    variadic = filter(None, [arguments.vararg, arguments.kwarg])
    return [*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs, *variadic]
