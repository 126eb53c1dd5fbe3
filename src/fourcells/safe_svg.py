"""Students' SVG as an image that can neither run a script nor fetch anything.

A browser already forbids both in an `<img>`. The markup is cleaned too, since a reader can open
the image in a tab of its own.
"""

import base64
import re
from xml.etree import ElementTree

from labkit.notebook.saved import PICTURE

DATA_URL_PREFIX = "data:image/svg+xml;base64,"
SVG_NAMESPACE = "http://www.w3.org/2000/svg"
XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
ALLOWED_TAGS = """
    a circle clipPath defs desc ellipse g image line linearGradient marker mask path pattern polygon
    polyline radialGradient rect stop style svg symbol text textPath title tspan use
"""
# CSS that can name another document, or that could hide such a name behind an escape.
EXTERNAL_CSS = re.compile(r"""url\((?!\s*["']?#)|@import|image-set|image\(|src\(|\\""", re.I)


def make_data_url(markup: str | bytes) -> str | None:
    """The cleaned `markup` as a data URL, or None if it is not a well-formed SVG document."""
    try:
        root = ElementTree.fromstring(markup)
        if _get_local_name(root) != "svg":
            return None
        _clean_element(root)
        root.set("xmlns", SVG_NAMESPACE)
        cleaned = ElementTree.tostring(root)
    except ElementTree.ParseError, LookupError, RecursionError, ValueError:
        return None
    return DATA_URL_PREFIX + base64.b64encode(cleaned).decode()


def clean_data_url(url: str) -> str | None:
    """Clean the SVG in a `url` that starts with DATA_URL_PREFIX."""
    try:
        return make_data_url(base64.b64decode(url.removeprefix(DATA_URL_PREFIX)))
    except ValueError:
        return None


def _get_local_name(element: ElementTree.Element) -> str:
    return element.tag.removeprefix(f"{{{SVG_NAMESPACE}}}")


def _clean_element(element: ElementTree.Element) -> None:
    element.tag = _get_local_name(element)
    target = "".join((element.get("href") or element.get(XLINK_HREF) or "").split())
    element.attrib = {
        name: value
        for name, value in element.attrib.items()
        if not name.lower().startswith(("on", "{", "href")) and not EXTERNAL_CSS.search(value)
    }
    if target.startswith("#") or (element.tag == "image" and PICTURE.fullmatch(target)):
        element.set("href", target)
    if element.tag == "style":
        css = element.text or ""
        element.clear()
        element.text = "" if EXTERNAL_CSS.search(css) else css
    element[:] = [child for child in element if _get_local_name(child) in ALLOWED_TAGS.split()]
    for child in element:
        _clean_element(child)
