//! Builds for other processors, with a standard library made from its source.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::tools::is_on_path;

const LIBRARY: &str = "lib/rustlib/src/rust/library";

/// `cargo SUBCOMMAND` for `target`. `crates` lists the standard crates to build, such as `core`.
pub fn cargo<'a>(sh: &'a Shell, subcommand: &str, target: &str, crates: &str) -> Result<Cmd<'a>> {
    // Building the standard library is unstable. The variable unlocks it for this child alone.
    let cargo = cmd!(sh, "cargo {subcommand} --locked --target {target} -Zbuild-std={crates}")
        .env("RUSTC_BOOTSTRAP", "1")
        // These are meant for the host, and would replace the target's own flags.
        .env_remove("RUSTFLAGS")
        .env_remove("CARGO_ENCODED_RUSTFLAGS");
    if has_component(sh)? {
        return Ok(cargo);
    }
    let library = own_copy(sh)?.join(LIBRARY);
    ensure!(
        library.is_dir(),
        "the standard library's source is missing. Run `rustup component add rust-src`, or \
         `cargo xtask setup`"
    );
    Ok(cargo.env("__CARGO_TESTS_ONLY_SRC_ROOT", library))
}

/// Gets the standard library's source, if it is missing.
pub fn install_source(sh: &Shell) -> Result<()> {
    let prefix = own_copy(sh)?;
    if has_component(sh)? || prefix.join(LIBRARY).is_dir() {
        return Ok(());
    }
    if is_on_path("micromamba") {
        let version = rustc_version(sh)?;
        let create = cmd!(sh, "micromamba create --quiet --yes --prefix {prefix}");
        match create.args(["-c", "conda-forge", "--no-deps", &format!("rust-src={version}")]).run()
        {
            Ok(()) => return Ok(()),
            Err(error) => eprintln!("xtask: {error}"),
        }
    }
    cmd!(sh, "rustup component add rust-src").run().context(
        "cannot get the standard library's source; install the rust-src that matches your rustc",
    )
}

fn has_component(sh: &Shell) -> Result<bool> {
    Ok(PathBuf::from(cmd!(sh, "rustc --print sysroot").read()?).join(LIBRARY).is_dir())
}

/// Where conda-forge's package of the source is unpacked.
fn own_copy(sh: &Shell) -> Result<PathBuf> {
    Ok(crate::target_dir().join(format!("rust-src-{}", rustc_version(sh)?)))
}

fn rustc_version(sh: &Shell) -> Result<String> {
    let line = cmd!(sh, "rustc --version").read()?;
    Ok(line.split(' ').nth(1).context("rustc does not give its version")?.to_owned())
}
