# The page: lint, types, then each job in a browser, on `luckwright serve` and on the static site.
# With the examples, features resolve as they did for the tests, so little is compiled again.
cargo build --quiet --locked --workspace --bins --examples
# Much of the WebAssembly build keeps only one core busy, so all that does not need it runs meanwhile.
PATH="$WASM_PATH" target/debug/xtask site &
building_site=$!
npm --prefix browser run --silent lint &&
  npm --prefix browser run --silent types &&
  npm --prefix browser test --silent -- --project serve ||
  { wait "$building_site"; exit 1; }
wait "$building_site"
npm --prefix browser test --silent -- --project site
