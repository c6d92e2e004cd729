//! The site, and a browser that is set up to be tested in.

use std::path::PathBuf;
use std::sync::LazyLock;

use anyhow::Result;
use serde_json::{Value, json};
use xtask::web::browser::Browser;
use xtask::web::server::Server;

/// A copy of the site, which no later build changes.
pub static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    super::build(|sh| {
        let copy = super::shared_folder(sh, "site")?;
        for file in sh.read_dir(xtask::web::build(sh)?)? {
            sh.copy_file(file, &copy)?;
        }
        Ok(copy)
    })
});

/// The site's address. It is under a path, as on a file host that is shared.
pub static SITE: LazyLock<String> =
    LazyLock::new(|| Server::start(FOLDER.clone(), 0, "/some/folder/").expect("a free port").url);

/// Does for a page what `examples/steady_clock.rs` does for a program.
const STEADY_CLOCK: &str = "{
    const real = performance.now.bind(performance);
    let [then, given] = [0, 0];
    performance.now = () => { const now = real(); given += Math.min(now - then, 40); then = now; return given };
}";

/// Runs `test` in a new browser, whose console must stay clean.
pub fn in_a_browser(test: impl FnOnce(&Browser) -> Result<()>) -> Result<()> {
    let browser = Browser::start()?;
    prepare_tab(&browser)?;
    test(&browser)?;
    browser.check_console()
}

/// Opens a tab and goes to it. Returns what [`switch_to`] takes.
pub fn new_tab(browser: &Browser) -> Result<Value> {
    let tab = browser.post("/window/new", json!({ "type": "tab" }))?["handle"].take();
    switch_to(browser, &tab)?;
    prepare_tab(browser)?;
    Ok(tab)
}

pub fn switch_to(browser: &Browser, tab: &Value) -> Result<()> {
    browser.post("/window", json!({ "handle": tab })).map(drop)
}

/// Has this tab run a script before each page that it loads.
pub fn before_the_page(browser: &Browser, source: &str) -> Result<()> {
    browser.devtools("Page.addScriptToEvaluateOnNewDocument", json!({ "source": source })).map(drop)
}

fn prepare_tab(browser: &Browser) -> Result<()> {
    // With reduced motion, a screen that stands still gives the same screenshot twice.
    let calm = json!([{ "name": "prefers-reduced-motion", "value": "reduce" }]);
    browser.devtools("Emulation.setEmulatedMedia", json!({ "features": calm }))?;
    before_the_page(browser, STEADY_CLOCK)
}
