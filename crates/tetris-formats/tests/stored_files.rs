//! The files in `stored/` stand for what people have kept from each version of each format. They
//! must go on meaning the same, so they are never changed or made again to suit the code.

use tetris_core::{Mode, Preset};
use tetris_formats::replay::Replay;
use tetris_formats::rules;

fn stored(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/stored/v1/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

/// Plays a replay, which checks the hash that it must end with.
fn ends_with_its_hash(name: &str) -> Replay {
    let text = stored(&format!("replays/{name}.replay"));
    assert!(text.lines().last().unwrap().split(' ').count() >= 3, "{name} has no hash");
    let replay: Replay = text.parse().unwrap();
    let played = replay.play().unwrap_or_else(|error| panic!("{name}: {error}"));
    assert!(played.games()[0].lines() > 0, "{name} clears nothing");
    replay
}

#[test]
fn a_replay_for_every_preset_and_mode_ends_with_its_hash() {
    for (preset, &mode) in
        Preset::ALL.iter().flat_map(|preset| Mode::ALL.iter().map(move |mode| (preset, mode)))
    {
        let replay = ends_with_its_hash(&format!("{}-{}", preset.name(), mode.name()));
        assert_eq!((&*replay.header().rules, replay.header().setup.mode), (preset.rules(), mode));
    }
}

#[test]
fn duels_and_custom_rules_end_with_their_hashes() {
    for (name, is_duel) in [("battle", true), ("race", true), ("custom", false)] {
        assert_eq!(ends_with_its_hash(name).header().contest.is_some(), is_duel);
    }
}

/// Each file spells out every setting, so this also keeps the presets themselves from changing.
#[test]
fn each_preset_as_it_was_printed_is_still_that_preset() {
    for preset in Preset::ALL {
        assert_eq!(
            &rules::parse(&stored(&format!("rules/{}.toml", preset.name()))).unwrap(),
            preset.rules()
        );
    }
}
