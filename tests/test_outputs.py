"""Each display type is shown safely, or its absence is noted."""

import base64
import re

import pytest

from fourcells import safe_html
from fourcells.grading.judges import find_imports
from fourcells.grading.outputs import OutputBudget
from fourcells.model.limits import Limits
from fourcells.sandbox.protocol import Output

NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
CIRCLE = '<circle r="4" clip-path="url(#a)"/><use xlink:href="#b"/>'


def convert(data):
    shown = OutputBudget(Limits()).accept([Output(data={"text/plain": "x", **data})])
    return [output["data"] for output in shown.outputs]


def decode_svg(html):
    encoded = re.search(r'src="data:image/svg\+xml;base64,([^"]*)"', safe_html.clean(html))[1]
    return base64.b64decode(encoded).decode()


@pytest.mark.parametrize(
    "active",
    [
        "<script>marker()</script>",
        '<g onload="marker()"/>',
        '<a href="javascript:marker()"><text>a</text></a>',
        '<image xlink:href="marker.png"/>',
        '<use href="marker.svg#a"/>',
        '<rect style="fill: url(marker.svg)"/>',
        '<rect fill="u\\72l(marker.svg)"/>',
        "<style>@import 'marker.css';</style>",
        "<style>@im<g/>port 'marker.css';</style>",
        '<foreignObject><p xmlns="http://www.w3.org/1999/xhtml">marker</p></foreignObject>',
        '<set attributeName="href" to="marker"/>',
        '<?xml-stylesheet href="marker.css"?>',
    ],
)
def test_svg_keeps_its_shapes_and_loses_scripts_and_links(active):
    svg = f"<svg {NAMESPACES}>{CIRCLE}{active}</svg>"
    image_tag = f'<img src="data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}">'
    for data in ({"image/svg+xml": svg}, {"text/html": f"<p>{svg}</p>"}, {"text/html": image_tag}):
        (bundle,) = convert(data)
        assert bundle.keys() == {"text/plain", "text/html"}
        cleaned = decode_svg(bundle["text/html"])
        assert '<circle r="4" clip-path="url(#a)" /><use href="#b" />' in cleaned
        assert "marker" not in cleaned


@pytest.mark.parametrize(
    ("data", "name"),
    [
        ({"application/vnd.plotly.v1+json": ""}, "application/vnd.plotly.v1+json"),
        ({"application/javascript": ""}, "application/javascript"),
        ({"image/svg+xml": "<svg"}, "image/svg+xml"),
        ({"image/png": "<not base 64>"}, "image/png"),
        ({"text/html": "<video src='a.mp4'></video>"}, "<video>"),
        ({"text/html": "<div></div><SCRIPT>draw()</SCRIPT>"}, "<script>"),
        ({"text/html": "<svg><g></svg>"}, "<svg>"),
    ],
)
def test_a_dropped_output_is_noted(data, name):
    _, notice = convert(data)
    assert "not shown" in notice["text/plain"] and name in notice["text/plain"]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ({"text/latex": "$x^2$"}, "<msup>"),
        ({"image/gif": "R0lG"}, 'src="data:image/gif;base64,R0lG"'),
        ({"application/json": '{"a": 1}'}, '{"a": 1}'),
    ],
)
def test_other_types_are_shown(data, expected):
    (bundle,) = convert(data)
    assert expected in "".join(bundle.values())


def test_imports_come_from_the_syntax_tree():
    code = '%time x = 1\nimport os, scipy.stats as s\n"""\nimport text\n"""\nfrom . import own\ndef f():\n  from a.b import (c,\n d as e)'
    assert find_imports(code) == {
        "import os": "os",
        "import scipy.stats": "scipy",
        "from a.b import c, d": "a",
    }
    assert find_imports("import os\ndef broken(:") == {"import os": "os"}
