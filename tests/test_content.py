"""The data, the figures that the course promises, and the numbers in its prose."""

import re
import tomllib

import nbformat
import numpy as np
import pytest
import yaml
from sklearn.model_selection import train_test_split

from data.make_listings import make_listings
from fourcells.authoring.compile import compile_course
from fourcells.authoring.key import unexecuted
from fourcells.model.sources import Sources
from labkit import folder, housing
from tests.helpers import ROOT

COURSE = compile_course(Sources.find())
KEYED = {notebook.name: notebook for notebook in COURSE if notebook.questions}


def key(name):
    return nbformat.read(ROOT / "solutions" / f"{name}.ipynb", 4)


def printed(name):
    outputs = [output for cell in key(name).cells for output in cell.get("outputs", [])]
    return " ".join(" ".join(o.get("text") or o.data["text/plain"] for o in outputs).split())


@pytest.fixture
def market(monkeypatch):
    monkeypatch.setattr(folder, "path", ROOT)
    return housing.load()


def test_the_generator_writes_the_committed_file():
    made = make_listings().to_csv(index=False, lineterminator="\n")
    assert made.splitlines() == (ROOT / "data" / "listings.csv").read_text().splitlines()


def test_no_probability_is_near_enough_to_a_half_to_drift(market):
    assert (len(market.target_train), market.target_train.sum(), market.target_test.sum()) == (
        2400,
        502,
        126,
    )
    chances = market.model.predict_proba(market.data_test)[:, 1]
    assert abs(chances - 0.5).min() > 0.01
    assert chances.max() == pytest.approx(0.568, abs=0.0003)
    fit, validation, labels, truth = train_test_split(
        market.data_train,
        market.target_train,
        test_size=0.25,
        random_state=42,
        stratify=market.target_train,
    )
    for columns in (housing.NUMERIC, housing.NUMERIC[:-1]):
        model = housing.make_model(columns).fit(fit, labels)
        assert abs(model.predict_proba(validation)[:, 1] - 0.5).min() > 0.01
    model = housing.make_model().fit(fit, labels)
    for rows, fast in [(validation, truth), (market.data_test, market.target_test)]:
        assert fast[model.predict_proba(rows)[:, 1] >= 0.28].mean() > 0.35


