#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail
source=$(cd "$(dirname "$0")" && pwd)
environment=$(dirname "$source")/environment
umask 022 # student code may run as another user, who needs the libraries

packages=()
python3 -m pip --version >/dev/null 2>&1 || packages+=(python3-pip)
dpkg -s libseccomp2 >/dev/null 2>&1 || packages+=(libseccomp2)
if ((${#packages[@]})); then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
fi

# Gradescope's own harness needs the system's python3, so that is left alone. uv takes the wanted
# Python from the system if it is there, and else downloads it. One under /root would not do.
tools=$(mktemp -d)
trap 'rm -rf "$tools"' EXIT
python3 -m pip install --quiet --target "$tools" "uv>=0.8"
export UV_PYTHON_INSTALL_DIR=$environment/python UV_NO_CACHE=1 UV_NO_CONFIG=1
PATH=/usr/local/bin:/usr/bin:/bin "$tools/bin/uv" venv --quiet --no-project --allow-existing \
  --python "$(cat "$source/python-version")" "$environment/venv"
"$tools/bin/uv" pip install --quiet --compile-bytecode --python "$environment/venv" \
  -r "$source/requirements.txt"

# A fault in the course stops the build here, not a student's run. Every run starts from this
# image, so the bytecode and the font cache that are made now save each of them seconds.
unset PYTHONDONTWRITEBYTECODE
XDG_CACHE_HOME=$environment/cache PYTHONPATH=$source/engine \
  "$environment/venv/bin/python" -P -m grader.gradescope.rehearsal "$source"
