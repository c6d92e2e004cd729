//! Takes the screenshots in docs/images, from the real desktop and browser games.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::desktop::screen::Screen;
use crate::waiting::wait_until;
use crate::web::browser::Browser;
use crate::web::server::Server;
use crate::{desktop, web};

/// A saved game, one hard drop from a tetris.
pub const SHOWCASE: &str = include_str!("showcase.replay");

/// Places on the screen of the phone that the browser imitates.
pub const PHONE_FIRST_ITEM: (u32, u32) = (120, 175);
pub const PHONE_RESUME: (u32, u32) = (195, 385);
pub const PHONE_DROP: (u32, u32) = (125, 790);

pub fn take(sh: &Shell) -> Result<()> {
    desktop::build(sh)?;
    let screen = Screen::start()?;
    let home = screen.home("")?;
    sh.write_file(home.file("saves/game.replay"), SHOWCASE)?;
    let drops = |saved: &str| saved.matches("hard-drop").count();
    let window = screen.open(&crate::target_dir().join("release/tetris-desktop"), &home, "")?;
    window.xdotool("sleep 1 key Return Return sleep 1.8 key space sleep 0.24")?;
    save(sh, "desktop", &window.picture("ppm")?, "100%")?;
    wait_until("the drop", || Ok(drops(&home.saved()) > drops(SHOWCASE)))?;
    window.end("TERM")?;

    let (server, browser) = (Server::start(web::build(sh)?, 0, "/")?, Browser::start()?);
    browser.become_phone(2)?;
    browser.load(&server.url)?;
    browser.store("saves/game.replay", SHOWCASE)?;
    browser.load(&server.url)?;
    browser.tap(PHONE_FIRST_ITEM)?;
    browser.next_frames()?;
    browser.tap(PHONE_RESUME)?;
    std::thread::sleep(std::time::Duration::from_millis(2200));
    save(sh, "web", &browser.picture()?, "x720")
}

fn save(sh: &Shell, name: &str, picture: &[u8], size: &str) -> Result<()> {
    let file = format!("docs/images/{name}.png");
    let convert = cmd!(sh, "convert - -resize {size} -strip -depth 8 -quality 95 {file}");
    Ok(convert.stdin(picture).run()?)
}
