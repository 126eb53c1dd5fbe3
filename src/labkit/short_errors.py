"""An error whose cause is in another cell gets a line of advice, and does not stop Run All."""

from typing import Any

from IPython import get_ipython

from labkit import causes, faults, folder, history
from labkit.notebook.statements import statements
from labkit.verdict import ShortError

UNANSWERED = "This cell needs an answer above it that is not written yet."


def install() -> None:
    if not (shell := get_ipython()):
        return
    if folder.is_unattended():
        shell.set_custom_exc((NotImplementedError,), _show_error)
    else:
        shell.set_custom_exc(
            (NotImplementedError, NameError, TypeError, AttributeError), _show_error
        )
        shell.events.register("pre_run_cell", history.record_cell_start)
        shell.events.register("post_run_cell", _finish_cell)


def _explain_error(error: BaseException | None) -> str:
    """Return the cause of `error` if it is outside the running cell, and otherwise ""."""
    if isinstance(error, NotImplementedError) and not error.args:
        return UNANSWERED
    if not isinstance(error, NameError | TypeError | AttributeError):
        return ""
    running = statements(history.list_executed_cells()[-1])
    used_names = sorted(name for statement in running for name in statement.uses)
    return causes.explain_fault(faults.from_error(error), used_names)


def _show_error(
    shell: Any, kind: type, error: Exception, trace: Any, tb_offset: Any = None
) -> None:
    shown = ShortError(cause) if (cause := _explain_error(error)) else error
    shell.showtraceback((type(shown), shown, trace), tb_offset=tb_offset)
    # A local variable cannot be text, or come from another cell.
    if type(shown) is NameError and shown.name:
        print(causes.advise_on_unknown_name(faults.from_error(shown)))


def _finish_cell(result: Any) -> None:
    if not (result and result.info):
        return
    error = result.error_before_exec or result.error_in_exec
    cause = _explain_error(error)
    if cause == UNANSWERED:
        # A check repeats this, and there "this cell" would be the check's own.
        cause = "An answer above is not written yet. Write that answer first."
    history.record_cell_end(result.info.raw_cell, error, cause)
    # Run All jumps to the end. If it stopped here, the reason would be far out of sight.
    if cause or isinstance(error, ShortError):
        result.error_in_exec = None
