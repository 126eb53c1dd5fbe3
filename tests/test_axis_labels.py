"""An axis label passes, fails or goes to review by the quantity that it names."""

import pytest
from matplotlib.figure import Figure

from labkit import figures, quantities
from labkit.axis_labels import check_axis_labels, require_axis_labels
from labkit.figure_reading import bare_panel
from labkit.verdict import CheckFailed

ROC = quantities.FALSE_POSITIVE_RATE, quantities.TRUE_POSITIVE_RATE, quantities.ROC_ALTERNATIVES
RELIABILITY = quantities.MEAN_PROBABILITY, quantities.OBSERVED_SHARE, quantities.RELIABILITY_ALTERNATIVES  # fmt: skip
MATRIX = quantities.PREDICTED_CLASS, quantities.TRUE_CLASS, quantities.MATRIX_ALTERNATIVES

# For each axis: the labels that pass, those that fail, and those that go to review.
LABELS = {
    "ROC x": (ROC, "xlabel",
        ["False Positive Rate (Positive label: True)", "FPR", "false_positive_rate", "False-positive rate", "1 - specificity (%)", "1 \u2212 Specificity", "100% - TNR", r"$1-\mathrm{specificity}$", "Fall-out", "FP / (FP + TN)", "FPR = FP / (FP + TN)", "False positive rate (share of non-buyers phoned)", "share of negatives flagged", "FPR at each threshold", "False positive rate (1 - true negative rate)"],
        ["recall", "Precision", "Specificity", "True positive rate", "False negative rate", "1 - sensitivity", "Threshold", "1 - FPR", "Score"],
        ["x", "rate", "FPR (recall)", "\u5047\u9633\u6027\u7387", "?"]),
    "ROC y": (ROC, "ylabel",
        ["True Positive Rate (Positive label: 1)", "tpr", "Sensitivity (recall)", "Hit rate", "share of buyers reached", "TP / (TP + FN)", "Share of buyers who are phoned"],
        ["precision", "TP / (TP + FP)", "Accuracy", "AUC", "True negative rate", "1 - recall"],
        ["y", "ROC", "share of non-buyers reached", "share of buyers among those flagged"]),
    "reliability x": (RELIABILITY, "xlabel",
        ["Mean predicted probability (Positive class: True)", "probability", "Predicted share of bad loans", "mean probability of a bad loan", "Forecast", "prob_pred", "y_prob", "Confidence", "Average predicted default probability", "Predicted default rate", "Predicted risk"],
        ["Observed", "share of bad loans", "False positive rate", "Threshold", "Number of loans"],
        ["x", "bin", "share", "Share of bad loans that the model expects"]),
    "reliability y": (RELIABILITY, "ylabel",
        ["Fraction of positives (Positive class: 1)", "share that were bad", "Observed probability", "Actual default rate", "True probability in each bin", "prob_true", "Share of loans that were bad", "% bad loans", "Bad rate", "Frequency"],
        ["Predicted", "mean probability", "Recall", "True positive rate", "Count", "Share of good loans", "Observed share of good loans"],
        ["y", "probability", "Accuracy", "Share of bad loans in each predicted bin"]),
    "matrix x": (MATRIX, "xlabel",
        ["", "col_0", "Predicted label", "y_pred", "Model's call", "Model", "Predicted (True = fast sale)", "Predicted: sold in 30 days", "Prediction (columns give precision)"],
        ["True label", "Actual", "True", "Precision", "Ground truth"],
        ["x", "Downtown", "sold_in_30_days"]),
    "matrix y": (MATRIX, "ylabel",
        ["", "row_0", "True label", "True", "Actually sold fast?", "sold_in_30_days", "What happened", "y_true", "Diagnosis", "Reality"],
        ["Predicted", "calls", "Recall"],
        ["y", "Actual vs predicted"]),
}  # fmt: skip


def get_result(check, *arguments):
    try:
        check(*arguments)
    except CheckFailed as failure:
        return "review" if failure.doubt else "fail"
    return "pass"


@pytest.mark.parametrize("name", LABELS)
def test_a_label_is_judged_by_the_quantity_that_it_names(name):
    axes, key, *label_lists = LABELS[name]
    results = zip(["pass", "fail", "review"], label_lists, strict=True)
    expected = {label: result for result, labels in results for label in labels}
    actual = {
        label: get_result(check_axis_labels, bare_panel([]) | {key: label}, *axes)
        for label in expected
    }
    assert actual == expected


def test_a_wrong_label_is_final_even_if_the_other_is_unknown():
    panel = bare_panel([]) | {"xlabel": "x", "ylabel": "precision"}
    with pytest.raises(CheckFailed, match="y axis names the precision") as failed:
        check_axis_labels(panel, *ROC)
    assert not failed.value.doubt


@pytest.mark.parametrize(
    ("share_x", "add_x_label", "expected"),
    [
        (False, lambda figure: figure.axes[0].set_xlabel("FPR"), "pass"),
        (False, lambda figure: figure.supxlabel("FPR"), "pass"),
        (True, lambda figure: figure.axes[1].set_xlabel("FPR"), "pass"),
        (False, lambda figure: figure.axes[1].set_xlabel("FPR"), "review"),
        (False, lambda figure: figure.text(0.5, 0.01, "FPR"), "review"),
        (False, lambda figure: figure.suptitle("ROC"), "fail"),
        (False, lambda figure: figure.axes[0].set_xlabel("FPR", visible=False), "fail"),
    ],
)
def test_a_required_label_is_found_where_a_reader_sees_it(share_x, add_x_label, expected, tmp_path):
    figures.watch_saving()
    figure = Figure()
    figure.subplots(2, sharex=share_x)[0].set_ylabel("TPR")
    add_x_label(figure)
    figure.savefig(tmp_path / "figure.png")
    picture = figures.describe(tmp_path / "figure.png")
    assert get_result(require_axis_labels, picture, picture["panels"][0], *ROC) == expected
