//! The files in `stored/` stand for what people have kept from each version of each format. They
//! must go on meaning the same, so they are never changed or made again to suit the code.

use tetris_core::{Mode, Preset};
use tetris_formats::replay::Replay;
use tetris_formats::rules;

/// The presets and the modes that version 1 has.
const FIRST_PRESETS: &[Preset] = Preset::ALL.split_at(6).0;
const FIRST_MODES: &[Mode] = Mode::ALL.split_at(6).0;

fn stored(version: u32, name: &str) -> String {
    let path = format!("{}/tests/stored/v{version}/{name}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap()
}

/// Plays a replay, which checks the hash that it must end with.
fn ends_with_its_hash(version: u32, name: &str) -> Replay {
    let text = stored(version, &format!("replays/{name}.replay"));
    assert!(text.lines().last().unwrap().split(' ').count() >= 3, "{name} has no hash");
    let replay: Replay = text.parse().unwrap();
    let played = replay.play().unwrap_or_else(|error| panic!("{name}: {error}"));
    assert!(played.games()[0].lines() > 0, "{name} clears nothing");
    assert!(replay.opening().starts_with(&format!("tetris-replay {version}\n")), "{name}");
    replay
}

fn is_played_under(version: u32, preset: Preset, mode: Mode) {
    let replay = ends_with_its_hash(version, &format!("{}-{}", preset.name(), mode.name()));
    assert_eq!((&*replay.header().rules, replay.header().setup.mode), (preset.rules(), mode));
}

#[test]
fn a_replay_for_every_preset_and_mode_ends_with_its_hash() {
    for &preset in FIRST_PRESETS {
        FIRST_MODES.iter().for_each(|&mode| is_played_under(1, preset, mode));
    }
}

#[test]
fn a_replay_for_each_later_preset_and_mode_ends_with_its_hash() {
    use {Mode::*, Preset::*};
    for (preset, mode) in [(Versus, Endless), (Arcade, Master), (Modern, Survival), (Modern, Dig)] {
        is_played_under(2, preset, mode);
    }
}

#[test]
fn a_position_and_dealt_placements_end_with_their_hashes() {
    for name in ["position", "dealt"] {
        assert!(!ends_with_its_hash(2, name).header().timed);
    }
}

#[test]
fn a_match_ends_with_its_hashes_and_its_tally() {
    let played = ends_with_its_hash(2, "match").play().unwrap();
    assert_eq!(Vec::from_iter(played.seats().map(|seat| played.tally().wins(seat))), [2, 1, 0]);
}

#[test]
fn rules_of_version_2_keep_their_fingerprints() {
    let fingerprints =
        ["base = 'versus'\nwidth = 12", "base = 'arcade'\nhold = true", "lock_out = false"]
            .map(|text| rules::fingerprint(&rules::parse(text).unwrap()));
    assert_eq!(fingerprints, [0xb227_1cc1, 0xbbfd_cdc9, 0x9e41_bff2]);
}

#[test]
fn duels_and_custom_rules_end_with_their_hashes() {
    for (name, is_duel) in [("battle", true), ("race", true), ("custom", false)] {
        assert_eq!(ends_with_its_hash(1, name).header().contest.is_some(), is_duel);
    }
}

/// Each file spells out every setting, so this also keeps the presets themselves from changing.
#[test]
fn each_preset_as_it_was_printed_is_still_that_preset() {
    for preset in Preset::ALL {
        let version = if FIRST_PRESETS.contains(preset) { 1 } else { 2 };
        let printed = stored(version, &format!("rules/{}.toml", preset.name()));
        assert_eq!(&rules::parse(&printed).unwrap(), preset.rules());
    }
}
