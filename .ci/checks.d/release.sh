# The release workflow, these scripts, and the libraries' documentation.
actionlint .github/workflows/*.yml
# The sourced scripts set variables for each other, which is SC2034.
shellcheck --shell bash --severity warning --exclude SC2034 .ci/run .ci/install .ci/*/*.sh
RUSTDOCFLAGS='-D warnings' cargo doc --quiet --locked --workspace --exclude luckwright-wasm --no-deps --lib
