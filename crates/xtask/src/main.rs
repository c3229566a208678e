//! `cargo run -p xtask -- site` builds the static web site in `target/site`.

use std::collections::BTreeMap;
use std::error::Error;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

use serde_json::json;

type Result<T> = std::result::Result<T, Box<dyn Error>>;
/// Contents by path, with `/` between its parts.
type Files = BTreeMap<String, Vec<u8>>;

const TARGET: &str = "wasm32-unknown-unknown";
/// Smallest everywhere but in the searches. Cargo keeps a profile's macros in `target/PROFILE`, so
/// one named `site` would lose them to each new site, and build everything again.
const SETTINGS: [&str; 8] = [
    "profile.wasm.inherits = 'release'",
    "profile.wasm.opt-level = 'z'",
    "profile.wasm.lto = 'fat'",
    "profile.wasm.panic = 'abort'",
    "profile.wasm.codegen-units = 1",
    "profile.wasm.package.luckwright-ff6.opt-level = 's'",
    "profile.wasm.package.luckwright-rogue.opt-level = 's'",
    "target.wasm32-unknown-unknown.rustflags = ['-Ctarget-feature=+simd128']",
];

fn main() -> ExitCode {
    let outcome = match env::args().skip(1).eq(["site"]) {
        true => build_site(),
        false => Err("the one task is `cargo run -p xtask -- site`".into()),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}

fn build_site() -> Result<()> {
    env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))?;
    let mut files = read_folder(Path::new("crates/cli/web"))?;
    // A browser cannot reach an emulator, so only `luckwright serve` has the live view.
    files.retain(|path, _| !path.starts_with("live/"));
    files.insert("luckwright.wasm".into(), compile()?);
    files.insert("site.json".into(), description()?.into());
    files.insert("offline.js".into(), service_worker(&files).into());

    let site = Path::new("target/site");
    if site.exists() {
        fs::remove_dir_all(site)?;
    }
    for (path, contents) in &files {
        let path = site.join(path);
        fs::create_dir_all(path.parent().unwrap_or(site))?;
        fs::write(path, contents)?;
    }
    println!("The site is in {}: {} files for any web host.", site.display(), files.len());
    Ok(())
}

fn compile() -> Result<Vec<u8>> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["rustc", "--locked", "--package", "luckwright-wasm", "--profile", "wasm"]);
    cargo.args(["--target", TARGET, "--target-dir", "target"]);
    cargo.args(SETTINGS.iter().flat_map(|setting| ["--config", setting]));
    // The linker otherwise pads every address to five bytes.
    cargo.args(["--", "-Clink-arg=--compress-relocations"]);
    if !cargo.status()?.success() {
        return Err(format!("the build failed; it needs `rustup target add {TARGET}`").into());
    }
    Ok(fs::read(format!("target/{TARGET}/wasm/luckwright_wasm.wasm"))?)
}

/// Tells the page which form it is in. `luckwright serve` answers with the same shape.
fn description() -> Result<String> {
    let mut examples = BTreeMap::new();
    for (path, contents) in read_folder(Path::new("crates/cli/scenarios"))? {
        if let Some(name) = path.strip_suffix(".toml") {
            examples.insert(name.to_owned(), String::from_utf8(contents)?);
        }
    }
    let version = env!("CARGO_PKG_VERSION");
    let description =
        json!({ "engine": "wasm", "version": version, "live": false, "examples": examples });
    Ok(description.to_string())
}

/// The script that keeps the site for use offline. Its text changes whenever a file does, which is
/// how a browser learns of a new release.
fn service_worker(files: &Files) -> String {
    let mut hasher = DefaultHasher::new();
    files.hash(&mut hasher);
    let paths: Vec<&String> = files.keys().collect();
    let release = json!({ "id": format!("{:016x}", hasher.finish()), "paths": paths });
    format!("const RELEASE = {release};\n\n{}", include_str!("offline.js"))
}

/// Every file under `folder`, hidden ones aside.
fn read_folder(folder: &Path) -> Result<Files> {
    let mut files = Files::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with('.') {
            continue;
        }
        if path.is_dir() {
            let inner = read_folder(&path)?.into_iter();
            files.extend(inner.map(|(inner, contents)| (format!("{name}/{inner}"), contents)));
        } else {
            files.insert(name.into_owned(), fs::read(&path)?);
        }
    }
    Ok(files)
}
