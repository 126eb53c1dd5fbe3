"""Driving the explorer in a browser."""

from labkit.explorer import as_output


def open_explorer(page, truth, scores, **options):
    page.set_content(as_output(truth, scores, **options)["text/html"])


def readout(explorer):
    return dict(
        explorer.locator("[data-show]").evaluate_all(
            "all => all.map(n => [n.dataset.show, n.textContent])"
        )
    )
