//! Embeds every file of `scenarios/` and `web/`, so that adding one needs no code.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    embed("scenarios", ".toml", "examples.rs")?;
    embed("web", "", "web.rs")
}

/// Writes a list of each file's path, less `suffix`, and its text.
fn embed(folder: &str, suffix: &str, output: &str) -> io::Result<()> {
    println!("cargo::rerun-if-changed={folder}");
    let paths = files(Path::new(folder))?;
    let mut names: Vec<&str> = paths.iter().filter_map(|path| path.strip_suffix(suffix)).collect();
    names.sort_unstable();
    let entry = |name: &&str| {
        let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{folder}/{name}{suffix}\")");
        format!("({name:?}, include_str!({path})),")
    };
    let entries: String = names.iter().map(entry).collect();
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out).join(output), format!("&[{entries}]"))
}

/// The paths of the files under `folder`, hidden ones aside, with `/` between their parts.
fn files(folder: &Path) -> io::Result<Vec<String>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') {
            continue;
        }
        if entry.path().is_dir() {
            paths.extend(files(&entry.path())?.iter().map(|path| format!("{name}/{path}")));
        } else {
            paths.push(name);
        }
    }
    Ok(paths)
}
