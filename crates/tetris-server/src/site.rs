//! Finds the browser game, and serves its folder and nothing else.

use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use axum::extract::{self, Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use tetris_net::Code;
use tower_http::services::ServeFile;

use crate::Shared;

/// What to tell whoever runs a server that has no site.
pub const NO_SITE: &str = "There is no site to serve, so browsers cannot join. The release archive has \
    one, and `cargo xtask build web` makes one in target/web; name its folder with --site.";

const INDEX: &str = "index.html";

/// The site beside this program in the archive, or in the target folder that it was built in.
pub fn find_site() -> Option<PathBuf> {
    let program = std::env::current_exe().ok()?.canonicalize().ok()?;
    let top = program.parent()?.parent()?;
    let places = [top.join("share/tetris/web"), top.join("web"), "target/web".into()];
    places.into_iter().find(|place| place.join("tetris.wasm").is_file())
}

/// The folder's real path, if it holds a site.
pub(crate) fn checked(folder: &Path) -> io::Result<PathBuf> {
    let found = folder.join(INDEX).metadata().and_then(|_| folder.canonicalize());
    found.map_err(|error| {
        io::Error::new(error.kind(), format!("{}: {error}", folder.join(INDEX).display()))
    })
}

/// A room's link gets the page whether there is such a room or not, so it is no way to try codes.
pub(crate) async fn serve(
    State(shared): State<Arc<Shared>>,
    path: Option<extract::Path<String>>,
    request: Request,
) -> Response {
    let path = path.map(|extract::Path(path)| path).filter(|path| path.parse::<Code>().is_err());
    let file = match (&shared.config.site, path.as_deref()) {
        (Some(site), path) => within(site, path.unwrap_or(INDEX).as_ref()).await,
        (None, None) => {
            let text = format!("Join with `tetris join` and this page's address.\n\n{NO_SITE}\n");
            return (StatusCode::NOT_FOUND, text).into_response();
        }
        (None, Some(_)) => None,
    };
    let served = match file {
        Some(file) => ServeFile::new(file).precompressed_gzip().try_call(request).await.ok(),
        None => None,
    };
    let headers = [
        (header::CACHE_CONTROL, "no-cache"),
        (header::VARY, "accept-encoding"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // The address has the room's code in it.
        (header::REFERRER_POLICY, "no-referrer"),
    ];
    served.map_or_else(
        || (StatusCode::NOT_FOUND, "Not found\n").into_response(),
        |it| (headers, it).into_response(),
    )
}

/// The file at `path`, unless that is hidden, or leads out of `site` by any way.
async fn within(site: &Path, path: &Path) -> Option<PathBuf> {
    let is_plain = |part| matches!(part, Component::Normal(name) if !name.as_encoded_bytes().starts_with(b"."));
    let file = path.components().all(is_plain).then(|| site.join(path))?;
    let file = tokio::fs::canonicalize(file).await.ok().filter(|file| file.starts_with(site))?;
    tokio::fs::metadata(&file).await.ok()?.is_file().then_some(file)
}
