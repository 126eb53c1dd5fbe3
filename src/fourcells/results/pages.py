"""Templates for pages. They escape all that is not marked safe."""

import functools
import itertools
import re
import textwrap
from pathlib import Path

import jinja2
from markupsafe import Markup, escape

from fourcells import files, safe_html, safe_svg
from labkit.own_numbers import fill

COLOUR_CODES = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


@functools.cache
def template(name: str, package: str = "fourcells.results") -> jinja2.Template:
    """Another package's templates can use those of this one."""
    loaders = [jinja2.PackageLoader(package), jinja2.PackageLoader("fourcells.results")]
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader(loaders), autoescape=True, trim_blocks=True, auto_reload=False
    )
    environment.filters["markdown"] = lambda text: Markup(safe_html.safe_markdown(text))
    environment.filters["cleaned"] = lambda html: Markup(safe_html.clean(html))
    environment.filters["unfilled"] = lambda text: fill(text, {})
    environment.filters["message"] = _message
    environment.filters["plain"] = _plain
    environment.filters["points"] = points
    return environment.get_template(name)


def points(value: float) -> str:
    return f"{round(value, 4):g}"


def _message(text: str) -> Markup:
    """A check's message is plain text, but for its indented code and its names in backticks."""
    parts = []
    for is_code, lines in itertools.groupby(text.split("\n"), lambda line: line.startswith("    ")):
        block = str(escape("\n".join(lines)))
        if is_code:
            parts.append(f'<pre class="code">{textwrap.dedent(block)}</pre>')
        else:
            parts.append(
                '<p class="text">' + re.sub("`([^`]+)`", r"<code>\1</code>", block) + "</p>"
            )
    return Markup("".join(parts))


def _plain(text: str | list[str]) -> str:
    return COLOUR_CODES.sub("", text if isinstance(text, str) else "".join(text))


@functools.cache
def design_fingerprint() -> str:
    sanitizers = [Path(safe_html.__file__), Path(safe_svg.__file__)]
    return files.digest([*files.below(Path(__file__).parent), *sanitizers])
