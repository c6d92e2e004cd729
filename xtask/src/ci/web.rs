//! The real site in headless Chromium, with real keys and touches.
//!
//! As on the desktop, each proof repeats its input until that has had its effect.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use xshell::{Shell, cmd};

use super::lint::DENY;
use super::programs::Programs;
use super::prove;
use crate::showcase;
use crate::tools::Tool;
use crate::waiting::{wait_for, wait_until};
use crate::web::browser::Browser;
use crate::web::server::Server;
use crate::web::{self, phone};

/// For TypeScript, which checks the page's script.
pub const TOOLS: &[Tool] = &[Tool::program("npm", &["npm"])];

/// Its arguments are a new browser, the site's address, and the programs that check its replays.
type Proof = fn(&Browser, &str, &Programs) -> Result<()>;

pub fn check(sh: &Shell) -> Result<()> {
    web::cargo(sh, "clippy")?.args(DENY).run()?;
    let page = sh.clone();
    page.change_dir(web::PAGE);
    cmd!(page, "npm ci --ignore-scripts --no-audit --no-fund").run()?;
    cmd!(page, "npm run check").run()?;

    let programs = Programs::for_checks(sh)?;
    let url = Server::start(web::build(sh)?, 0, "/some/folder/")?.url;
    let proofs: [(&str, Proof); 8] = [
        ("keys play a game, with sound only after the first, and a reload keeps the score", keys),
        ("a replay ends with the host's hash", same_hash),
        ("a dropped replay opens, and can be taken over", dropped),
        ("the bot plays a duel", bot),
        ("a gamepad plays", gamepad),
        ("a hidden tab pauses, and gives its game up to another", tabs),
        ("the game goes on without storage", no_storage),
        ("touches play a game on a phone", touches),
    ];
    for (claim, proof) in proofs {
        let browser = Browser::start()?;
        // With reduced motion, a screen that stands still gives the same screenshot twice.
        let calm = json!([{ "name": "prefers-reduced-motion", "value": "reduce" }]);
        browser.devtools("Emulation.setEmulatedMedia", json!({ "features": calm }))?;
        prove(claim, proof(&browser, &url, &programs).and_then(|()| browser.check_console()))?;
    }
    Ok(())
}

fn before_the_page(browser: &Browser, source: &str) -> Result<()> {
    browser.devtools("Page.addScriptToEvaluateOnNewDocument", json!({ "source": source })).map(drop)
}

/// Repeats `play` until a game has ended. Its replay must have `inputs`, and agree with its score.
fn finish_game(
    browser: &Browser,
    programs: &Programs,
    inputs: &[&str],
    play: impl Fn() -> Result<()>,
) -> Result<()> {
    let replay = wait_for("the game to end", || play().and_then(|()| browser.stored("replays")))?;
    let score: Value = serde_json::from_str(&browser.stored("scores")?.context("no score")?)?;
    let ending = programs.ending_of_text(&replay)?;
    ensure!(ending["over"] == true && ending["score"] == score["score"], "{ending} {score}");
    ensure!(inputs.iter().all(|input| replay.contains(input)), "{replay}");
    Ok(())
}

fn keys(browser: &Browser, url: &str, programs: &Programs) -> Result<()> {
    before_the_page(
        browser,
        "var seen = { contexts: 0, sounds: 0, scrolls: 0 };
        AudioContext = class extends AudioContext { id = seen.contexts++ };
        AudioBufferSourceNode = class extends AudioBufferSourceNode { id = seen.sounds++ };
        addEventListener('keydown', e => seen.scrolls += !e.defaultPrevented && /Space|Arrow|End/.test(e.code));",
    )?;
    let scores_page = || {
        browser.load(url)?;
        ensure!(browser.evaluate("seen.contexts")? == 0, "sound began before a gesture");
        browser.press("End ArrowUp ArrowUp Enter")?;
        browser.picture()
    };
    let empty = scores_page()?;
    ensure!(scores_page()? == empty, "the same page looked different, so looks prove nothing");
    browser.press("Escape Home")?;
    finish_game(browser, programs, &["+left", "+rotate-cw", "+hold", "+hard-drop"], || {
        browser.press("Space ArrowLeft KeyX KeyC")
    })?;
    let seen = browser.evaluate("seen")?;
    ensure!(
        seen["contexts"] == 1 && seen["sounds"].as_u64() > Some(1) && seen["scrolls"] == 0,
        "{seen}"
    );

    let requests =
        browser.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")?;
    let is_own = |name: &Value| {
        name.as_str().is_some_and(|name| name.starts_with(url) || name.starts_with("blob:"))
    };
    ensure!(
        requests.as_array().is_some_and(|all| all.len() >= 3 && all.iter().all(is_own)),
        "{requests}"
    );

    // The setting now stands without the preference that gave it.
    browser.devtools("Emulation.setEmulatedMedia", json!({ "features": [] }))?;
    let filled = scores_page()?;
    ensure!(filled != empty, "the score is not shown after a reload");
    ensure!(scores_page()? == filled, "reduced motion was not kept");
    Ok(())
}

