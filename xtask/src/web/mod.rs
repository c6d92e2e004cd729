//! Builds, serves and checks the browser game.

pub mod browser;
mod proofs;
pub mod server;

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value;
use server::Server;
use xshell::{Cmd, Shell, cmd};

use crate::tools::{self, Tool};

const TARGET: &str = "wasm32-unknown-unknown";
const CRATE: &str = "crates/tetris-desktop";
/// The most that the site may come to, gzipped.
const MOST_BYTES: usize = 1_000_000;

pub const CHECK_TOOLS: &[Tool] = &[
    Tool::program("chromium", &["chromium"]),
    Tool::program("chromedriver", &["chromium-driver"]),
    Tool::program("npm", &["npm"]),
];

/// Serves the browser game to this computer alone.
#[derive(Parser)]
#[command(name = "cargo xtask run web", no_binary_name = true)]
struct Serve {
    /// The browser keeps scores and settings apart for each port
    #[arg(long, default_value_t = 8000)]
    port: u16,
}

fn cargo<'a>(sh: &'a Shell, subcommand: &str) -> Result<Cmd<'a>> {
    let libraries =
        PathBuf::from(cmd!(sh, "rustc --print target-libdir --target {TARGET}").read()?);
    let cargo = match libraries.is_dir() {
        true => cmd!(sh, "cargo {subcommand} --locked --target {TARGET}"),
        false => crate::cross::cargo(sh, subcommand, TARGET, "std,panic_abort")?,
    };
    Ok(cargo.args(["--package=tetris-desktop", "--profile=web"]))
}

/// Writes the site, and answers with its folder.
pub fn build(sh: &Shell) -> Result<PathBuf> {
    cargo(sh, "build")?.run()?;
    let (target, own) = (crate::target_dir(), Path::new(CRATE));
    let files = [
        ("index.html", own.join("web/index.html")),
        ("page.js", own.join("web/page.js")),
        ("gl.js", miniquad(sh)?.join("js/gl.js")),
        ("tetris.wasm", target.join(TARGET).join("web/tetris-desktop.wasm")),
        ("FONT-LICENCE.txt", own.join("assets/FONT-LICENCE.txt")),
        ("LICENSE-MIT.txt", "LICENSE-MIT".into()),
        ("LICENSE-miniquad.txt", miniquad(sh)?.join("LICENSE-MIT")),
    ];
    let (site, mut size) = (target.join("web"), 0);
    sh.remove_path(&site)?;
    for (name, source) in files {
        let (bytes, mut gzip) =
            (sh.read_binary_file(source)?, GzEncoder::new(Vec::new(), Compression::default()));
        gzip.write_all(&bytes)?;
        size += gzip.finish()?.len();
        sh.write_file(site.join(name), bytes)?;
    }
    println!("{}: {} kB gzipped", site.display(), size.div_ceil(1000));
    ensure!(size <= MOST_BYTES, "the site may be at most {MOST_BYTES} bytes gzipped");
    Ok(site)
}

/// The source of the miniquad that was built, whose loader is the only one sure to fit it.
fn miniquad(sh: &Shell) -> Result<PathBuf> {
    let metadata =
        cmd!(sh, "cargo metadata --locked --format-version 1 --filter-platform {TARGET}");
    let metadata: Value = serde_json::from_str(&metadata.read()?)?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let package = packages.find(|package| package["name"] == "miniquad");
    let manifest = package.and_then(|package| package["manifest_path"].as_str());
    Ok(Path::new(manifest.context("cargo does not know of miniquad")?).with_file_name(""))
}

pub fn run(sh: &Shell, args: &[OsString]) -> Result<()> {
    let Serve { port } = Serve::parse_from(args);
    let server = Server::start(build(sh)?, port, "/")?;
    println!("Play at {} (Ctrl+C stops the server)", server.url);
    loop {
        std::thread::park();
    }
}

pub fn check(sh: &Shell) -> Result<()> {
    tools::require(CHECK_TOOLS, "ci")?;
    cargo(sh, "clippy")?.args(["--", "--deny", "warnings"]).run()?;
    {
        let _in_web = sh.push_dir(Path::new(CRATE).join("web"));
        cmd!(sh, "npm ci --ignore-scripts --no-audit --no-fund").run()?;
        cmd!(sh, "npm run check").run()?;
    }
    crate::desktop::build_for_proofs(sh)?;
    proofs::run(&Server::start(build(sh)?, 0, "/some/folder/")?.url)
}
