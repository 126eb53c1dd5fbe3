"""Which global names a statement binds and uses, on this Python and on Colab's."""

import json
import os
import subprocess

import pytest

from fourcells.authoring.extraction import GraderModule
from fourcells.authoring.places import AuthorsFaults
from labkit.notebook.statements import statements
from tests.helpers import ROOT

# Each case is a statement, the names that it binds, and the names that it uses.
CASES = [
    ("a = b + 1", "a", "b"),
    ("a += b", "a", "a b"),
    ("for a in b:\n  c(a)", "a", "a b c"),
    ("with a as (b, c): pass", "b c", "a"),
    ("del a", "a", ""),
    ("import a.b, c.d as e", "a e", ""),
    ("try:\n  from a import *\nexcept b: pass", "*", "b"),
    ("a = [n for n in (1, 2)]", "a", ""),
    ("a = [n for n in n]", "a", "n"),
    ("a = [n for n in b] + [n]", "a", "b n"),
    ("a = {k: v for k, v in b if c(k) for w in v if w}", "a", "b c"),
    ("a = {(m, n) for m in b for n in [k for k in m]}", "a", "b"),
    ("a = b(n * c for n in d)", "a", "b c d"),
    ("a = [lambda: n for n in b]", "a", "b"),
    ("def a(): return [n for n in b], n", "a", "b n"),
    ("a = [c := n for n in b]", "a c", "b"),
    ("a = [[c := n for n in m] for m in b]", "a c", "b"),
    ("def a(): return [c := n for n in b], c", "a", "b"),
    ("a = lambda: (c := 1) + c", "a", ""),
    ("def a(b=(c := 1)): pass", "a c", ""),
    ("a = lambda b, /, c=c, *d, e, f=g, **h: (b, c, d, e, f, h, i)", "a", "c g i"),
    ("@b\ndef a():\n  c = 1\n  def d():\n    nonlocal c\n    c += e", "a", "b e"),
    ("def a():\n  global b\n  b = 1", "a", "b"),
    ("class A(B, metaclass=C):\n  d = 1\n  e = d", "A", "B C"),
    ("class A:\n  b = b", "A", "b"),
    ("class A:\n  b += 1", "A", "b"),
    ("class A:\n  b = 1\n  def c(self, d=b): return d", "A", ""),
    ("class A:\n  b = 1\n  def c(self): return b", "A", "b"),
    ("class A:\n  b = c = ()\n  d = [c for n in b]", "A", "c"),
    ("class A:\n  b = __qualname__\n  def c(self): return super(), __class__", "A", "super"),
    ("def a[T: B, *U, **V](c: T, *d: *U) -> E[T]: return V", "a", "B E"),
    ("class A[T = B](C[T]):\n  d: T", "A", "B C"),
    ("type A[T] = B[T]", "A", "B"),
    ("match a:\n  case B(c=d) | [d] if e: pass\n  case [_, *f]: pass\n  case {G.h: 1 as i, **j}: pass", "d f i j", "a B e G"),
    ("def a(b):\n  match b:\n    case [c, *d, {**e}]: return c, d, e", "a", ""),
    ("try: a = b\nexcept C as error: a = [error for _ in d]", "a", "b C d"),
    ("try: pass\nexcept* A as error: b(error)\nfinally: error", "", "A b error"),
    ("a: B = c", "a", "B c"),
    ("a: B", "", "B"),
    ("def a():\n  b: int\n  return b", "a", "int"),
    ("class A:\n  b: C\n  d = b", "A", "C b"),
    ("a = await b()", "a", "b"),
    ("a = [n async for n in b]", "a", "b"),
    ("async with a as b: pass", "b", "a"),
    ("a = f'{b!r:{c}}'", "a", "b c"),
]  # fmt: skip
NEWER_SYNTAX_CASES = [
    ("lazy import a.b", "a", ""),
    ("lazy from a import b as c", "c", ""),
    ("a = [*n for n in b]", "a", "b"),
    ("a = {**n for n in b}", "a", "b"),
    ("a = t'{b}'", "a", "b"),
    ("try: pass\nexcept A, B: pass", "", "A B"),
]
PRINT_NAMES = """import json, sys, types
# A package with no __init__, which would import IPython.
sys.modules["labkit"] = package = types.ModuleType("labkit")
package.__path__ = [sys.argv[1]]
from labkit.notebook.statements import statements
print(json.dumps([[sorted(s.binds), sorted(s.uses)] for code in sys.argv[2:] for s in statements(code)]))"""


@pytest.mark.parametrize(("code", "binds", "uses"), CASES + NEWER_SYNTAX_CASES)
def test_names_are_resolved_to_their_scope(code, binds, uses):
    (statement,) = statements(code)
    assert (statement.binds, statement.uses) == (set(binds.split()), set(uses.split()))


@pytest.mark.colab
def test_colabs_python_resolves_the_same_names():
    command = [os.environ["COLAB_PYTHON"], "-c", PRINT_NAMES, ROOT / "src/labkit"]
    actual = json.loads(subprocess.check_output([*command, *(code for code, _, _ in CASES)]))
    assert actual == [[sorted(binds.split()), sorted(uses.split())] for _, binds, uses in CASES]


def test_a_local_name_is_not_altered():
    assert statements("a[[n for n in b]].plot()")[0].alters == {"a", "b"}


def test_statement_kinds():
    assert statements("lazy import a")[0].is_import
    assert statements("async def a(): pass")[0].is_function
    assert statements("a: float = ...")[0].is_placeholder


def test_a_very_deep_expression_raises_no_error():
    assert statements("def a(): return " + "+".join(["b"] * 2000))[0].binds == {"a"}


def extract_check(tmp_path, definitions):
    path = tmp_path / "lab.py"
    path.write_text(f"{definitions}\ndef check_size(work): return shown_sizes\n")
    module = GraderModule(path)
    assert module.faults(["size"]) == []
    return module.visible(["size"])


@pytest.mark.parametrize(
    "definitions",
    [
        "shown_sizes = [n for n in (1, 2)]",
        "n = 'secret'\nshown_sizes = [n for n in (1, 2)]",
        "shown_sizes: list[int] = [1, 2]",
        "shown_sizes = [1, 2]; n = 'secret'",
        "lazy from math import isqrt\nshown_sizes = [isqrt(n) for n in (1, 4)]",
        "try: shown_sizes = [1, 2]\nexcept ValueError as error: print(error)",
    ],
)
def test_a_check_gets_only_the_definitions_that_it_uses(tmp_path, definitions):
    code, namespace = extract_check(tmp_path, definitions), {}
    exec(code, namespace)
    assert namespace["check_size"](None) == [1, 2] and "secret" not in code


def test_a_private_name_in_a_comprehension_is_refused(tmp_path):
    with pytest.raises(AuthorsFaults, match="a check uses `n`"):
        extract_check(tmp_path, "n = [1, 2]\nshown_sizes = [n for n in n]")
