"""Each one-file handout on Colab's versions, with nothing of ours installed. Not Colab itself."""

import json
import os
import re

import pytest

from tests.helpers import one_file, run
from tests.test_content import COURSE, key

pytestmark = pytest.mark.colab


@pytest.fixture
def kernel(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("jupyter")
    command = [os.environ["COLAB_PYTHON"], "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    (folder / "kernels/colab").mkdir(parents=True)
    spec = {"argv": command, "display_name": "Colab", "language": "python"}
    (folder / "kernels/colab/kernel.json").write_text(json.dumps(spec))
    monkeypatch.setenv("JUPYTER_PATH", str(folder))
    return "colab"


@pytest.mark.parametrize("compiled", COURSE, ids=lambda compiled: compiled.name)
def test_it_runs_alone_and_prints_the_same_numbers(built, kernel, tmp_path, compiled):
    if not compiled.questions:
        notebook = json.loads((built.root / "handouts" / f"{compiled.name}.ipynb").read_bytes())
        said = "".join(run(notebook, tmp_path, kernel_name=kernel).values())
        assert "Error" not in said and ("Lesson 0" in said or "Answer with" in said)
        return
    notebook = one_file(built, compiled.name, compiled.assignment)
    (tmp_path / "mine.ipynb").write_text(json.dumps(notebook))
    shown = run(notebook, tmp_path, kernel_name=kernel)
    assert compiled.is_lesson or "Every question is answered" in shown["hand-in"]
    if compiled.exam:
        return  # The key has other numbers.

    def numbers(text):
        return sorted(re.findall(r"✓|Error|\d+(?:\.\d+)?", re.sub(r"(int|float)64", "", text)))

    for cell in (cell for cell in key(compiled.name).cells if cell.cell_type == "code"):
        wanted = "".join(output.get("text") or output.data["text/plain"] for output in cell.outputs)
        if "calibrated on its own rows" in wanted:
            # scikit-learn 1.10 fits the sigmoid differently, and the lesson says "more than 0.6".
            assert numbers(shown[cell.id])[0] == "0.51" and float(numbers(shown[cell.id])[1]) > 0.6
            continue
        assert numbers(shown[cell.id]) == numbers(wanted), shown[cell.id]
