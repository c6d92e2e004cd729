//! Rules files and piece files.

use tetris_core::rules::{Gravity, Kicks, Locking, StartColumn};
use tetris_core::{Preset, Rotation, Span, Turn};
use tetris_formats::{pieces, rules};

#[test]
fn printing_a_preset_and_reading_it_back_gives_equal_rules_from_any_base() {
    for preset in Preset::ALL {
        let printed = rules::print(preset.rules());
        for base in Preset::ALL {
            let text = printed.replace(
                &format!("base = \"{}\"", preset.name()),
                &format!("base = '{}'", base.name()),
            );
            assert_ne!(text, printed);
            assert_eq!(&rules::parse(&text).unwrap(), preset.rules(), "{preset:?} over {base:?}");
        }
    }
}

#[test]
fn a_file_may_give_only_what_differs_from_its_base() {
    let mut expected = *Preset::Pivot.rules().spec();
    (expected.width, expected.start.column) = (12, StartColumn::Random);
    assert_eq!(
        rules::parse("width = 12\nstart_column = 'random'\nbase = 'pivot'").unwrap().spec(),
        &expected
    );
    assert_eq!(&rules::parse("hold = true").unwrap(), Preset::Modern.rules());
}

#[test]
fn kicks_can_be_set_by_name_or_turn_by_turn() {
    let spec = *rules::parse("long_kicks = 'none'\n[kicks]\nleft_to_up = [[0, 0], [3, -1]]")
        .unwrap()
        .spec();
    assert_eq!(spec.long_kicks, Kicks::NONE);
    assert_eq!(spec.kicks.get(Rotation::Left, Turn::Clockwise).as_slice(), [(0, 0), (3, -1)]);
}

#[test]
fn times_are_milliseconds_or_frames() {
    let spec = *rules::parse("gravity = '3 frames'\nlock_delay = 250.5").unwrap().spec();
    assert!(matches!(spec.gravity, Gravity::Table(table) if *table == [Span::from_frames(3)]));
    assert_eq!(spec.locking, Locking::Delay { delay: Span::from_micros(250_500), resets: 15 });
}

#[test]
fn the_arcades_frames_print_as_milliseconds() {
    let printed = rules::print(Preset::Arcade.rules());
    let mut settings = printed.lines().filter(|line| !line.starts_with('#'));
    assert!(settings.all(|line| !line.contains("frame")) && printed.contains("\nlock_delay = 500"));
}

#[test]
fn gravity_may_step_by_level_or_grow_with_time() {
    let gravity = |text| rules::parse(text).unwrap().spec().gravity;
    let steps = [(1, Span::from_millis(800)), (20, Span::ZERO)];
    assert!(
        matches!(gravity("gravity = [[1, 800], [20, 0]]"), Gravity::Steps(list) if *list == steps)
    );
    assert_eq!(
        gravity("gravity = { start = 1000, after_seconds = 120, growth = 0.2 }"),
        Gravity::Rising { start: Span::from_millis(1000), after: 120, growth: 200 }
    );
}

#[test]
fn none_takes_away_a_limit_or_a_list() {
    let text = "base = 'versus'\ngarbage_most_at_once = 'none'\ngarbage_combo_floor_steps = []";
    let attack = rules::parse(text).unwrap().spec().garbage.unwrap();
    assert_eq!((attack.most_at_once, attack.combo_floor_steps), (None, None));
}

#[test]
fn pieces_need_only_a_shape() {
    let rules =
        rules::parse("[[pieces]]\nshape = ' #/###'\n[[pieces]]\nshape = '##'\nname = 'd'").unwrap();
    assert_eq!(pieces::print(&rules.spec().pieces), ".#.\n###\n\n##\n");
    assert_eq!(rules.spec().pieces.iter().map(|piece| piece.name).collect::<String>(), "AD");
}

