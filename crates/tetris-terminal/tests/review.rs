//! `tetris replay --review`.

mod support;

use support::Home;

#[test]
fn a_review_is_printed_as_words_or_as_json_and_only_of_a_sound_replay() {
    let home = Home::new();
    home.write("game.replay", "tetris-replay 1\n0 left\n0 right\n0 hard-drop\n9 hard-drop\n");
    let ran = home.run(&["replay", "game.replay", "--review"], "");
    assert!(ran.err.is_empty() && ran.out.contains("finesse faults         1\n"), "{ran:?}");
    let report = home.json(&["replay", "game.replay", "--review"].map(AsRef::as_ref));
    assert_eq!((&report["pieces"], report["review"].as_array().unwrap().len()), (&2.into(), 2));

    home.write("game.replay", "tetris-replay 1\n0 hard-drop\nend 5 00000000\n");
    let ran = home.run(&["replay", "game.replay", "--review"], "");
    assert!(ran.status == Some(1) && ran.out.is_empty() && ran.err.contains("hash"), "{ran:?}");
}
