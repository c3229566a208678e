# The page: lint, types, then each job in a browser, on `luckwright serve` and on the static site.
# With the examples, features resolve as they did for the tests, so little is compiled again.
cargo build --quiet --locked --workspace --bins --examples
npm --prefix browser run --silent lint
npm --prefix browser run --silent types
PATH="$WASM_PATH" target/debug/xtask site
npm --prefix browser test --silent
