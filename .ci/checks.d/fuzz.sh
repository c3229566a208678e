# The fuzz targets: format and lint. Cargo would check every crate again for their workspace, so
# clippy is run by hand on the metadata that the main workspace's lint left.
cargo fmt --manifest-path fuzz/Cargo.toml --check
apt_install jq
(
  out=target/fuzz-lint
  names=$(cargo metadata --manifest-path fuzz/Cargo.toml --no-deps --format-version 1 |
    jq '[.packages[].dependencies[].name | gsub("-"; "_")]')
  externs=$({
    cargo clippy --quiet --locked --workspace --all-targets --message-format json -- -D warnings
    # With a library of our own named, the build script does not compile libFuzzer.
    CUSTOM_LIBFUZZER_PATH=unused/libunused.a cargo check --quiet --locked --message-format json \
      --manifest-path fuzz/Cargo.toml --target-dir target --package libfuzzer-sys
  } | jq -r --argjson names "$names" '
    select(.reason == "compiler-artifact" and (.profile.test | not))
    | select((.target.name | IN($names[])) and (.filenames[0] | endswith(".rmeta")))
    | "--extern=\(.target.name)=\(.filenames[0])"')
  mapfile -t externs <<<"$externs"
  lint() {
    clippy-driver --edition 2024 --emit metadata --out-dir $out -L dependency=target/debug/deps \
      -D warnings "${externs[@]}" "$@"
  }
  lint --crate-type lib --crate-name luckwright_fuzz fuzz/src/lib.rs
  for target in fuzz/targets/*.rs; do
    lint --extern luckwright_fuzz=$out/libluckwright_fuzz.rmeta "$target"
  done
)
