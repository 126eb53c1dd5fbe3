#!/usr/bin/env bash
# Install a hub in a new folder, and make its instructor's account. See docs/hub.md.
set -euo pipefail
umask 022
refuse() { echo "$1" >&2; exit 1; }

[[ $# == 2 ]] || refuse "Usage: $0 FOLDER INSTRUCTOR"
root=$(realpath -m "$1") instructor=$2
group=$(basename "$root")
python=${PYTHON:-$(command -v python3.15 || echo python3.15)}
repository=$(realpath "$(dirname "$0")/..")

[[ $EUID == 0 ]] || refuse "Run this as root."
[[ ! -e $root ]] || refuse "$root exists. Name a new folder."
! getent passwd "$instructor" >/dev/null || refuse "The account $instructor exists. Name a new one."
! getent group "$group" >/dev/null || refuse "The group $group exists. Name the folder otherwise."
! runuser -u nobody -- test -x "$repository" ||
    refuse "Students could read the solutions in $repository. Run: chmod 700 $repository"
runuser -u nobody -- "$python" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 15))' ||
    refuse "Set PYTHON to a Python 3.15 or later that has venv and that every account can run."
command -v npm >/dev/null && node -e 'process.exit(parseInt(process.versions.node) < 26 ? 1 : 0)' ||
    refuse "Install Node.js 26 or later, with npm."

cd "$repository"
install -d "$root" "$root/home"
install -d -m 700 "$root/hub" "$root/instructor"
install -m 600 hub/jupyterhub_config.py "$root/hub"
npm install --silent --prefix "$root/hub" configurable-http-proxy@5.4.0

make_environment() {
    local folder=$root/$1
    shift
    "$python" -m venv "$folder"
    "$folder/bin/pip" install --quiet -c constraints.txt -r hub/requirements.txt "$@"
    install -m 644 hub/nbgrader_config.py hub/jupyter_server_config.py "$folder/etc/jupyter"
    # Formgrader's tab is a frame, which JupyterHub forbids. The instructor gets it as a page.
    install -D -m 644 -t "$folder/etc/jupyter/labconfig" hub/page_config.json
}
make_environment student
make_environment instructor .
for part in formgrader course_list; do
    "$root/student/bin/jupyter-server" extension disable --sys-prefix \
        "nbgrader.server_extensions.$part" 2>/dev/null
done
install -m 644 hub/checked_collect.py "$root"/instructor/lib/python3*/site-packages

groupadd "$group"
login=$(hub/add-users.sh "$root" "$instructor")
chown "$instructor" "$root/instructor"

# nbgrader insists that all can write here. The sticky bits stop one from moving another's folder.
install -d -m 1777 "$root/exchange"
install -d -m 755 -o "$instructor" "$root/exchange/fourcells"
install -d -m 1733 -o "$instructor" "$root/exchange/fourcells/inbound"

cd "$root/home/$instructor"
runuser -u "$instructor" -- "$root/instructor/bin/fourcells" build --course course >/dev/null
echo "$login"