/// The game finds a save that has ended, plays it, and closes it with the hash that it comes to.
pub fn same_hash(browser: &Browser, url: &str, programs: &Programs) -> Result<()> {
    let drops: String = (0..40).map(|n| format!("{} hard-drop\n", 100_000 + 100 * n)).collect();
    let game = format!("{}{drops}", showcase::REPLAY);
    browser.load(url)?;
    browser.store(showcase::SAVE, &game)?;
    browser.load(url)?;
    let (closed, on_host) =
        (browser.stored("replays")?.context("it was not played")?, programs.ending_of_text(&game)?);
    let in_browser = closed.split_whitespace().last();
    ensure!(in_browser == on_host["hash"].as_str(), "{in_browser:?} is not the hash of {on_host}");
    Ok(())
}

fn dropped(browser: &Browser, url: &str, _: &Programs) -> Result<()> {
    browser.load(url)?;
    browser.evaluate(
        r"(() => { const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File(['tetris-replay 1\nseed 77\nend 900000'], 'a.replay'));
            return ondrop(new DragEvent('drop', { dataTransfer })) })()",
    )?;
    browser.next_frames()?;
    browser.press("KeyT")?;
    let saved =
        wait_for("a saved game", || browser.press("Space").and_then(|()| browser.stored("saves")))?;
    ensure!(saved.contains("seed 77"), "{saved}");
    Ok(())
}

fn bot(browser: &Browser, url: &str, programs: &Programs) -> Result<()> {
    browser.load(url)?;
    browser.press(&format!("{}ArrowLeft ArrowLeft", "ArrowDown ".repeat(6)))?;
    wait_until("the bot to clear lines", || {
        // This starts the duel, and resumes it if a slow frame has paused it.
        browser.press("Enter")?;
        let Some(saved) = browser.stored("saves")? else { return Ok(false) };
        ensure!(saved.contains("# opponent bot 10"), "{saved}");
        Ok(programs.ending_of_text(&saved)?["players"][1]["lines"].as_u64() >= Some(2))
    })
}

fn gamepad(browser: &Browser, url: &str, programs: &Programs) -> Result<()> {
    before_the_page(
        browser,
        "var pad = { index: 1, axes: [0, 0], buttons: Array.from(Array(17), () => ({ pressed: false })) };
        navigator.getGamepads = () => [null, pad];",
    )?;
    browser.load(url)?;
    finish_game(browser, programs, &["+left", "+hard-drop"], || {
        [
            "pad.buttons[2].pressed = true",
            "pad.buttons[2].pressed = false, pad.axes[0] = -1",
            "pad.axes[0] = 0",
        ]
        .iter()
        .try_for_each(|change| browser.evaluate(change).and_then(|_| browser.next_frames()))
    })
}

fn tabs(browser: &Browser, url: &str, programs: &Programs) -> Result<()> {
    let drops = || {
        Ok::<_, anyhow::Error>(
            browser.stored("saves")?.unwrap_or_default().matches("+hard-drop").count(),
        )
    };
    let drop_more = || {
        let before = drops()?;
        wait_until("a piece to drop", || {
            browser.press("Space").and_then(|()| browser.next_frames())?;
            Ok(drops()? > before)
        })
    };
    let switch_to = |tab: &Value| browser.post("/window", json!({ "handle": tab }));
    let new_tab = || {
        Ok::<_, anyhow::Error>(
            browser.post("/window/new", json!({ "type": "tab" }))?["handle"].take(),
        )
    };
    let first = new_tab()?;
    switch_to(&first)?;
    browser.load(url)?;
    drop_more()?;
    let second = new_tab()?;
    switch_to(&second)?;
    switch_to(&first)?;
    // A running game shows hundredths of a second.
    wait_until("the picture to stand still", || Ok(browser.picture()? == browser.picture()?))?;
    ensure!(browser.stored("replays")?.is_none(), "the game ran on to its end");

    let loaded = browser.evaluate("performance.timeOrigin")?;
    switch_to(&second)?;
    browser.load(url)?;
    drop_more()?;
    switch_to(&first)?;
    wait_until("the first tab to reload", || {
        Ok(browser.evaluate("performance.timeOrigin").is_ok_and(|now| now != loaded))
    })?;
    let ending = programs.ending_of_text(&browser.stored("saves")?.context("the game is gone")?)?;
    ensure!(ending["pieces"].as_u64() >= Some(2), "{ending}");
    Ok(())
}

fn no_storage(browser: &Browser, url: &str, _: &Programs) -> Result<()> {
    before_the_page(
        browser,
        "var tries = 0;
        Object.defineProperty(window, 'localStorage', { get() { tries++; throw new Error('denied') } });",
    )?;
    browser.load(url)?;
    let (title, tries) = (browser.picture()?, browser.evaluate("tries")?);
    wait_until("the game to try to save", || {
        browser.press("Space")?;
        Ok(browser.evaluate("tries")? != tries)
    })?;
    ensure!(browser.picture()? != title, "the game did not start");
    Ok(())
}

fn touches(browser: &Browser, url: &str, programs: &Programs) -> Result<()> {
    browser.become_phone(1)?;
    browser.load(url)?;
    browser.tap(phone::FIRST_ITEM)?;
    // The picture must have the buttons on it before they can be touched.
    browser.next_frames()?;
    let inputs = ["+left", "+right", "+rotate-ccw", "+rotate-cw", "+hold", "+hard-drop"];
    finish_game(browser, programs, &inputs, || {
        [phone::RESUME].into_iter().chain(phone::BUTTONS).try_for_each(|place| browser.tap(place))
    })
}
