"""JupyterLab and the explorer, in real Chromium."""

import re
import shutil
import zipfile

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn import metrics

from fourcells.model.loading import load_assignment
from fourcells.proof.known import reference
from tests.helpers import JUPYTERLAB, jupyter
from tests.pages import open_explorer, readout


@pytest.mark.parametrize("rows", [10, 600, 100_000])
def test_the_explorer_agrees_with_scikit_learn(page, rows):
    chance = np.random.default_rng(rows)
    truth = np.arange(rows) % 3 == 0
    scores = np.clip(chance.normal(0.4 + 0.2 * truth, 0.2), 0, 0.9).round(2)
    open_explorer(page, truth, scores, miss_cost=5)
    page.get_by_label("Cost of a false positive").fill("2.5")
    for threshold in [0, *scores[:5], 0.57, 0.9, 0.91]:
        page.get_by_role("slider").fill(f"{threshold:g}")
        calls, shown = scores >= threshold, readout(page)
        tn, fp, fn, tp = metrics.confusion_matrix(truth, calls).ravel()
        assert [float(shown[key]) for key in ("tn", "fp", "fn", "tp", "cost")] == [
            tn,
            fp,
            fn,
            tp,
            5 * fn + 2.5 * fp,
        ]
        ratios = metrics.precision_recall_fscore_support(
            truth, calls, average="binary", zero_division=np.nan
        )
        got = [
            float(shown[key].replace("undefined", "nan")) for key in ("precision", "recall", "f1")
        ]
        assert got == pytest.approx(ratios[:3], abs=0.000501, nan_ok=True)
    assert shown["precision"] == "undefined"


@pytest.mark.parametrize("rows", [30, 100_000])
def test_the_curves_agree_with_scikit_learn_at_any_prevalence(page, rows):
    chance = np.random.default_rng(rows)
    y_true = np.arange(rows) % 3 == 0
    scores = np.clip(chance.normal(0.4 + 0.2 * y_true, 0.2), 0, 1).round(1 if rows < 99 else 5)
    open_explorer(page, y_true, scores, miss_cost=5, threshold=0.6, curves=True)
    roc = page.locator(".roc .curve").get_attribute("d")

    def point(name):
        x, y = re.findall(r"[\d.]+", page.locator(f".{name} circle").get_attribute("transform"))
        assert page.locator(f".{name} .curve").evaluate(
            "(path, [x, y]) => path.isPointInStroke(new DOMPoint(x, y))", [float(x), float(y)]
        )
        return float(x) / 100, 1 - float(y) / 100

    for stop, prevalence in [(9, y_true.mean()), (3, 0.01), (15, 0.9)]:
        page.get_by_label("Prevalence").fill(str(stop))
        weights = np.where(
            y_true, prevalence / y_true.mean(), (1 - prevalence) / (1 - y_true.mean())
        )
        cells = metrics.confusion_matrix(y_true, scores >= 0.6, sample_weight=weights).ravel()
        (tn, fp, fn, tp), shown = cells, readout(page)
        assert [float(shown[key]) for key in ("tn", "fp", "fn", "tp")] == pytest.approx(cells, abs=0.06)  # fmt: skip
        areas = [f(y_true, scores, sample_weight=weights) for f in (metrics.roc_auc_score, metrics.average_precision_score)]  # fmt: skip
        assert [float(shown["auc"]), float(shown["ap"])] == pytest.approx(areas, abs=0.000501)
        assert point("roc") == pytest.approx((fp / (fp + tn), tp / (tp + fn)), abs=0.001)
        assert point("pr") == pytest.approx((tp / (tp + fn), tp / (tp + fp)), abs=0.001)
        dearest = float(page.locator(".cost .top").text_content())
        assert point("cost")[1] == pytest.approx((5 * fn + fp) / dearest, abs=0.001)
        assert page.locator(".roc .curve").get_attribute("d") == roc
    page.get_by_label("Cost of a false negative").fill("-5")
    assert readout(page)["cost"] == "needs costs of 0 or more"


