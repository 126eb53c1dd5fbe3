"""Have Jupyter save the open notebook, and identify its file by a token in this cell's output.

A file that contains the token was saved from the open notebook after this cell started. So it is
current, whoever saved it, and wherever it has been moved.
"""

import contextlib
import itertools
import json
import secrets
import time
from collections.abc import Iterator
from pathlib import Path

from IPython import get_ipython
from IPython.display import display

from labkit import folder

SAVE_TIMEOUT_SECONDS = 30
# Most saves end sooner than these, so that neither a search nor a prompt is needed.
SEARCH_DELAY_SECONDS, PROMPT_DELAY_SECONDS = 2, 3
POLL_SECONDS = 0.05
DIRECTORIES_PER_POLL = 200
# The allowance for a browser or a file server whose clock differs from the kernel's.
BROWSER_CLOCK_SKEW_SECONDS, FILE_CLOCK_SKEW_SECONDS = 60, 3600
SKIPPED_DIRECTORIES = (".", "__pycache__", "site-packages", "node_modules")
SAVE_PROMPT = (
    "Waiting for this notebook to be saved. Click in it, and press Ctrl+S (Cmd+S on a Mac)."
)
# JupyterLab runs the command that a clicked button names.
SAVE_HTML = """<button hidden data-commandlinker-command="docmanager:save" data-token="%s"></button>
<script>
(function save(button, hasClicked) {
  // A script in a saved output runs again when the notebook is opened, and must not save then.
  if (Date.now() > %d) return;
  const prompt = button.closest(".jp-Cell")?.querySelector(".jp-InputPrompt");
  const hasDialog = document.querySelector(".jp-Dialog");
  if (hasClicked && (hasDialog || !prompt?.textContent.includes("*"))) return;
  // The command saves the current tab, which may be another document.
  const tab = document.querySelector("#jp-main-dock-panel .lm-TabBar-tab.jp-mod-current");
  const panel = button.closest(".jp-NotebookPanel");
  const canSave = !hasDialog && (!tab || tab.dataset.id === panel?.id);
  if (canSave) button.click();
  // JupyterLab ignores the command while an earlier save is in progress, so repeat it.
  setTimeout(save, canSave ? 1000 : 100, button, hasClicked || canSave);
})(document.currentScript.previousElementSibling, false);
</script>"""


def save_open_notebook() -> Path | None:
    """Return the open notebook's file once it is saved, or None after SAVE_TIMEOUT_SECONDS."""
    token = secrets.token_hex(8)
    expiry = time.time() + SAVE_TIMEOUT_SECONDS + BROWSER_CLOCK_SKEW_SECONDS
    html = SAVE_HTML % (token, 1000 * expiry)
    output = display({"text/html": html, "text/plain": ""}, raw=True, display_id=True)
    try:
        return _wait_for_token(token.encode())
    finally:
        output.update({"text/plain": ""}, raw=True)


def _wait_for_token(token: bytes) -> Path | None:
    started, has_prompted = time.monotonic(), False
    min_mtime = time.time() - FILE_CLOCK_SKEW_SECONDS
    directories = _walk_server_directories()
    distant_paths: list[Path] = []
    versions_read: set[tuple[Path, int, int]] = set()
    while (elapsed := time.monotonic() - started) < SAVE_TIMEOUT_SECONDS:
        time.sleep(POLL_SECONDS)
        for path in [*folder.path.glob("*.ipynb"), *distant_paths]:
            # Jupyter may be replacing the file, so it may be missing or incomplete.
            with contextlib.suppress(OSError, ValueError):
                status = path.stat()
                version = (path, status.st_mtime_ns, status.st_size)
                if status.st_mtime > min_mtime and version not in versions_read:
                    if token in (content := path.read_bytes()) and json.loads(content):
                        return path
                    versions_read.add(version)
        if elapsed > SEARCH_DELAY_SECONDS:
            distant_paths += itertools.chain(*itertools.islice(directories, DIRECTORIES_PER_POLL))
        if elapsed > PROMPT_DELAY_SECONDS and not has_prompted:
            print(SAVE_PROMPT, flush=True)
            has_prompted = True
    return None


def _walk_server_directories() -> Iterator[list[Path]]:
    """Yield the notebooks of each directory of the server, outward from the kernel's directory."""
    root, searched = _find_server_root(), None
    for top in (path for path in [folder.path, *folder.path.parents] if path.is_relative_to(root)):
        for directory, subdirectories, filenames in top.walk():
            subdirectories[:] = [
                name
                for name in subdirectories
                if not name.startswith(SKIPPED_DIRECTORIES) and directory / name != searched
            ]
            yield [directory / name for name in filenames if name.endswith(".ipynb")]
        searched = top


def _find_server_root() -> Path:
    """Return the top directory of Jupyter's file browser, or else the kernel's directory."""
    roots = [folder.path]
    connection_file = Path(get_ipython().config.IPKernelApp.get("connection_file", ""))
    for path in connection_file.parent.glob("jpserver-*.json"):
        with contextlib.suppress(OSError, ValueError, KeyError):
            roots.append(Path(json.loads(path.read_bytes())["root_dir"]).resolve())
    return min(filter(folder.path.is_relative_to, roots), key=lambda root: len(root.parts))
