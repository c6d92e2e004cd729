//! The terminal game's one test that needs more than Rust: it mounts a small disk, to fill it.

use anyhow::Result;
use xshell::Shell;

pub fn check(sh: &Shell) -> Result<()> {
    super::run_tests(sh, &["--test=never_lose"], &["a_disk_that_is_really_full"])
}
