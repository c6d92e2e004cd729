//! What the program does before it needs a window.

#![cfg(target_os = "linux")]

use std::process::Command;

/// The exit status, stdout and stderr of a run without a display.
fn run(args: &[&str], environment: &[(&str, &str)]) -> (i32, String, String) {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_tetris-desktop"));
    command
        .args(args)
        .env_clear()
        .env("TETRIS_HOME", home.path())
        .envs(environment.iter().copied());
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn help_version_and_json_need_no_display() {
    let wanted: [(&[&str], &str); 3] = [
        (&["--help"], "--tiles <FILE>"),
        (&["--version"], env!("CARGO_PKG_VERSION")),
        (&["replay", "benches/duel.replay", "--json"], r#"{"duel":"battle""#),
    ];
    for (args, text) in wanted {
        let (status, out, _) = run(args, &[]);
        assert!(status == 0 && out.contains(text), "{args:?}: {out}");
    }
}

#[test]
fn without_a_display_one_line_points_to_the_terminal_game() {
    for environment in [&[][..], &[("DISPLAY", "nonsense")], &[("WAYLAND_DISPLAY", "/nonexistent")]]
    {
        let (status, _, error) = run(&[], environment);
        assert_eq!((status, error.lines().count()), (1, 1), "{error}");
        assert!(error.contains("run `tetris`"), "{error}");
    }
}

#[test]
fn bad_files_and_bad_arguments_are_named() {
    let wanted: [(&[&str], i32, &str); 6] = [
        (&["--tiles", "Cargo.toml"], 1, "Cargo.toml: a tile sheet must be a whole PNG"),
        (&["play", "--tiles", "/dev/zero"], 1, "at most 4 MiB"),
        (&["--tiles", "missing.png"], 1, "missing.png: No such file"),
        (&["replay", "Cargo.toml"], 1, "Cargo.toml: line 1"),
        (&["play", "--mode", "chess"], 2, "marathon"),
        (&["duel", "--rules", "modren"], 2, "modern"),
    ];
    for (args, wanted_status, text) in wanted {
        let (status, _, error) = run(args, &[]);
        assert!(status == wanted_status && error.contains(text), "{args:?}: {status} {error}");
    }
}
