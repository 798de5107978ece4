#!/bin/sh
# Fails if ./play would need a compiler on some platform, with any Python that it may choose.
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
. "$root/scripts/find-uv.sh"

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
"$uv" export --project "$root" --frozen --no-default-groups --no-emit-project --quiet \
  --output-file "$scratch/pylock.toml"
for platform in x86_64-apple-darwin aarch64-apple-darwin x86_64-pc-windows-msvc \
  aarch64-pc-windows-msvc x86_64-manylinux_2_28 aarch64-manylinux_2_28; do
  for python in 3.11 3.12 3.13 3.14; do
    "$uv" pip install --dry-run --no-build --quiet --target "$scratch/empty" \
      --python-platform "$platform" --python-version "$python" -r "$scratch/pylock.toml" ||
      stop "./play cannot install without a compiler on:" "$platform, Python $python"
  done
done
