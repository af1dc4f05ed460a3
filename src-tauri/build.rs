//! Builds the UI and lists the commands that it may call, so that plain `cargo run` and `cargo install` give a
//! working app.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use serde_json::json;
use tauri_build::{AppManifest, Attributes};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

macro_rules! commands {
    ($($file:ident: $($name:ident),+;)+) => { &[$($(stringify!($name)),+),+] };
}
const COMMANDS: &[&str] = include!("src/commands/list.rs");

const UI: &str = "../ui";
/// What npm and Vite leave among the UI's sources.
const PRODUCTS: [&str; 2] = ["node_modules", "dist"];

fn main() {
    if let Err(error) = build() {
        eprintln!("{error}");
        std::process::exit(1);
    }
}

fn build() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);

    println!("cargo::rerun-if-env-changed=VOUCH_UI_DIR");
    if env::var_os("VOUCH_UI_DIR").is_none() || env::var("PROFILE")? == "release" {
        let mut config = env::var("TAURI_CONFIG").map_or(Ok(json!({})), |given| serde_json::from_str(&given))?;
        let dist = build_ui(&out.join("ui"))?;
        // Tauri would take `C:\…` for a URL, but not the `\\?\C:\…` that this makes of it.
        config["build"]["frontendDist"] = json!(dist.canonicalize()?);
        println!("cargo::rustc-env=TAURI_CONFIG={config}");
    }

    let permissions = out.join("commands.json");
    let permission = json!({ "identifier": "commands", "commands": { "allow": COMMANDS } });
    fs::write(&permissions, json!({ "permission": [permission] }).to_string())?;
    let manifest = AppManifest::new().permissions_path_pattern(permissions.display().to_string().leak());
    Ok(tauri_build::try_build(Attributes::new().app_manifest(manifest))?)
}

/// Builds a copy of the UI in `work`, since a build script may not write beside its sources. Returns the built folder.
fn build_ui(work: &Path) -> Result<PathBuf> {
    for entry in sources_in(Path::new(UI))? {
        println!("cargo::rerun-if-changed={}", entry.display());
    }
    fs::create_dir_all(work)?;
    let (sources, copied) = (read_sources(Path::new(UI))?, read_sources(work)?);

    // Each stamp is written only once its step has succeeded, so an interrupted step is run again.
    let (installed, built) = (work.with_extension("installed"), work.with_extension("built"));
    if sources == copied && built.exists() {
        return Ok(work.join("dist"));
    }
    let _ = fs::remove_file(&built);
    for gone in copied.keys().filter(|path| !sources.contains_key(*path)) {
        fs::remove_file(work.join(gone))?;
    }
    for (path, bytes) in &sources {
        let path = work.join(path);
        fs::create_dir_all(path.parent().unwrap_or(work))?;
        fs::write(path, bytes)?;
    }
    let lock = fs::read(work.join("package-lock.json"))?;
    if fs::read(&installed).ok().as_ref() != Some(&lock) {
        let _ = fs::remove_file(&installed);
        npm(work, &["ci", "--include=dev", "--prefer-offline", "--no-audit", "--no-fund"])?;
        fs::write(&installed, lock)?;
    }
    npm(work, &["run", "build"])?;
    fs::write(&built, "")?;
    Ok(work.join("dist"))
}

fn sources_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| !PRODUCTS.iter().any(|product| path.ends_with(product)));
    Ok(paths)
}

/// Every source file under `root`, by its path from there.
fn read_sources(root: &Path) -> Result<BTreeMap<PathBuf, Vec<u8>>> {
    let mut files = BTreeMap::new();
    let mut waiting = sources_in(root)?;
    while let Some(path) = waiting.pop() {
        if path.is_dir() {
            waiting.extend(sources_in(&path)?);
        } else {
            files.insert(path.strip_prefix(root)?.to_owned(), fs::read(&path)?);
        }
    }
    Ok(files)
}

fn npm(folder: &Path, args: &[&str]) -> Result<()> {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    // Cargo reads a build script's standard output as instructions.
    let status =
        Command::new(program).args(args).current_dir(folder).stdout(io::stderr()).status().map_err(|error| {
            format!("Vouch's window is built with Node 20.19 or later, but npm did not start: {error}")
        })?;
    if !status.success() {
        return Err(format!("`npm {}` failed in {}", args.join(" "), folder.display()).into());
    }
    Ok(())
}
