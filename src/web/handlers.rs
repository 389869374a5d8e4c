//! What each route does. `docs/web.md` and `docs/phone.md` give the bodies and the answers.

pub mod coach;
pub mod export;
pub mod live;
pub mod picture;
pub mod puzzle;
