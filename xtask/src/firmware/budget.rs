//! What the Uno's image may take. Each limit is the figure in docs/hardware.md and a small margin.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use xshell::Shell;

use super::image::print_figure;
use super::{Parts, rig};

const FLASH: u64 = 18_736;

/// The rig's name for a figure, what it is, and its limit.
const MEASURED: [(&str, &str, u64); 4] = [
    ("ram", "RAM, static plus deepest stack", 760),
    ("move-modern", "display bytes for a move, median: modern", 64),
    ("move-pivot", "display bytes for a move, median: pivot", 64),
    ("move-corner", "display bytes for a move, median: corner", 64),
];

/// The figures of `MEASURED`, in its order.
pub struct Figures(Vec<u64>);

/// Runs the image in the file `hex`, wired to `parts`.
pub fn measure(sh: &Shell, hex: &Path, parts: Parts) -> Result<Figures> {
    let report = rig::measure(sh, hex, parts)?;
    let figure = |name: &str| {
        let value = report.lines().find_map(|line| line.strip_prefix(name)?.trim().parse().ok());
        value.with_context(|| format!("the rig did not report {name}"))
    };
    Ok(Figures(MEASURED.iter().map(|(name, ..)| figure(name)).collect::<Result<_>>()?))
}

pub fn print(figures: &Figures) {
    println!("in simavr, over a whole game under each of the rules");
    for ((_, what, _), &bytes) in MEASURED.iter().zip(&figures.0) {
        print_figure(what, bytes);
    }
}

pub fn enforce(flash_bytes: u64, figures: &Figures) -> Result<()> {
    let measured = MEASURED.iter().zip(&figures.0).map(|(&(_, what, limit), &n)| (what, n, limit));
    for (what, bytes, limit) in measured.chain([("flash", flash_bytes, FLASH)]) {
        ensure!(bytes <= limit, "the Uno is over its budget: {what} is {bytes} B of {limit} B");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_byte_over_any_limit_fails() {
        let limits = || MEASURED.map(|(.., limit)| limit).to_vec();
        assert!(enforce(FLASH, &Figures(limits())).is_ok());
        assert!(enforce(FLASH + 1, &Figures(limits())).is_err());
        for (index, (_, what, _)) in MEASURED.iter().enumerate() {
            let mut over = limits();
            over[index] += 1;
            assert!(enforce(FLASH, &Figures(over)).unwrap_err().to_string().contains(what));
        }
    }
}
