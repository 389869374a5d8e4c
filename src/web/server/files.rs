//! The page's files, embedded in the binary.

use axum::Router;
use axum::http::header;
use axum::routing::get;
use include_dir::{Dir, include_dir};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/web/page");
const SAMPLE: &[u8] = include_bytes!("../../../fixtures/photos/newspaper.jpg");

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("jpg") => "image/jpeg",
        Some("webmanifest") => "application/manifest+json",
        _ => "application/octet-stream",
    }
}

fn with_file(router: Router, path: &str, content: &'static [u8]) -> Router {
    let headers = [(header::CONTENT_TYPE, media_type(path))];
    let address = format!("/{}", if path == "index.html" { "" } else { path });
    router.route(&address, get(async move || (headers, content)))
}

fn with_folder(mut router: Router, folder: &'static Dir) -> Router {
    for file in folder.files() {
        router = with_file(router, &file.path().to_string_lossy(), file.contents());
    }
    folder.dirs().fold(router, with_folder)
}

pub fn router() -> Router {
    with_file(with_folder(Router::new(), &PAGE), "sample.jpg", SAMPLE)
}