#[test]
fn a_mistake_names_its_line_and_suggests_what_is_right() {
    for (text, line, cause) in [
        ("hold = true\nwidht = 12", 2, "did you mean `width`?"),
        ("\nbase = 'clasic'", 2, "did you mean `classic`?"),
        ("\n\nwidth = 3", 3, "from 4 to 16, not `3`"),
        ("width = 'ten'", 1, "from 4 to 16"),
        ("width = 12\nWidth = 11", 2, "twice"),
        (" \n", 1, "empty"),
        ("hold = 1", 1, "true or false"),
        ("randomizer = 'bags'", 1, "did you mean `bag`?"),
        ("hold = true\nwidth 12", 2, "key = value"),
        ("gravity = [\n100,\n-1,\n]", 3, "0 to 60000 ms"),
        ("gravity = nan", 1, "0 to 60000 ms"),
        ("gravity = []", 1, "1 to 32 entries"),
        ("\ngravity = { start = 5, step = 1, floor = 9 }", 2, "floor"),
        ("\ngravity = [[1, 9], [1, 5]]", 2, "level"),
        ("gravity = [[1, 9], 5]", 1, "a level and a time"),
        ("gravity = { start = 9, after_seconds = 1, growth = 0.0001 }", 1, "three decimals"),
        ("ghost_below = '50'", 1, "number from 0 to 65535"),
        ("ghost_below = 'never'", 1, "or write \"none\""),
        ("\ngarbage_most_at_once = 0", 2, "at least 1 row"),
        ("\ngarbage_combo_floor_steps = [0]", 2, "at least 1"),
        ("\nlevel_up = { sections_to = 1 }", 2, "at least 2"),
        ("\nlock_delay = 0", 2, "at least 1 ms"),
        ("base = 'classic'\nlock_delay = 100", 2, "without lock = \"delay\""),
        ("points = [1, 2]", 1, "6 numbers"),
        ("\nkicks.up_to_rigth = [[0, 0]]", 2, "did you mean `kicks.up_to_right`?"),
        ("kicks.up_to_left = [[8, 0]]", 1, "-7 to 7"),
        ("\nstart_column = 10", 2, "less than the width"),
        ("pieces = [\n{ shape = '#' },\n{ shape = '######' },\n]", 3, "5x5"),
        ("pieces = [{ shape = '#', color = 1 }]", 1, "did you mean `colour`?"),
        ("width = 4\npieces = [{ shape = '#####' }]", 2, "cannot start"),
    ] {
        let error = rules::parse(text).unwrap_err();
        assert!(
            error.line() == Some(line) && error.cause().contains(cause),
            "{text:?} gave: {error}"
        );
    }
}

fn shapes(text: &str) -> String {
    pieces::print(&pieces::parse(text).unwrap())
}

#[test]
fn a_piece_file_is_shapes_between_blank_lines() {
    assert_eq!(shapes(" 1\n111\n\n1\n1\n11\n\n11\n11\n"), ".#.\n###\n\n#.\n#.\n##\n\n##\n##\n");
}

#[test]
fn any_space_dot_underscore_or_zero_is_empty_and_margins_are_cropped() {
    assert_eq!(shapes("........\n.._0\u{a0}\u{3000}x\n.....@/\n........"), ".#\n##\n");
}

#[test]
fn a_tab_is_fine_where_its_width_does_not_matter() {
    assert_eq!(shapes("\t#\t\n\t##\n\t\n#"), "#.\n##\n\n#\n");
}

#[test]
fn a_bad_piece_file_gets_a_message_with_the_line() {
    for (text, line, cause) in [
        ("#\n\n######", 3, "6 wide and 1 high"),
        ("#\n\n\n#\n#\n#\n#\n#\n#", 4, "1 wide and 6 high"),
        (&"#\n\n".repeat(33), 65, "32 shapes"),
        ("\n \n", 1, "no shapes"),
        ("#\n\n...", 3, "no cells"),
        ("###\n\t#", 2, "tab"),
        ("#\t#", 1, "tab"),
    ] {
        let error = pieces::parse(text).unwrap_err();
        assert!(
            error.line() == Some(line) && error.cause().contains(cause),
            "{text:?} gave: {error}"
        );
    }
    assert_eq!(pieces::parse(&"#\n\n".repeat(32)).unwrap().len(), 32);
}
