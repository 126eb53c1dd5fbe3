"""Checks, pictures and the threshold explorer for the Fourcells course. Holds no answers."""

from typing import Any

from labkit import folder, short_errors
from labkit.checking import check, run_hidden
from labkit.figures import saved_figure
from labkit.own_numbers import show_own
from labkit.progress import show_progress

__all__ = ["check", "explore", "hand_in", "run_hidden", "saved_figure", "show_own", "show_progress"]

short_errors.install()


def explore(truth: Any, scores: Any, **options: Any) -> None:
    """Show the threshold explorer for true labels and a score for each.

    Options: threshold, miss_cost, alarm_cost, names (the negative class, then the positive), and
    curves=True for the ROC, precision-recall and cost curves, with a slider for the prevalence.
    """
    if not folder.is_unattended():
        from IPython.display import display

        from labkit.explorer import as_output

        display(as_output(truth, scores, **options), raw=True)


def hand_in(notebook: str, filename: str = "") -> None:
    """Run the open notebook, or this file, afresh as the grader will, and say what would fail."""
    if not folder.is_unattended():
        folder.require_file(f"checks/{notebook}.json")
        from labkit.handing_in import report

        print(report(notebook, filename))
