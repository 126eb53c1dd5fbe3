"""LaTeX in Markdown as MathML, which a browser sets with no script and no network."""

import html
import re
from xml.etree import ElementTree

from markdown_it.rules_inline import StateInline

LONGEST = 2000
# Single dollars need like spacing at both ends and no digit after, so "$5 and $10" stays money.
FORMULA = re.compile(
    r"\$\$(?P<block>.+?)\$\$"
    r"|(?P<environment>\\begin\{([\w*]+)\}.+?\\end\{\3\})"
    r"|\$(?P<inline>(?!\s)[^$]+(?<!\s)| [^$\d][^$]* )\$(?!\d)",
    re.S,
)
# A macro can expand without end.
MACRO = re.compile(r"\\((re)?new(command|environment)|def|let|Declare)")
TAGS = {"math", "mfrac", "mi", "mn", "mo", "mover", "mpadded", "mphantom", "mroot", "mrow"}
TAGS |= {"mspace", "msqrt", "mstyle", "msub", "msubsup", "msup", "mtable", "mtd", "mtext", "mtr"}
TAGS |= {"munder", "munderover"}
ATTRIBUTES = {"accent", "display", "displaystyle", "linethickness", "mathvariant", "stretchy"}


def formula_rule(state: StateInline, silent: bool) -> bool:
    """An inline rule for markdown-it. Its own plug-in takes minutes over many an unclosed $$."""
    found = FORMULA.match(state.src, state.pos, min(state.posMax, state.pos + LONGEST))
    if found:
        state.pos = found.end()
        if not silent:
            state.push("html_inline", "", 0).content = _as_mathml(found)
    return bool(found)


def typeset(markdown: str) -> str:
    """For the course's own text, where another program renders the rest. Code is left alone."""
    pieces = re.split(r"(?s)(```.*?```|`[^`]*`)", markdown)
    pieces[::2] = [FORMULA.sub(_as_mathml, piece) for piece in pieces[::2]]
    return "".join(pieces)


def _as_mathml(found: re.Match[str]) -> str:
    """What does not convert is shown as it was typed."""
    # Most classes type no formula, and need not wait for its table of symbols.
    from latex2mathml.converter import convert_to_element

    as_typed = f"<code>{html.escape(found[0])}</code>"
    if MACRO.search(found[0]):
        return as_typed
    latex = found["inline"] or found["block"] or found["environment"]
    try:
        formula = convert_to_element(latex, display="inline" if found["inline"] else "block")
        for element in formula.iter():
            element.text = html.unescape(element.text or "")
        return ElementTree.tostring(formula, encoding="unicode", short_empty_elements=False)
    except Exception:  # Its errors have no common base.
        return as_typed
