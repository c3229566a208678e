# The browsers, the page's test tools, and a compiler for WebAssembly.
timeout 40 rustup target add wasm32-unknown-unknown >/dev/null 2>&1 &
adding_target=$!
command -v npm >/dev/null || apt_install nodejs npm
npm --prefix browser ci --no-audit --no-fund --loglevel=error
apt_install chromium-headless-shell firefox-esr fonts-dejavu-core

WASM_PATH="$PATH"
if ! wait "$adding_target"; then
  # Where rustup cannot download, conda-forge has a compiler with the target.
  [ -x "$TOOLS/rust-wasm/bin/cargo" ] || micromamba create --quiet --yes --prefix "$TOOLS/rust-wasm" \
    --channel conda-forge rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0
  WASM_PATH="$TOOLS/rust-wasm/bin:$PATH"
fi
