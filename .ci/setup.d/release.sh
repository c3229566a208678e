# Linters for the release workflow and for these scripts.
apt_install curl shellcheck
if [ ! -x "$TOOLS/bin/actionlint" ]; then
  micromamba create --quiet --yes --prefix "$TOOLS/actionlint" --channel conda-forge actionlint
  ln -sf "$TOOLS/actionlint/bin/actionlint" "$TOOLS/bin/"
fi
