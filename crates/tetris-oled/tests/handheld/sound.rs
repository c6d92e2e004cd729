use tetris_core::Preset;
use tetris_oled::Keys;

use crate::bench::Bench;

/// The pitches from the last lock on, once the buzzer has fallen silent.
fn melody(bench: &mut Bench) -> Vec<u32> {
    bench.wait(800);
    let mut tones = std::mem::take(&mut bench.board().tones);
    assert_eq!(tones.pop(), Some(None));
    tones.dedup();
    tones.into_iter().flatten().map(|tone| tone.hertz()).collect()
}

#[test]
fn a_lock_a_clear_four_lines_and_the_end_each_have_their_melody() {
    let after = |play: fn(&mut Bench)| {
        let mut bench = Bench::playing(Preset::Modern);
        play(&mut bench);
        melody(&mut bench)
    };
    assert_eq!(after(|bench| bench.tap(Keys::DROP)), [393]);
    assert!(after(|bench| bench.clear(1)).ends_with(&[657, 781]));
    assert!(after(|bench| bench.clear(4)).ends_with(&[520, 657, 781, 1041, 781, 1041, 1329]));
    assert!(after(Bench::top_out).ends_with(&[520, 393, 330, 261]));
}

#[test]
fn the_game_goes_on_under_a_melody() {
    let mut bench = Bench::playing(Preset::Modern);
    bench.clear(4);
    bench.tap(Keys::LEFT);
    assert_eq!(bench.inputs().last(), Some(&"-left"));
    assert!(bench.board().tones.last().unwrap().is_some());
}

#[test]
fn down_mutes_and_that_is_remembered() {
    let mut bench = Bench::playing(Preset::Modern);
    bench.tap(Keys::PAUSE);
    bench.tap(Keys::DOWN);
    let mut next_day = Bench::at_title(Preset::Modern, bench.board().stored);
    next_day.tap(Keys::TURN);
    next_day.top_out();
    next_day.wait(5000);
    assert_eq!(next_day.board().tones, []);
    next_day.tap(Keys::DOWN);
    assert_eq!(melody(&mut next_day), [657, 781]);
}
