//! Builds for other processors and systems, with a standard library made from its source.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::{conda, folders, rustc};

const LIBRARY: &str = "lib/rustlib/src/rust/library";

/// Where these builds go. In the host's folder, `RUSTC_BOOTSTRAP` would have each rebuild the
/// other's macros, and the folders of the profiles `web` and `firmware` would be those of the site
/// and the images.
pub fn folder() -> PathBuf {
    folders::target().join("cross")
}

/// `cargo SUBCOMMAND` for `target`. `crates` lists the standard crates to build, such as `core`.
pub fn cargo<'a>(sh: &'a Shell, subcommand: &str, target: &str, crates: &str) -> Result<Cmd<'a>> {
    // Building the standard library is unstable. The variable unlocks it for this child alone.
    let cargo = cmd!(sh, "cargo {subcommand} --locked --target {target} -Zbuild-std={crates}")
        .env("RUSTC_BOOTSTRAP", "1")
        .env("CARGO_TARGET_DIR", folder())
        // These are meant for the host, and would replace the target's own flags.
        .env_remove("RUSTFLAGS")
        .env_remove("CARGO_ENCODED_RUSTFLAGS");
    if has_component(sh)? {
        return Ok(cargo);
    }
    let library = own_copy(sh)?;
    ensure!(
        library.is_dir(),
        "the standard library's source is missing. Run `rustup component add rust-src`, or \
         `cargo xtask setup`"
    );
    Ok(cargo.env("__CARGO_TESTS_ONLY_SRC_ROOT", library))
}

/// Gets the standard library's source, if it is missing.
pub fn install_source(sh: &Shell) -> Result<()> {
    if has_component(sh)? || own_copy(sh)?.is_dir() {
        return Ok(());
    }
    conda::install(sh, "rust-src", &rustc::version(sh)?).or_else(|why| {
        cmd!(sh, "rustup component add rust-src").run().with_context(|| {
            format!("{why}, and rustup failed; install the rust-src that matches your rustc")
        })
    })
}

fn has_component(sh: &Shell) -> Result<bool> {
    Ok(rustc::sysroot(sh)?.join(LIBRARY).is_dir())
}

/// The source in conda-forge's package.
fn own_copy(sh: &Shell) -> Result<PathBuf> {
    Ok(conda::prefix("rust-src", &rustc::version(sh)?).join(LIBRARY))
}
