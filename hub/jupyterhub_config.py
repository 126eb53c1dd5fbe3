"""JupyterHub's settings. setup.sh copies this file to FOLDER/hub, where only root can read it."""

import subprocess
from pathlib import Path

from jupyterhub.spawner import Spawner

c = get_config()  # noqa: F821
HERE = Path(__file__).resolve().parent
ROOT = HERE.parent

# Passwords cross this port in the clear. Put HTTPS in front of it, and do not open it wider.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"
c.JupyterHub.cookie_secret_file = str(HERE / "cookie_secret")
c.JupyterHub.db_url = f"sqlite:///{HERE / 'jupyterhub.sqlite'}"
c.ConfigurableHTTPProxy.command = [str(HERE / "node_modules/.bin/configurable-http-proxy")]
c.ConfigurableHTTPProxy.pid_file = str(HERE / "proxy.pid")

# System accounts in the group named after the folder. Nobody is an admin of the hub.
c.JupyterHub.authenticator_class = "pam"
c.PAMAuthenticator.allowed_groups = {ROOT.name}

c.Spawner.disable_user_config = True
c.Spawner.env_keep = []
c.LocalProcessSpawner.popen_kwargs = {"stdin": subprocess.DEVNULL}
# A whole class signs in at the same moment.
c.Spawner.http_timeout = 120


def choose_environment(spawner: Spawner) -> None:
    """Only the instructor's has fourcells, and with it the solutions."""
    name = spawner.user.name
    is_instructor = name == (ROOT / "instructor").owner()
    programs = ROOT / ("instructor" if is_instructor else "student") / "bin"
    spawner.environment = {"PATH": f"{programs}:/usr/local/bin:/usr/bin:/bin", "LANG": "C.UTF-8"}
    spawner.cmd = [str(programs / "jupyterhub-singleuser")]
    if is_instructor:
        # Formgrader reads the course's nbgrader_config.py from the folder that it starts in.
        spawner.notebook_dir = str(ROOT / "home" / name / "course")
        spawner.cmd = ["env", "--chdir", spawner.notebook_dir, *spawner.cmd]
        spawner.args = ["--ServerApp.jpserver_extensions=fourcells.marking.server=True"]
        spawner.default_url = "/fourcells/mark"


c.Spawner.pre_spawn_hook = choose_environment
