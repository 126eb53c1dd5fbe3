"""ipykernel's shell, run without its sockets, so that each cell's outputs are returned."""

import ast
import builtins
import contextlib
import getpass
import linecache
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from types import SimpleNamespace
from typing import Any, NoReturn

import pandas
from ipykernel import zmqshell
from ipykernel.displayhook import ZMQShellDisplayHook
from IPython.core.error import StdinNotImplementedError
from traitlets import Type
from traitlets.config import Config

from fourcells.sandbox.event_loop import EventLoop
from fourcells.sandbox.output_collector import OutputCollector
from fourcells.sandbox.protocol import GradedCell, Output
from fourcells.sandbox.semaphores import use_unnamed_semaphores
from labkit import faults
from labkit.notebook.cells import Json
from labkit.notebook.statements import UNPARSABLE
from labkit.verdict import NO_INPUT

INSTALLERS = ("pip", "conda", "mamba", "micromamba", "uv")
INSTALL = re.compile(rf"\b({'|'.join(INSTALLERS)}|pip3|apt|apt-get)\b.*\binstall\b")
NOTEBOOK_MAX_COLUMNS = 20
ASYNC_KEYWORD = re.compile(r"\b(await|async)\b")


class ResultHook(ZMQShellDisplayHook):
    """Keeps the value of a hidden statement out of `Out` and `_`."""

    shell: Any

    def quiet(self) -> bool:
        if self.shell.hidden_cell_code:  # The history holds only the released code.
            return bool(self.semicolon_at_end_of_expression(self.shell.hidden_cell_code))
        return super().quiet()

    def update_user_ns(self, result: Any) -> None:
        if not self.shell.collector.is_hidden:
            super().update_user_ns(result)

    def log_output(self, format_dict: Json) -> None:
        if not self.shell.collector.is_hidden:
            super().log_output(format_dict)


