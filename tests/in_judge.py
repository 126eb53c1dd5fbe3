"""What tests run inside a pool's judge. It imports this module, so it is kept light."""


def run_cell(kernel, code):
    """What the cell printed, or the name of its error."""
    kernel.start()
    shown = kernel.request(kernel.limits.cell_seconds, code).outputs
    return "".join(o.fault.name if o.fault else o.text or o.data["text/plain"] for o in shown)
