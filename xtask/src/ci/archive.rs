//! The release archive, unpacked outside the checkout and used as its README says.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use xshell::{Shell, cmd};

use super::programs::Programs;
use super::{manuals, prove, trial};
use crate::dist::{self, DATA, DESKTOP_ENTRY, ICONS, LICENCES};
use crate::firmware::{Board, Parts, budget};
use crate::folders;
use crate::home::Home;
use crate::program::Program;
use crate::tools::Tool;
use crate::web::browser::Browser;
use crate::web::server::Server;

pub const TOOLS: &[Tool] = &[
    Tool::program("desktop-file-validate", &["desktop-file-utils"]),
    Tool::program("rsvg-convert", &["librsvg2-bin"]),
];

/// What packaging/README.md says that the desktop game needs in order to start.
const DESKTOP_LINKS: [&str; 2] = ["libasound.so.2", "libudev.so.1"];

pub fn check(sh: &Shell) -> Result<()> {
    let (archive, elsewhere) = (dist::build(sh)?, sh.create_temp_dir()?);
    let folder = sh.create_dir(elsewhere.path().join("a folder"))?;
    cmd!(sh, "tar --extract --file {archive} --directory {folder}").run()?;
    let [top] = &sh.read_dir(folder)?[..] else { bail!("it does not unpack into one folder") };
    let (programs, share, data) = (Programs(top.join("bin")), top.join("share"), top.join(DATA));

    trial::run(&programs, &DESKTOP_LINKS)?;
    prove("the layouts and the piece files play", examples(sh, &data, &programs))?;
    prove("the man pages have every flag", manuals::pages(sh, &share, &programs))?;
    prove("bash, fish and zsh complete", manuals::completions(sh, &share, &programs))?;
    prove("the desktop entry is valid, with its program and icon", desktop_entry(sh, top))?;
    prove("the site plays a game as the host does", site(&data, &programs))?;
    prove("the images are those built, and the Uno's plays", firmware(sh, &data))?;
    prove("the licences are there", licences(sh, top))
}

fn examples(sh: &Shell, data: &Path, programs: &Programs) -> Result<()> {
    let (home, piece_files) = (Home::new("")?, sh.read_dir(data.join("pieces"))?);
    for file in &piece_files {
        let shapes =
            programs.read(Program::Terminal, &home, &["pieces", &file.to_string_lossy()])?;
        ensure!(shapes.contains('#'), "{} has no shapes", file.display());
    }
    let [layout, pieces] = ["layouts/retro.txt", "pieces/easy.txt"].map(|name| data.join(name));
    let args = ["--layout", &layout.to_string_lossy(), "--pieces", &pieces.to_string_lossy()];
    trial::terminal_game(programs, &args, "<!")
}

fn desktop_entry(sh: &Shell, top: &Path) -> Result<()> {
    let file = top.join(DESKTOP_ENTRY);
    // A warning does not change its exit status.
    let complaints = cmd!(sh, "desktop-file-validate {file}").read()?;
    ensure!(complaints.is_empty(), "{complaints}");
    let entry = sh.read_file(file)?;
    let value = |key| entry.lines().find_map(|line| line.strip_prefix(key)).context(key);
    ensure!(top.join("bin").join(value("Exec=")?).is_file(), "its program is missing");
    let icon = top.join(ICONS).join(value("Icon=")?).with_extension("svg");
    Ok(cmd!(sh, "rsvg-convert {icon}").quiet().ignore_stdout().run()?)
}

fn site(data: &Path, programs: &Programs) -> Result<()> {
    let (server, browser) = (Server::start(data.join("web"), 0, "/")?, Browser::start()?);
    super::web::same_hash(&browser, &server.url, programs)
}

fn firmware(sh: &Shell, data: &Path) -> Result<()> {
    let (shipped, built) = (data.join("firmware"), folders::target().join("firmware"));
    for name in Board::ALL.map(Board::loadable_name) {
        let is_same =
            sh.read_binary_file(shipped.join(name))? == sh.read_binary_file(built.join(name))?;
        ensure!(is_same, "{name} differs");
    }
    budget::measure(sh, &shipped.join(Board::Uno.loadable_name()), Parts::default()).map(drop)
}

fn licences(sh: &Shell, top: &Path) -> Result<()> {
    let (licences, grant) = (top.join(LICENCES), "Permission is hereby granted");
    for (file, phrases) in [
        (licences.join("LICENSE-MIT"), &[grant][..]),
        (licences.join("LICENSE-APACHE"), &["Apache License"]),
        (licences.join("fonts.txt"), &["SIL OPEN FONT LICENSE"]),
        // A crate of each program's, and one that only a feature brings.
        (
            licences.join("programs.txt"),
            &["\ncrossterm ", "\nmacroquad ", "\ngif ", "\ncpal ", grant],
        ),
        (licences.join("firmware.txt"), &["\navr-device ", "\ncortex-m-rt ", grant]),
        (top.join(DATA).join("web/NOTICES.txt"), &["\nminiquad ", grant]),
    ] {
        let text = sh.read_file(&file)?;
        for phrase in phrases {
            ensure!(text.contains(phrase), "{} lacks {phrase:?}", file.display());
        }
    }
    Ok(())
}