# Notebooks and libraries detect Jupyter by this class name, and by "zmq" in its repr.
class ZMQInteractiveShell(zmqshell.ZMQInteractiveShell):
    displayhook_class = Type(ResultHook)

    collector: OutputCollector
    # While a cell with hidden regions runs, its code after IPython's transformations.
    hidden_cell_code = ""
    _event_loop: EventLoop
    _released_statements: list[ast.stmt] | None = None
    _is_in_test = False

    @classmethod
    def create(cls, cell_characters: int) -> ZMQInteractiveShell:
        collector = OutputCollector(cell_characters)
        kernel = SimpleNamespace(session=collector, eventloop=None, get_parent=lambda *channel: {})
        shell = cls.instance(config=Config(HistoryManager={"enabled": False}), kernel=kernel)
        shell.collector = shell.displayhook.session = shell.display_pub.session = collector
        shell.run_line_magic("matplotlib", "inline")
        shell._event_loop = EventLoop()
        # %cd keeps its history here, and by default it is a folder of the server's.
        shell.db = {}
        shell.run_line_magic("load_ext", "storemagic")
        assert shell.display_formatter
        as_text = shell.display_formatter.formatters["text/plain"]
        as_text.for_type(pandas.DataFrame, shell._format_data_frame)
        # labkit imported pandas before there was a kernel, so it chose a terminal's default of 0.
        pandas.set_option("display.max_columns", NOTEBOOK_MAX_COLUMNS)
        use_unnamed_semaphores()
        # There is no network and no screen, and neither should cost the student anything.
        for name in (*INSTALLERS, "matplotlib", "gui"):
            shell.register_magic_function(lambda line: None, "line", name)
        return shell

    def warm_up(self, cells: Sequence[str]) -> None:
        """Run `cells`, which load libraries, and discard all the state that they leave here."""
        compiler_flags = self.compile.flags
        sys.stdout, sys.stderr = self.collector.streams
        for cell in cells:
            self.run(cell)
        self.compile.flags = compiler_flags
        assert self.history_manager
        for _ in range(4):  # `reset` keeps the inputs from which `_i`, `_ii` and `_iii` are set.
            self.history_manager.store_inputs(0, "")
        self.reset()
        self.push(dict.fromkeys(("_", "__", "___"), ""), interactive=False)
        for name in ("last_exc", "last_type", "last_value", "last_traceback"):
            vars(sys).pop(name, None)
        self._event_loop.close()
        sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__

    def capture(self) -> None:
        """Take over this process's input and output, down to what its own children write."""
        self._event_loop.close()
        self.collector.redirect_descriptors()
        sys.stdout, sys.stderr = self.collector.streams
        builtins.input = getpass.getpass = _refuse_input

    def run(self, cell: str | GradedCell) -> list[Output]:
        self.collector.start_cell()
        self.collector.restore_unusable_streams()
        self._is_in_test = isinstance(cell, GradedCell)
        if isinstance(cell, str) or cell.code == cell.released_code:
            self._execute(cell if isinstance(cell, str) else cell.code, store_history=True)
        else:
            with self._hide_regions(cell):
                self._execute(cell.code, store_history=False)
        return self.collector.outputs

    def call_silently[T](self, function: Callable[[], list[T]]) -> list[T]:
        """Call `function` in the cells' event loop and context, and discard its output."""
        results: list[T] = []

        async def call_function() -> None:
            results.extend(function())

        # `plt.show()` would draw each figure twice over.
        assert self.display_formatter
        png_formatter = self.display_formatter.formatters["image/png"]
        was_enabled, png_formatter.enabled = png_formatter.enabled, False
        try:
            self._event_loop.run_coroutine(call_function())
        finally:
            png_formatter.enabled = was_enabled
            self.collector.read_descriptors()
        return results

    def _execute(self, code: str, store_history: bool) -> None:
        try:
            self._event_loop.run_coroutine(self._execute_async(code, store_history))
        finally:
            self.collector.read_descriptors()

    async def _execute_async(self, code: str, store_history: bool) -> None:
        """The steps of `IPythonKernel.do_execute`."""
        if transformed := self._transform_async_cell(code):
            result = None
            try:
                result = await self.run_cell_async(
                    code, store_history=store_history, transformed_cell=transformed
                )
            finally:
                self.events.trigger("post_execute")
                self.events.trigger("post_run_cell", result)
        else:
            result = self.run_cell(code, store_history=store_history)
        # Like nbgrader, count an error even if the notebook has disabled tracebacks.
        error = result.error_before_exec or result.error_in_exec
        if error is not None and not any(output.fault for output in self.collector.outputs):
            self.collector.add_output(Output(fault=faults.from_error(error)))

    def _transform_async_cell(self, code: str) -> str:
        """The transformed `code` if it awaits at its top level, and otherwise an empty string."""
        if ASYNC_KEYWORD.search(code):
            with contextlib.suppress(Exception):  # `run_cell` reports the error.
                transformed = self.transform_cell(code)
                if self.should_run_async(code, transformed_cell=transformed):
                    return transformed
        return ""

    @contextlib.contextmanager
    def _hide_regions(self, cell: GradedCell) -> Iterator[None]:
        """Tag the outputs of hidden statements, and leave only the released code in the history."""
        released_code, self._released_statements = "", []
        self.hidden_cell_code = cell.code
        with contextlib.suppress(*UNPARSABLE):
            self.hidden_cell_code = self.transform_cell(cell.code)
            released_code = self.transform_cell(cell.released_code)
            self._released_statements = self.compile.ast_parse(released_code).body
        assert self.history_manager
        self.history_manager.store_inputs(self.execution_count, released_code, cell.released_code)
        self.execution_count += 1
        self.collector.is_hidden = True
        cached_files = set(linecache.cache)
        try:
            yield
        finally:
            self.hidden_cell_code, self._released_statements = "", None
            self.collector.is_hidden = False
            self.last_execution_result = None
            self.history_manager.outputs.pop(self.execution_count, None)
            released_lines = set(released_code.splitlines(keepends=True))
            for filename in linecache.cache.keys() - cached_files:
                if filename.startswith("<"):
                    lines = linecache.getlines(filename)
                    lines[:] = [line if line in released_lines else "\n" for line in lines]

    async def run_ast_nodes(  # type: ignore[override]
        self,
        nodelist: list[ast.stmt],
        cell_name: str,
        interactivity: str = "last_expr",
        **options: Any,
    ) -> bool | None:
        """In a cell with hidden regions, outputs are visible until it differs from its release."""
        released, self._released_statements = self._released_statements, None
        if released is not None:
            matches = [*map(ast.compare, nodelist, released, strict=False), False]
            visible_count = matches.index(False)
            visible, hidden = nodelist[:visible_count], nodelist[visible_count:]
            self.collector.is_hidden = False
            mode = "none" if hidden and interactivity != "all" else interactivity
            has_raised = await super().run_ast_nodes(visible, cell_name, mode, **options)
            if has_raised or not hidden:
                return has_raised
            self.collector.read_descriptors()
            self.collector.is_hidden, nodelist = True, hidden
        return await super().run_ast_nodes(nodelist, cell_name, interactivity, **options)

    def system(self, command: str) -> None:
        """As `system_piped`, which needs a pseudo-terminal: both streams go to `sys.stdout`."""
        if command.rstrip().endswith("&"):
            raise OSError("Background processes not supported.")
        if INSTALL.search(command):
            return
        with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as output:
            expanded = self.var_expand(command, depth=1)
            exit_code = subprocess.call(expanded, shell=True, stdout=output, stderr=output)
            output.seek(0)
            sys.stdout.write(output.read())
        self.user_ns["_exit_code"] = exit_code
        if self.system_raise_on_error and exit_code:
            raise subprocess.CalledProcessError(exit_code, command)

    def showtraceback(self, exc_tuple: Any = None, *arguments: Any, **options: Any) -> None:
        error = (exc_tuple or sys.exc_info())[1]
        if error is None:  # %tb
            return
        # The frames of code that was stopped at a limit may hold most of the allowed memory.
        if not (self.collector.is_hidden or isinstance(error, MemoryError | KeyboardInterrupt)):
            sys.last_exc = sys.last_value = error
            sys.last_type, sys.last_traceback = type(error), error.__traceback__
        self.collector.add_output(Output(fault=faults.from_error(error)))

    def showsyntaxerror(self, *arguments: Any, **options: Any) -> None:
        self.showtraceback()

    showindentationerror = showsyntaxerror

    def _format_exception_for_storage(self, *arguments: Any, **options: Any) -> Json:
        """IPython would colour a traceback for its history, which takes longer than a whole lab."""
        return {}

    def _format_data_frame(self, frame: Any, printer: Any, cycle: bool) -> None:
        """Feedback shows a frame as HTML, and laying it out as text too takes as long again."""
        is_captured = not isinstance(self.display_pub, zmqshell.ZMQDisplayPublisher)
        has_html = pandas.get_option("display.notebook_repr_html")
        is_shown_as_html = has_html and len(printer.stack) == 1 and not is_captured
        for index, line in enumerate(("A table" if is_shown_as_html else repr(frame)).split("\n")):
            if index:
                printer.break_()
            printer.text(line)

    def ask_exit(self) -> None:
        """`exit()` would stop a real kernel. Here the notebook continues, but a test fails."""
        if self._is_in_test and not self.keepkernel_on_exit:
            raise SystemExit("exit() was called")

    def enable_gui(self, gui: str | None = None) -> None:
        pass


Shell = ZMQInteractiveShell


def _refuse_input(*arguments: Any, **options: Any) -> NoReturn:
    raise StdinNotImplementedError(NO_INPUT)
