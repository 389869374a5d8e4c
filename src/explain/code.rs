//! Enums that flags and JSON name by a word.

use crate::base::error::{ErrorKind, Result};
use crate::base::prose::list;

/// The choice that has this code. Case is ignored, and a hyphen or a space passes for an underscore.
pub fn choice_named<T: Copy>(name: &str, noun: &str, choices: &[T], code: fn(T) -> &'static str) -> Result<T> {
    let wanted = name.trim().to_lowercase().replace(['-', ' '], "_");
    choices.iter().copied().find(|&choice| code(choice) == wanted).ok_or_else(|| {
        let codes = list(choices.iter().copied().map(code), "or");
        ErrorKind::Usage.because(format_args!("{name:?} is not a {noun}; choose {codes}"))
    })
}

/// Parsing, serde and display in words, for an enum that has `ALL` and `code`.
macro_rules! known_by_code {
    ($type:ident, $noun:literal) => {
        impl std::str::FromStr for $type {
            type Err = $crate::base::error::Error;

            fn from_str(name: &str) -> Result<$type, Self::Err> {
                $crate::explain::code::choice_named(name, $noun, $type::ALL, $type::code)
            }
        }

        /// The code, with spaces for its underscores.
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(&self.code().replace('_', " "))
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.code())
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<$type, D::Error> {
                <String as serde::Deserialize>::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use known_by_code;
