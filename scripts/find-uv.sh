# Shared by ./play and ./check. Given $root, sets $uv: the user's own, or one installed into .uv/.

find_python() {
  for python in python3 python python3.14 python3.13 python3.12 python3.11; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      return 0
    fi
  done
  return 1
}

stop() {
  printf '%s\n\n    %s\n\n' "$1" "$2" >&2
  exit 2
}

get_uv='curl -LsSf https://astral.sh/uv/install.sh | sh'

if uv --version >/dev/null 2>&1; then
  uv=uv
else
  uv=$root/.uv/bin/uv
  if ! "$uv" --version >/dev/null 2>&1; then
    find_python ||
      stop "Trio needs Python 3.11 or newer. This installs uv, which fetches one. Run it, open a new terminal and try again:" "$get_uv"
    echo "Setting Trio up. This happens once." >&2
    if ! "$python" -m venv --clear "$root/.uv" >/dev/null 2>&1; then
      command -v apt-get >/dev/null 2>&1 && get_uv='sudo apt-get install python3-venv'
      stop "This Python cannot make a virtual environment in $root. Run this and try again:" "$get_uv"
    fi
    "$root/.uv/bin/python" -m pip install --quiet --disable-pip-version-check uv >&2
  fi
fi

# A virtual environment that happens to be active is not ours to change.
unset VIRTUAL_ENV
UV_PROJECT_ENVIRONMENT=$root/.venv
# Left to itself, uv would fetch the newest Python, for which some libraries have no wheels yet.
UV_PYTHON=${UV_PYTHON:-'>=3.11,<3.15'}
export UV_PROJECT_ENVIRONMENT UV_PYTHON
