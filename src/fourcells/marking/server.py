"""The marking page as an extension of Jupyter's server, and so behind its sign-in."""

import asyncio
import re
from pathlib import Path
from typing import Any

import msgspec
from jupyter_server.base.handlers import APIHandler, JupyterHandler
from jupyter_server.serverapp import ServerApp
from tornado import web

from fourcells import files
from fourcells.errors import Refusal
from fourcells.marking import formgrader, queue, saving, showing
from fourcells.marking.changes import read_changes
from fourcells.marking.overview import read_overview
from fourcells.marking.refreshing import REFRESHER, Refresher
from fourcells.model.course import Course


class Page(JupyterHandler):
    @web.authenticated
    def get(self) -> None:
        _ = self.xsrf_token  # Reading it sets the cookie that each call must echo.
        self.set_header("Cache-Control", "no-store")
        self.finish(showing.page({"id": files.digest([str(self.settings[REFRESHER].root)])}))


class Call(APIHandler):
    @web.authenticated
    async def post(self, name: str) -> None:
        refresher: Refresher = self.settings[REFRESHER]
        loop = asyncio.get_running_loop()
        reply: Any
        try:
            if name == "save":
                reply = await loop.run_in_executor(refresher.writer, self._save, refresher.root)
                for assignment, students in reply.students.items():
                    if students:
                        refresher.after_marking(assignment, students)
            else:
                reply = await loop.run_in_executor(None, self._read, refresher.root, name)
        except (Refusal, msgspec.MsgspecError) as error:
            raise web.HTTPError(400, "%s", error) from error
        self.finish(msgspec.json.encode(reply))

    def _save(self, root: Path) -> saving.Saved:
        changes, course = read_changes(self.request.body, "The request"), Course(root)
        with course.locked():
            return saving.save(course, changes)

    def _read(self, root: Path, name: str) -> Any:
        course = Course(root)
        if name == "overview":
            return read_overview(course)
        asked = msgspec.json.decode(self.request.body, type=Asked)
        assignment, question = queue.open_question(course, asked.question)
        if name == "question":
            return queue.read_question(course, assignment, question)
        return showing.read_bodies(course, assignment, question, asked.students)


class Asked(msgspec.Struct):
    question: str
    students: list[str] = []


class Notebook(JupyterHandler):
    """Sends the marker on to the student's whole notebook in Formgrader."""

    @web.authenticated
    def get(self) -> None:
        name, notebook, _ = self.get_argument("question").split("/", 2)
        with Course(self.settings[REFRESHER].root).gradebook() as gradebook:
            entry = gradebook.find_submission_notebook(notebook, name, self.get_argument("student"))
            self.redirect(f"{self.base_url}formgrader/submissions/{entry.id}/")


class Result(JupyterHandler):
    """The report, and the feedback that it links to."""

    @property
    def content_security_policy(self) -> str:
        return f"{super().content_security_policy}; script-src 'none'"

    @web.authenticated
    async def get(self, relative: str) -> None:
        refresher: Refresher = self.settings[REFRESHER]
        course = Course(refresher.root)
        path = (course.root / relative).resolve()
        offered = (course.results("."), course.root / course.directory.feedback_directory)
        if not any(path.is_relative_to(folder.resolve()) for folder in offered):
            raise web.HTTPError(404)
        await asyncio.wrap_future(refresher.catch_up())
        if not path.is_file():
            raise web.HTTPError(404, "Run `fourcells grade` first.")
        self.finish(path.read_bytes())


def _load_jupyter_server_extension(server: ServerApp) -> None:
    """The course is the folder that the server starts in, as it is for Formgrader."""
    server.web_app.settings[REFRESHER] = Refresher(Path.cwd(), server.log)
    routes = {
        "fourcells/mark": Page,
        "fourcells/call/(overview|question|bodies|save)": Call,
        "fourcells/notebook": Notebook,
        r"fourcells/course/(.+\.html)": Result,
        # Extensions load in the order of their names, so these come before nbgrader's own.
        **formgrader.ROUTES,
    }
    base = re.escape(server.base_url)
    server.web_app.add_handlers(".*$", [(base + path, to) for path, to in routes.items()])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
