//! What each route does. `docs/web.md`, `docs/shelf.md` and `docs/phone.md` give the bodies and the answers.

pub mod coach;
pub mod collection;
pub mod export;
pub mod generate;
pub mod live;
pub mod picture;
pub mod publish;
pub mod puzzle;
