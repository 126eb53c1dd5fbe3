"""Turn what a student's process says it displayed into safe, limited notebook outputs."""

import re
from dataclasses import dataclass, field, replace

from fourcells import safe_html, safe_svg
from fourcells.model.limits import Limits
from fourcells.sandbox.protocol import IMAGE_TYPES, SHOWN_TYPES, Output
from labkit.faults import Fault
from labkit.notebook.cells import Json

BASE64 = re.compile(r"[A-Za-z0-9+/=\n]+")
MAX_OUTPUTS = 200
MAX_STDERR_CHARACTERS = 1000
SVG_START, SVG_END = re.compile(r"<svg[\s>]", re.I), "</svg>"
# HTML elements whose content the cleaner removes.
DROPPED_ELEMENT = re.compile(r"<(audio|canvas|embed|iframe|object|script|svg|video)[\s>/]", re.I)


def text(message: str, stream: str = "stdout") -> Json:
    return {"output_type": "stream", "name": stream, "text": message}


def error(name: str, message: str, shown: str = "") -> Json:
    return {
        "output_type": "error",
        "ename": name,
        "evalue": message,
        "traceback": [shown or message],
    }


def score(points: float) -> Json:
    """nbgrader reads a test cell's last value as its partial credit."""
    data = {"text/plain": repr(float(points))}
    return {"output_type": "execute_result", "execution_count": None, "metadata": {}, "data": data}


def as_display(output: Json) -> Json:
    """A stream's text in an output type that has no effect on nbgrader's score for the cell."""
    return _display({"text/plain": output["text"]}) if "text" in output else output


def picture(png: str) -> Json:
    return _display(
        {"text/plain": "The figure that the test had your function save", "image/png": png}
    )


@dataclass
class Shown:
    outputs: list[Json] = field(default_factory=list)
    is_cut: bool = False
    fault: Fault | None = None
    # Whether a hidden statement had started when `fault` was raised.
    is_fault_hidden: bool = False
    # The text of the cell's last value, or of the first if it shows several.
    result: str | None = None
    # The first text on stderr that is no warning, and that came before `result`.
    stderr: Output | None = None


class OutputBudget:
    """The room left for one notebook's outputs."""

    def __init__(self, limits: Limits) -> None:
        self.cell_characters = limits.cell_characters
        self.room = limits.output_mb * 2**20

    def accept(self, claimed: list[Output]) -> Shown:
        shown, characters = Shown(), self.cell_characters
        for claim in claimed:
            # However much came before it, a result or a failure must count.
            is_first_fault = claim.fault is not None and shown.fault is None
            _record_outcome(shown, claim)
            if claim.is_hidden:
                continue
            if claim.fault and is_first_fault:
                shown.outputs.append(_error(claim.fault))
            elif len(shown.outputs) >= MAX_OUTPUTS:
                shown.is_cut = True
            elif claim.text:
                kept = claim.text[: max(0, min(characters, self.room))]
                characters, self.room = characters - len(kept), self.room - len(kept)
                shown.is_cut |= kept != claim.text
                shown.outputs.append(text(kept, "stderr" if claim.stream == "stderr" else "stdout"))
            elif claim.data:
                size = sum(map(len, claim.data.values()))
                shown.is_cut |= size > self.room
                if size <= self.room:
                    self.room -= size
                    shown.outputs += _convert_display(claim.data)
        if shown.is_cut:
            shown.outputs.append(text("\n[The rest of this output was cut.]"))
        return shown


def _record_outcome(shown: Shown, claim: Output) -> None:
    if claim.fault and shown.fault is None:
        shown.fault, shown.is_fault_hidden = claim.fault, claim.is_hidden
    elif shown.result is None and claim.is_last_value:
        shown.result = claim.data.get("text/plain", "")
    elif claim.stream == "stderr" and not claim.is_warning and shown.result is None:
        shown.stderr = shown.stderr or replace(claim, text=claim.text[:MAX_STDERR_CHARACTERS])


def _error(fault: Fault) -> Json:
    name, message, line = (part[:500] for part in (fault.name, fault.message, fault.line))
    shown = message if name == "ShortError" else f"{line}\n{name}: {message}".strip()
    return error(name, message, shown)


def _display(data: Json) -> Json:
    return {"output_type": "display_data", "metadata": {}, "data": data}


def _convert_display(data: dict[str, str]) -> list[Json]:
    """The safe form of a MIME bundle, and then a notice of each part that it lacks."""
    safe = {"text/plain": data.get("text/plain", "")}
    images = {kind: data[kind] for kind in IMAGE_TYPES if BASE64.fullmatch(data.get(kind, ""))}
    dropped = [kind[:100] for kind in data if kind not in SHOWN_TYPES]
    dropped += [kind for kind in IMAGE_TYPES if kind in data and kind not in images]
    # Notebook viewers do not show the other types, or may run the scripts in an SVG.
    safe |= {kind: images.pop(kind) for kind in ("image/png", "image/jpeg") if kind in images}
    has_image = len(safe) > 1
    if "text/html" in data:
        markup = _replace_inline_svg(data["text/html"])
        tags = sorted({tag.lower() for tag in DROPPED_ELEMENT.findall(markup)})
        dropped += [f"an HTML <{tag}> element" for tag in tags]
        safe["text/html"] = safe_html.clean(markup)
    elif "text/markdown" in data or "text/latex" in data:
        markdown = data.get("text/markdown") or data.get("text/latex", "")
        safe["text/html"] = safe_html.safe_markdown(markdown)
    elif "application/json" in data:
        safe["text/plain"] = data["application/json"]
    if not has_image and "<img" not in safe.get("text/html", ""):
        urls = [
            f"data:{kind};base64,{''.join(content.split())}" for kind, content in images.items()
        ]
        if "image/svg+xml" in data:
            svg_url = safe_svg.make_data_url(data["image/svg+xml"])
            urls += [svg_url] if svg_url else []
            dropped += [] if svg_url else ["image/svg+xml"]
        if urls:
            safe["text/html"] = _make_image_tag(urls[0])
    if not dropped:
        return [_display(safe)]
    notice = f"[Part of this output is not shown: {', '.join(dropped[:10])}.]"
    return [_display(safe), _display({"text/plain": notice})]


def _replace_inline_svg(markup: str) -> str:
    """Turn each well-formed `<svg>` element of `markup` into an image."""
    *pieces, tail = markup.split(SVG_END)
    for index, piece in enumerate(pieces):
        start = SVG_START.search(piece)
        url = start and safe_svg.make_data_url(piece[start.start() :] + SVG_END)
        pieces[index] = piece[: start.start()] + _make_image_tag(url) if start and url else piece
    return "".join([*pieces, tail])


def _make_image_tag(url: str) -> str:
    return f'<img alt="A figure that the code drew" src="{url}">'
