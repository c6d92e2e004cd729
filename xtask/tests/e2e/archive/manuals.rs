//! The man pages and the completions in an unpacked archive, in the programs that read them.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use xshell::cmd;
use xtask::home::Home;
use xtask::program::Program;

use super::{Unpacked, unpack};
use crate::rig::tmux::Terminal;

/// For each program, words to complete and the word that they should end in.
const TYPED: [(Program, &str, &str); 5] = [
    (Program::Terminal, "play --mode spr", "sprint"),
    (Program::Desktop, "duel --ra", "--race"),
    (Program::Sim, "--rules piv", "pivot"),
    (Program::Bot, "perft --thr", "--threads"),
    (Program::Server, "--beh", "--behind-proxy"),
];

/// Loads the file `$0`, and calls its function as bash would for the words in `$@`.
const ASK_BASH: &str = r#"source "$0"
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
[[ $(complete -p "$1") =~ -F\ ([^ ]+) ]]
"${BASH_REMATCH[1]}" "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
echo "${COMPREPLY[@]}""#;

#[test]
fn each_command_has_a_sound_man_page_with_every_flag_of_its_help() -> Result<()> {
    let Unpacked { sh, top, programs, .. } = &unpack()?;
    let share = top.join("share");
    let home = Home::new("")?;
    let mut commands = Vec::from(Program::ALL.map(|program| (program, None::<String>)));
    while let Some((program, subcommand)) = commands.pop() {
        let words = Vec::from_iter(subcommand.as_deref());
        let help = programs.read(program, &home, &[&words[..], &["--help"]].concat())?;
        let name = [&[program.name()], &words[..]].concat().join("-");
        let page = share.join(format!("man/man1/{name}.1"));
        cmd!(sh, "mandoc -T lint -W error {page}").quiet().run()?;
        let text = cmd!(sh, "mandoc -T html {page}").read()?;
        for flag in help.split_whitespace().filter(|word| word.starts_with("--")) {
            ensure!(text.contains(flag), "{name}.1 lacks {flag}");
        }
        let list = help.lines().skip_while(|&line| line != "Commands:").skip(1);
        let names = list.map_while(|line| line.split_whitespace().next());
        commands
            .extend(names.filter(|&name| name != "help").map(|name| (program, Some(name.into()))));
    }
    Ok(())
}

#[test]
fn bash_fish_and_zsh_complete() -> Result<()> {
    let Unpacked { sh, top, programs, .. } = &unpack()?;
    let share = top.join("share");
    let home = Home::new("")?;
    sh.change_dir(home.file(""));
    sh.set_var("HOME", home.file(""));
    // Fish completes only a command that it can find.
    let path = std::env::var_os("PATH").unwrap_or_default();
    let path = [programs.0.clone()].into_iter().chain(std::env::split_paths(&path));
    sh.set_var("PATH", std::env::join_paths(path)?);

    for (program, typed, wanted) in TYPED {
        let (name, words) = (program.name(), typed.split(' '));
        let bash = share.join(format!("bash-completion/completions/{name}.bash"));
        let offered = cmd!(sh, "bash -c {ASK_BASH} {bash} {name} {words...}").read()?;
        ensure!(offered == wanted, "for `{name} {typed}` bash offers {offered:?}");

        let fish = share.join(format!("fish/vendor_completions.d/{name}.fish"));
        let ask = format!("source $argv[1]; complete --do-complete '{name} {typed}'");
        let offered = cmd!(sh, "fish --no-config --command {ask} {fish}").read()?;
        let first = offered.split_whitespace().next();
        ensure!(first == Some(wanted), "for `{name} {typed}` fish offers {offered:?}");

        in_zsh(&share, &format!("{name} {typed}"), wanted).context("in zsh")?;
    }
    Ok(())
}

/// Zsh completes only in a terminal.
fn in_zsh(share: &Path, typed: &str, wanted: &str) -> Result<()> {
    let (home, functions) = (Home::new("")?, share.join("zsh/site-functions"));
    let settings = "PS1='ready> '; autoload compinit; compinit -u -D";
    home.write(".zshrc", &format!("fpath=('{}' $fpath); {settings}", functions.display()))?;
    let zsh = Terminal::open(Path::new("env"), &home, &["ZDOTDIR=.", "zsh", "--no-globalrcs"])?;
    zsh.wait_for("ready>")?;
    zsh.press(&[typed, "Tab"])?;
    zsh.wait_for(wanted)
}
