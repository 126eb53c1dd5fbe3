"""Formgrader's page, with the marking page's guard: a stale one overwrites nothing."""

import json
from pathlib import Path

from nbgrader import api
from nbgrader.server_extensions.formgrader import apihandlers, base, handlers
from tornado import web

from fourcells import files
from fourcells.marking.refreshing import REFRESHER
from fourcells.model import records

# The page sends back every field that it was given.
SEEN = "fourcells_seen"
DECIDING = ("auto_score", "max_score", "manual_score", "extra_credit", "manual_comment")


class Submission(handlers.SubmissionHandler):
    def write(self, page: str) -> None:
        script = (Path(__file__).parent / "templates" / "formgrader.js").read_text("utf-8")
        super().write(f"{page}<script>{script}</script>")


class _Rows(base.BaseApiHandler):
    """Adds a fingerprint of what the marker sees to each grade or comment that is sent."""

    def write(self, text: str) -> None:
        sent = json.loads(text)
        for row in sent if isinstance(sent, list) else [sent]:
            row[SEEN] = self._fingerprint(row)
        super().write(json.dumps(sent))

    def _fingerprint(self, row: dict) -> str:
        kept = records.load(self.gradebook, row["assignment"], [row["student"]])
        work = [record.work for record in kept.values()]
        return files.digest([*work, *(repr(row.get(name)) for name in DECIDING)])


class _Row(_Rows):
    """Saves one grade or comment, unless it has changed since the marker saw it."""

    table: type

    @web.authenticated
    def put(self, row_id: str) -> None:
        if not (stored := self.gradebook.db.get(self.table, row_id)):
            raise web.HTTPError(404)
        row = stored.to_dict()
        if self.get_json_body().get(SEEN) not in (None, self._fingerprint(row)):
            raise web.HTTPError(409)
        super().put(row_id)
        self.settings[REFRESHER].after_marking(row["assignment"], [row["student"]])


class Grades(_Rows, apihandlers.GradeCollectionHandler):
    pass


class Comments(_Rows, apihandlers.CommentCollectionHandler):
    pass


class Grade(_Row, apihandlers.GradeHandler):
    table = api.Grade


class Comment(_Row, apihandlers.CommentHandler):
    table = api.Comment


ROUTES = {
    "formgrader/submissions/([^/]+)/": Submission,
    "formgrader/api/grades": Grades,
    "formgrader/api/comments": Comments,
    "formgrader/api/grade/([^/]+)": Grade,
    "formgrader/api/comment/([^/]+)": Comment,
}
