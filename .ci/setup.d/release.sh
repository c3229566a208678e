# Linters for the workflows, these scripts and the dependencies.
apt_install curl jq shellcheck
if [ ! -x "$TOOLS/bin/cargo-deny" ]; then
  micromamba create --quiet --yes --prefix "$TOOLS/linters" --channel conda-forge \
    actionlint cargo-deny=0.19.0
  ln -sf "$TOOLS"/linters/bin/{actionlint,cargo-deny} "$TOOLS/bin/"
fi
