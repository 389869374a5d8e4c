//! The one typeface.

/// Inter Medium, cut down to Latin, Greek and Cyrillic. `inter-OFL.txt` is its licence.
pub(crate) static INTER: &[u8] = include_bytes!("inter.ttf");