FIGURES = {
    "lesson0_spam": ["0.96 0.97", "(30, 10, 20)", "30 of 50. 0.6", "30 of 40. 0.75", "[[940 20] [ 10 30]]"],
    "lesson1_accuracy": ["False 474 True 126", "[False, False, False, False, False]", "0.788 473 right of 600: 0.788 0.788", "('prior', array([0.791, 0.209])) predicted positive: 0 accuracy: 0.79", "predicted positive: 3"],
    "lesson2_matrix": ["[[472 2] [125 1]]", "[[474 0] [126 0]]", "[[472 125] [ 2 1]]", "[[ 1 125] [ 2 472]]", "['472', '2', '125', '1'] y axis: True label Axes in the figure: 2"],
    "lesson3_precision_recall": ["by hand: 0.333 by function: 0.333", "by hand: 0.008 by function: 0.008 0.008", "precision: 0.0 warnings: ['UndefinedMetricWarning']", "gives 0.0 zero_division=1.0 gives 1.0 zero_division=nan gives nan", "recall: 0.0 warnings: []"],
    "lesson4_f1": ["0.171 by reciprocals: 0.016 harmonic mean: 0.016 by function: 0.016", "positives: 0.80 five false negatives: 0.67", "False 0.791 0.996 0.881 474 True 0.333 0.008 0.016 126", "macro avg 0.562 0.502 0.448 600 weighted avg 0.695 0.788 0.700", "[[ 0 474] [ 0 126]] accuracy_score 0.210 precision_score 0.210 recall_score 1.000 f1_score 0.347"],
    "lesson5_choosing": ["never sold 0.000; always sold 1.000; model 0.008", "never sold undefined; always sold 0.210; model 0.333", "above 0.5: 3, highest: 0.568"],
    "lesson6_thresholds": ["[2, 6, 10, 20]", "alert: 0.28, slot: 0.36", "recall 0.429, 81 wasted", "precision 0.500, from 24 picks"],
    "lab1": ["Downtown 121 29 0.240 1 0.752 Eastgate 75 13 0.173 1 0.813 Hillcrest 59 10 0.169 0 0.831 Lakeview 66 15 0.227 0 0.773 Northend 86 20 0.233 0 0.767 Riverside 117 29 0.248 1 0.761 Southgate 76 10 0.132 0 0.868", "Downtown 0.760 Eastgate 0.827 Hillcrest 0.831 Lakeview 0.773 Northend 0.767 Riverside 0.752 Southgate 0.868", "accuracy: 0.752", "read: 91, 1, 29, 0"],
    "lab2": ["[[474 1] [125 0]] without price [[475 0] [125 0]]", "with price 1 0.0 0.0 0.0 without price 0 NaN 0.0 0.0", "False 0.792 1.000 0.884 475 True nan 0.000 0.000 125", "macro avg 0.792 0.500 0.442 600 weighted avg 0.792 0.792 0.700"],
    "lab3": ["0.9 2 0 2 1.000 0.500 0.7 3 1 1 0.750 0.750 0.5 4 2 0 0.667 1.000 0.3 4 4 0 0.500 1.000", "[2, 6, 10, 20], cheapest [0.9]", "[2, 2, 2, 4], cheapest [0.9, 0.7, 0.5]"],
    "team_shares": ["0.008 [[0.996 0.004] [0.992 0.008]]", "0.333 [[0.791 0.667] [0.209 0.333]]", "0.996, 0.004, 0.992, 0.008, 0.791, 0.667, 0.209, 0.333", "nan [[0.79 0. ] [0.21 0. ]]"],
    "capstone": ["1 357 0 212", "threshold 0.120", "cost 50, against 210 for nobody and 72", "read: 27, 45, 1, 41"],
    "lesson7_ranking": ["21 of 24 AUC: 0.875 AUC: 0.667", "AP: 0.357, share of positives: 0.21", "with price: AUC 0.659 without: AUC 0.563", "85 true positives, 6608 false"],
    "lesson8_uncertainty": ["from 0.31 to 0.69", "array([0.62, 0.72])", "from 0.72 to 0.83", "logistic 0.769, forest 0.773 the forest wins 20 of 40", "chosen: 0.63 on other loans: 0.50"],
    "lesson9_calibration": ["1823 games: forecast 0.80, won 0.75", "299 loans, of which 47%", "naive Bayes 0.70 0.32", "calibrated Bayes 0.73 0.18", "not calibrated: log loss 0.51 calibrated on its own rows: log loss 0.65", "0.5: 859 refuse everyone: 700 1/6: 567", "naive Bayes: 649 calibrated Bayes: 603"],
    "lesson10_rare": ["precision 0.48, prevalence 0.37", "1% are ill 0.016", "recall 0.008 weighted: recall 0.675", "mean probability 0.21", "mean probability 0.48", "then split: 0.97 split, then oversample: 0.54"],
    "lesson11_leakage": ["all features 0.942; without duration 0.801; and tested on the future 0.708", "four fifths 6%, last fifth 31%", "within a month: 0.56", "0.87 0.49"],
    "lesson12_multiclass": ["accuracy 0.95 0.92 macro F1 0.90 0.84", "pathological 0.89 0.82"],
    "lesson13_groups": ["Female 0.930; Male 0.813", "base rate 0.11 0.30 selection rate 0.08 0.25 recall 0.54 0.60", "precision 0.75 0.73"],
    "lab4": ["yours 0.800, scikit-learn's 0.800", "logistic: 45% of the buyers", "logistic: phone about 700, for a profit of about 16000 forest: phone about 650, for a profit of about 17000", "leads by 0.011"],
    "lab5": ["logistic at 0.167 567 weighted at 0.5 574", "precision at 30%: 0.44 precision at 5%: 0.09", "rule: 478 refuse nobody: 250 corrected: 234"],
    "lab6": ["macro F1: 0.998", "macro F1: 0.89"],
}  # fmt: skip


