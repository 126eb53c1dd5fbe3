"""Make a question's visible check from the smallest cases of its hidden comparison."""

import contextlib
import traceback

from fourcells.authoring import data
from fourcells.authoring.extraction import CHECK, TEST, GraderModule
from fourcells.authoring.places import AuthorsFaults
from fourcells.model.sources import Sources
from labkit import folder, loading
from labkit.comparison import CHECK_IMPORTS, Comparison


def add_generated_check(sources: Sources, tests: GraderModule, question: str) -> None:
    """Adds nothing if the test is an ordinary function."""
    if not tests.is_assigned(TEST + question):
        return
    hidden, before = tests.hidden(question), folder.path
    needed = data.hidden_files(sources, hidden)
    packed = tuple((name, loading.pack(path.read_bytes())) for name, path in needed.items())
    folder.path = sources.root
    try:
        loaded = loading.load_tests(hidden, packed)
        if isinstance(test := loaded.names[TEST + question], Comparison):
            with contextlib.chdir(loaded.folder):
                code = f"{CHECK}{question} = {test.as_check()}"
            tests.add_for_checks(CHECK_IMPORTS + code, question)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if frame.filename.startswith(loading.FILENAME)]
        place = tests.locate(own[-1].name, own[-1].line or "") if own else tests.place_of(question)
        raise AuthorsFaults([f"{place}: {type(error).__name__}: {error}"]) from error
    finally:
        folder.path = before