def test_a_student_works_a_question_in_jupyterlab(built, page, tmp_path):
    zipfile.ZipFile(built.root / "handouts" / "lab3.zip").extractall(tmp_path / "mon été")
    right = reference(load_assignment(built, "lab3").templates["lab3"])["outcomes-answer"]
    with jupyter(JUPYTERLAB, tmp_path / "mon été" / "lab3", tmp_path) as (address, token):
        page.set_viewport_size({"width": 1200, "height": 6000})
        page.goto(f"{address}/lab/tree/lab3.ipynb?token={token}")
        expect(page.get_by_text("| Idle")).to_be_visible()
        code = page.locator(".jp-CodeCell")

        def run(cell, source=None):
            cell.locator(".cm-content").click()
            if source:
                page.keyboard.press("Control+A")
                page.keyboard.insert_text(source)
            page.keyboard.press("Control+Enter")
            return cell.locator(".jp-OutputArea")

        run(code.nth(0))
        run(code.nth(1), right.replace(">=", ">"))
        expect(run(code.nth(2))).to_contain_text("A score exactly on the threshold was left out")
        first, second = (
            page.locator("p", has_text="Keep three counters"),
            page.locator("p", has_text="Ask two questions"),
        )
        expect(first).to_be_hidden()
        page.locator("summary").first.click()
        expect(first).to_be_visible()
        expect(second).to_be_hidden()
        run(code.nth(1), right)
        expect(run(code.nth(2))).to_contain_text("✓ Question 1")

        explorer = run(code.filter(has_text="labkit.explore"))
        explorer.get_by_role("slider").focus()
        assert (readout(explorer)["tp"], readout(explorer)["precision"]) == ("4", "0.667")
        page.keyboard.press("ArrowRight")
        assert (readout(explorer)["threshold"], readout(explorer)["tp"]) == ("0.51", "3")
        expect(page.locator(".jp-mod-dirty")).to_have_count(1)
        page.keyboard.press("Control+S")
        expect(page.locator(".jp-mod-dirty")).to_have_count(0)

        page.get_by_text("Validate", exact=True).click()
        expect(page.locator(".jp-Dialog")).to_contain_text("Question 2 has no answer yet")


def test_the_hand_in_cell_follows_a_rename_and_an_unsaved_edit(built, page, tmp_path):
    for name in ("lab3.ipynb", "lab3-Copy1.ipynb"):
        shutil.copy(built.root / "handouts" / "lab3.ipynb", tmp_path / name)
    right = reference(load_assignment(built, "lab3").templates["lab3"])["minutes-answer"]
    with jupyter(JUPYTERLAB, tmp_path, tmp_path) as (address, token):
        page.goto(f"{address}/lab/tree/lab3-Copy1.ipynb?token={token}")
        expect(page.get_by_text("| Idle")).to_be_visible()
        expect(page.locator(".jp-InputPlaceholder").first).to_contain_text("Set-up: run this cell")

        def menu(title, item):
            page.get_by_role("menuitem", name=title, exact=True).click()
            page.locator(".lm-Menu").get_by_text(item, exact=True).click()

        menu("Run", "Run All Cells")
        last = page.locator(".jp-CodeCell", has_text="labkit.hand_in")
        expect(last).to_contain_text("5 to fix")
        expect(last.locator(".jp-OutputArea")).to_be_in_viewport()

        page.set_viewport_size({"width": 1200, "height": 6000})
        menu("File", "Rename Notebook…")
        page.locator(".jp-Dialog input").fill("mine.ipynb")
        page.keyboard.press("Enter")
        answer = page.locator(".jp-CodeCell", has_text="def minutes_lost")
        for source, said in [(right, "✓ Question 3"), (right.replace("+", "-"), "✗ Question 3")]:
            answer.locator(".cm-content").click()
            page.keyboard.press("Control+A")
            page.keyboard.insert_text(source)
            last.locator(".cm-content").click()
            page.keyboard.press("Control+Enter")
            expect(last).to_contain_text(said)
            expect(last).to_contain_text("Hand in this one file: mine.ipynb")
            assert "cannot see edits" not in last.inner_text()

        page.keyboard.press("Control+S")
        expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
        menu("Kernel", "Shut Down Kernel")
        page.reload()
        page.get_by_role("slider", name="Threshold").fill("0.9")
        assert readout(page)["recall"] == "0.500"


def test_where_no_script_runs_the_explorer_is_a_picture(browser):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        open_explorer(page, [0, 1], [0.2, 0.8])
        expect(page.get_by_role("img")).to_be_visible()
        expect(page.get_by_text("For the slider, run the cell again")).to_be_visible()
