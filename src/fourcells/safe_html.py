"""Students' text and outputs as HTML that can neither run a script nor fetch anything."""

import functools
import re

import nh3
from markdown_it import MarkdownIt

from fourcells import formulas, safe_svg
from labkit.notebook.saved import PICTURE

STAND_IN = re.compile(r"data:image/png;base64,PICTURE(\d+)")
UNDESCRIBED = re.compile(r'<img(?![^>]* alt="[^"])')
LOST_PICTURE = re.compile(r"""<img(?: (?!src=)[\w-]+="[^"]*")*>""")


def _keep_attribute(tag: str, name: str, value: str) -> str | None:
    if name == "src" and value.startswith(safe_svg.DATA_URL_PREFIX):
        return safe_svg.clean_data_url(value)
    if name == "src":
        return value if PICTURE.fullmatch("".join(value.split())) else None
    if name == "href":
        return value if value.startswith(("https://", "http://")) else None
    return value


_CLEANER = nh3.Cleaner(
    attribute_filter=_keep_attribute,
    url_schemes={"http", "https", "data"},
    tags=nh3.ALLOWED_TAGS - {"area", "map"} | formulas.TAGS,
    attributes=nh3.ALLOWED_ATTRIBUTES | dict.fromkeys(formulas.TAGS, formulas.ATTRIBUTES),
)
# Only pictures and a few bare tags count as HTML in Markdown: "a<b and b>c" must keep its words.
_ALLOWED_TAG = re.compile(
    r"&lt;(/?(?:details|summary|b|i|su[bp])|br ?/?|img\s(?:(?!&lt;|&gt;).)*)&gt;", re.S
)
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MARKDOWN.inline.ruler.before("escape", "formula", formulas.formula_rule)


def clean(markup: str) -> str:
    cleaned = _CLEANER.clean(markup.encode(errors="replace").decode())
    return LOST_PICTURE.sub("[a picture that is not in the notebook]", cleaned)


def safe_markdown(text: str) -> str:
    """Pictures step aside while the text is parsed, which takes seconds for each megabyte."""
    pictures: list[str] = []

    def stand_in(picture: re.Match[str]) -> str:
        pictures.append(picture[0])
        return f"data:image/png;base64,PICTURE{len(pictures) - 1}"

    markup = _render(PICTURE.sub(stand_in, text))
    # Each is put back once, so that a typed stand-in cannot multiply one.
    waiting = {str(number): picture for number, picture in enumerate(pictures)}
    return STAND_IN.sub(lambda found: waiting.pop(found[1], ""), markup)


@functools.lru_cache(maxsize=1024)
def _render(text: str) -> str:
    markup = _MARKDOWN.render(text)
    markup = _ALLOWED_TAG.sub(lambda tag: f"<{tag[1].replace('&quot;', chr(34))}>", markup)
    # Of two attributes with one name, the cleaner keeps the first.
    return clean(UNDESCRIBED.sub('<img alt="A pasted picture"', markup))
