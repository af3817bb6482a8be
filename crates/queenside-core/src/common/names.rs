//! Choices by name. Each enum spells its names once, and `FromStr`, the command and Python all
//! look them up here.

use std::fmt::Display;

/// A name that is none of an enum's choices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no {kind} {given:?}; the choices are {}", choices.join(", "))]
pub struct UnknownName {
    kind: &'static str,
    given: String,
    choices: Vec<String>,
}

/// The choice that displays as `given`, in any letter case. `kind` says what is being chosen.
pub fn choose<T: Display>(
    kind: &'static str,
    choices: impl IntoIterator<Item = T>,
    given: &str,
) -> Result<T, UnknownName> {
    let mut others = Vec::new();
    for choice in choices {
        let name = choice.to_string();
        if name.eq_ignore_ascii_case(given) {
            return Ok(choice);
        }
        others.push(name);
    }
    Err(UnknownName { kind, given: given.to_owned(), choices: others })
}

/// The value that a table has for the name `given`, in any letter case.
pub fn look_up<T: Copy>(
    kind: &'static str,
    table: &[(&str, T)],
    given: &str,
) -> Result<T, UnknownName> {
    let name = choose(kind, table.iter().map(|entry| entry.0), given)?;
    Ok(table.iter().find(|entry| entry.0 == name).expect("it was chosen from these").1)
}
