//! Turns a terminal's key events into strokes, whether or not it reports releases.

use terminput::{
    KeyCode, KeyEvent, KeyEventKind, KeyEventState, KeyModifiers, ModifierDirection,
    ModifierKeyCode,
};
use tetris_app::{Key, Stroke};

#[derive(Default)]
pub struct Keyboard {
    /// Whether the terminal has said that it reports releases, or has shown that it does.
    pub reports_releases: bool,
    down: Vec<Key>,
}

impl Keyboard {
    pub fn stroke(&mut self, event: &KeyEvent) -> Option<(Key, Stroke)> {
        self.reports_releases |= event.kind != KeyEventKind::Press;
        let key = key_of(event)?;
        let stroke = match event.kind {
            _ if !self.reports_releases => Stroke::Tap,
            KeyEventKind::Release => {
                self.down.retain(|&other| other != key);
                Stroke::Release
            }
            // Windows reports the keyboard's own repeats as presses.
            _ if self.down.contains(&key) => Stroke::Repeat,
            _ => {
                self.down.push(key);
                Stroke::Press
            }
        };
        Some((key, stroke))
    }

    /// Takes every key as up, since their releases will go elsewhere.
    pub fn forget(&mut self) {
        self.down.clear();
    }

    /// The character that an event types. The kitty protocol leaves applying Shift to us.
    pub fn typed(event: &KeyEvent) -> Option<char> {
        let KeyCode::Char(symbol) = event.code else { return None };
        let capital = event.modifiers.contains(KeyModifiers::SHIFT)
            != event.state.contains(KeyEventState::CAPS_LOCK);
        if capital { symbol.to_uppercase().next() } else { Some(symbol) }
    }
}

fn key_of(event: &KeyEvent) -> Option<Key> {
    Some(match event.code {
        KeyCode::Char(digit @ '0'..='9') if event.state.contains(KeyEventState::KEYPAD) => {
            Key::Keypad(digit as u8 - b'0')
        }
        KeyCode::Char(symbol) => Key::typing(symbol),
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Escape,
        KeyCode::Tab => Key::Tab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Insert => Key::Insert,
        KeyCode::Delete => Key::Delete,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::F(number @ 1..=24) => Key::F(number),
        KeyCode::Modifier(modifier, side) => {
            let [left, right] = match modifier {
                ModifierKeyCode::Shift => [Key::LeftShift, Key::RightShift],
                ModifierKeyCode::Control => [Key::LeftCtrl, Key::RightCtrl],
                ModifierKeyCode::Alt => [Key::LeftAlt, Key::RightAlt],
                _ => return None,
            };
            if side == ModifierDirection::Right { right } else { left }
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use KeyEventKind::{Press, Release, Repeat};

    use super::*;

    fn strokes(mut keyboard: Keyboard, events: &[(char, KeyEventKind)]) -> Vec<Stroke> {
        let event = |&(symbol, kind)| KeyEvent::new(KeyCode::Char(symbol)).kind(kind);
        events.iter().map(event).map(|event| keyboard.stroke(&event).unwrap().1).collect()
    }

    #[test]
    fn each_event_is_a_tap_until_the_terminal_shows_that_it_reports_more() {
        let events = [('x', Press), ('x', Press), ('x', Repeat), ('x', Repeat), ('x', Release)];
        let expected = [Stroke::Tap, Stroke::Tap, Stroke::Press, Stroke::Repeat, Stroke::Release];
        assert_eq!(strokes(Keyboard::default(), &events), expected);
    }

    #[test]
    fn on_windows_neither_a_repeat_nor_a_release_is_a_second_press_whatever_the_case() {
        let keyboard = Keyboard { reports_releases: true, down: Vec::new() };
        let events = [('x', Press), ('X', Press), ('X', Release), ('x', Press)];
        assert_eq!(
            strokes(keyboard, &events),
            [Stroke::Press, Stroke::Repeat, Stroke::Release, Stroke::Press]
        );
    }
}
