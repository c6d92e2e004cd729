//! Calls into `web/page.js`.

#![allow(unsafe_code, reason = "this is the boundary with JavaScript")]

use std::time::Duration;

// SAFETY: page.js defines each of these with these types. Those marked safe take no pointers.
#[link(wasm_import_module = "env")]
unsafe extern "C" {
    /// Runs a service with two arguments, all three given as `[address, length]`. Keeps its answer,
    /// and gives the length of that: -1 if there is none, and -2 minus the length for an error.
    #[link_name = "call"]
    fn call_service(texts: *const [usize; 6]) -> isize;
    fn take_answer(to: *mut u8);
    #[link_name = "add_sound"]
    fn copy_sound(samples: *const f32, count: usize, rate: u32);
    /// Plays the sound that was added in this place.
    pub(super) safe fn play(sound: usize);
    /// The last sound that was added is the music, which plays while its gain is above zero.
    pub(super) safe fn set_gains(effects: f32, music: f32);
    safe fn clock() -> f64;
    safe fn event_time() -> f64;
}

/// Runs one of the page's services. The error is what it threw.
pub(super) fn call(service: &str, first: &str, second: &str) -> Result<Option<String>, String> {
    let [a, b, c] = [service, first, second].map(|text| text.as_ptr().expose_provenance());
    let texts = [a, service.len(), b, first.len(), c, second.len()];
    // SAFETY: the page only reads the three texts, which outlive the call.
    let status = unsafe { call_service(&texts) };
    if status == -1 {
        return Ok(None);
    }
    let mut bytes = vec![0; if status < 0 { -2 - status } else { status } as usize];
    // SAFETY: the page writes as many bytes as it has just said that it has.
    unsafe { take_answer(bytes.as_mut_ptr()) };
    let text = String::from_utf8_lossy(&bytes).into_owned();
    if status < 0 { Err(text) } else { Ok(Some(text)) }
}

/// The answer of a service that takes nothing; empty if it fails.
pub(super) fn ask(service: &str) -> String {
    call(service, "", "").ok().flatten().unwrap_or_default()
}

pub(super) fn is(service: &str) -> bool {
    ask(service) == "true"
}

pub(super) fn add_sound(samples: &[f32], rate: u32) {
    // SAFETY: the page copies the samples before it returns.
    unsafe { copy_sound(samples.as_ptr(), samples.len(), rate) }
}

/// The time since the page began to load.
pub(super) fn now() -> Duration {
    Duration::try_from_secs_f64(clock() / 1000.0).unwrap_or_default()
}

/// The time of the oldest key or touch event that has not been asked about.
pub(super) fn next_event_time() -> Duration {
    Duration::try_from_secs_f64(event_time() / 1000.0).unwrap_or_default()
}