@pytest.mark.parametrize("name", FIGURES)
def test_the_key_shows_the_promised_figures(name):
    """nbval holds the key's outputs to a fresh run, and this holds them to the literals."""
    assert [figure for figure in FIGURES[name] if figure not in printed(name)] == []


@pytest.mark.parametrize("name", KEYED)
def test_each_share_in_the_prose_is_one_that_the_course_computes(name):
    computed = set(re.findall(r"\d\.\d{3}\b", " ".join(map(printed, KEYED))))
    prose = " ".join(cell.source for cell in key(name).cells if cell.cell_type == "markdown")
    assert set(re.findall(r"\d\.\d{3}\b", re.sub("`[^`]*`", "", prose))) <= computed


@pytest.mark.parametrize("name", [n for n in KEYED if KEYED[n].assignment == "lessons2"])
def test_each_number_that_reads_a_result_is_in_that_lesson(name):
    """A number with two decimals may be rounded from one with three."""
    code = " ".join(cell.source for cell in key(name).cells if cell.cell_type == "code")
    computed = {float(n) for n in re.findall(r"\d\.\d+", f"{printed(name)} {code}")}
    prose = " ".join(cell.source for cell in key(name).cells if cell.cell_type == "markdown")
    said = re.findall(r"\b\d\.\d\d\b", prose.partition("## Practice")[0])
    worked_out = {"lesson8_uncertainty": {"0.70"}, "lesson9_calibration": {"0.17"}}.get(name, set())
    assert {n for n in said if all(abs(float(n) - c) > 0.005 for c in computed)} <= worked_out


@pytest.mark.parametrize("name", KEYED)
def test_the_key_is_not_stale(name):
    def sources(notebook):
        return [(cell.id, cell.source) for cell in notebook.cells]

    assert sources(key(name)) == sources(unexecuted(KEYED[name])), "run `make generated`"


def test_the_key_has_the_current_checks_and_nothing_else():
    assert {path.stem for path in ROOT.glob("solutions/*.ipynb")} == set(KEYED)
    for name, notebook in KEYED.items():
        assert (ROOT / "solutions/checks" / f"{name}.py").read_text() == notebook.checks


@pytest.mark.parametrize("name", KEYED)
def test_every_picture_has_alt_text(name):
    for cell in key(name).cells:
        for data in (output.data for output in cell.get("outputs", []) if "data" in output):
            assert "image/png" not in data
            assert "<img" not in data.get("text/html", "") or re.search(
                'alt="[^"]{20}', data["text/html"]
            )


@pytest.mark.parametrize("name", KEYED)
def test_no_cell_of_the_key_prints_a_warning(name):
    outputs = [output for cell in key(name).cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []


@pytest.mark.filterwarnings("error::FutureWarning")
def test_the_cheat_sheet_runs(market):
    cells = key("reference").cells
    setup = next(cell for cell in cells if cell.cell_type == "code")
    lines = re.findall(r"^\| [^|]+ \| `([^`]+)` \|", cells[cells.index(setup) + 1].source, re.M)
    assert len(lines) == 19
    names = {}
    exec("\n".join([setup.source, *lines]), names)
    assert [names[cell] for cell in ("tn", "fp", "fn", "tp")] == [472, 2, 125, 1]
    assert np.array_equal(names["y_pred_at_threshold"], names["y_score"] >= 0.3)


def test_the_one_hour_class_needs_no_pandas():
    for name in ("lesson0_spam", "lesson6_thresholds", "lab3"):
        code = [c.source for c in KEYED[name].cells if c.is_code or "## Going further" in c.source]
        before = "\n".join(re.sub(r"(?s)### BEGIN HIDDEN.*", "", source) for source in code).split(
            "## Going further"
        )[0]
        assert not re.search(r"pandas|numpy|housing", before)
    assert (
        sum(KEYED[name].header.minutes for name in ("lesson0_spam", "lesson6_thresholds", "lab3"))
        == 60
    )


def test_the_students_environment_agrees_with_the_project():
    *conda, from_pip = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    listed = {need.replace("-base", "") for need in conda + from_pip["pip"]}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert listed - set(project["dependencies"]) == {
        "pip",
        "python=3.14",
    }
