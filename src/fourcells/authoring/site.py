"""Build the lessons as a web site, with Sphinx and myst-nb."""

import importlib.util
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat

from fourcells import files
from fourcells.authoring.compile import Compiled
from fourcells.authoring.key import execute
from fourcells.authoring.one_file import one_file
from fourcells.authoring.packages import Package, make_packages
from fourcells.authoring.site_page import download_link, for_reading
from fourcells.errors import Refusal
from fourcells.model.sources import Sources

DOWNLOADS = """# Notebooks

Each of these is one file, which brings its own data and checks. Open it in Jupyter or VS Code. Or
install nothing: in Google Colab, choose File, Upload notebook. Run its first cell first.

"""


def build_site(target: Path, sources: Sources) -> None:
    if not all(map(importlib.util.find_spec, ("myst_nb", "furo"))):
        raise Refusal("The site needs two more packages. Run: pip install myst-nb furo")
    settings = sources.settings
    packages = [package for package in make_packages(sources) if _is_offered(package, sources)]
    offered = sorted((n for p in packages for n in p.notebooks), key=lambda n: n.header.order)
    lessons = execute([package for package in packages if package.notebooks[0].is_lesson])
    lessons.sort(key=lambda run: run[0].header.order)
    with tempfile.TemporaryDirectory() as scratch:
        pages = Path(scratch, "pages")
        shutil.copytree(Path(__file__).with_name("site_files"), pages)
        links = _links(offered)
        for lesson, notebook in lessons:
            page = for_reading(lesson, notebook, links)
            files.write(pages / f"{lesson.name}.ipynb", nbformat.writes(page))
        listed = [f"- {download_link(notebook, notebook.title)}" for notebook in offered]
        others = {"notebooks": DOWNLOADS + "\n".join(listed)}
        if (credits := sources.root / "data" / "README.md").is_file():
            others["data-credits"] = credits.read_text("utf-8")
        names = "\n".join([*(lesson.name for lesson, _ in lessons), *others])
        contents = f"\n```{{toctree}}\n:maxdepth: 1\n\n{names}\n```"
        others["index"] = f"# {settings.title}\n\n{settings.about}{contents}"
        for name, text in others.items():
            files.write(pages / f"{name}.md", text)
        named = f"project = html_title = {settings.title!r}\ncopyright = {settings.credit!r}\n"
        files.write(pages / "conf.py", named + (pages / "conf.py").read_text("utf-8"))
        options = ["-q", "-W", "-E", "-d", str(Path(scratch, "cache")), str(pages), str(target)]
        if subprocess.run([sys.executable, "-m", "sphinx", *options], check=False).returncode:
            raise Refusal("Sphinx could not build the site. Its reason is above.")
    _write_downloads(target / "downloads", packages)


def _is_offered(package: Package, sources: Sources) -> bool:
    first, on_site = package.notebooks[0], sources.settings.of(package.name).on_site
    if package.exam or not package.is_handed_out:
        return False
    return first.is_lesson or first.is_lab if on_site is None else on_site


def _links(offered: list[Compiled]) -> dict[str, str]:
    """Where a mention such as "lab 1" leads, in lower case."""
    links = {}
    for notebook in offered:
        if short := re.match(r"([^:]+):", notebook.title):
            is_page = notebook.is_lesson and notebook.questions
            links[short[1].lower()] = f"{notebook.name if is_page else 'notebooks'}.html"
    return links


def _write_downloads(folder: Path, packages: list[Package]) -> None:
    """What an earlier build offered, and this one does not, is withdrawn."""
    made = {
        f"{n.name}.ipynb": one_file(n.name, n.blank, p.files, p.data_of[n.name])
        for p in packages
        for n in p.notebooks
    }
    for path in (path for path in folder.glob("*.ipynb") if path.name not in made):
        path.unlink()
    for name, content in made.items():
        files.write(folder / name, content)
