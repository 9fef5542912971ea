//! The environment variables and system properties that a user passes in to the code under test.

use std::ffi::OsString;

use serde::{Deserialize, Serialize};

/// `NAME=value`, or `NAME` for the value that docoracle itself has.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(try_from = "String")]
pub struct Variable(String);

/// `name=value`, or `name` for an empty value, as after `java -D`.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(try_from = "String")]
pub struct Property(String);

impl Variable {
    pub fn name(&self) -> &str {
        name_in(&self.0)
    }

    /// None if it is to be passed on and is not set.
    pub fn value(&self) -> Option<OsString> {
        self.0.split_once('=').map_or_else(|| std::env::var_os(&self.0), |(_, value)| Some(value.into()))
    }
}

impl Property {
    pub fn argument(&self) -> String {
        format!("-D{}", self.0)
    }
}

impl TryFrom<String> for Variable {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        checked(text, &["HOME", "TMPDIR"]).map(Self)
    }
}

impl TryFrom<String> for Property {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        checked(text, &["user.home", "user.dir", "java.io.tmpdir", "java.class.path"]).map(Self)
    }
}

fn name_in(text: &str) -> &str {
    text.split_once('=').map_or(text, |(name, _)| name)
}

fn checked(text: String, reserved: &[&str]) -> Result<String, String> {
    match name_in(&text) {
        name if reserved.contains(&name) => Err(format!("docoracle sets {name} for each JVM; take it out")),
        name if name.is_empty() || name.contains(char::is_whitespace) || text.contains('\0') => {
            Err("write a name, or a name and its value as `name=value`".into())
        }
        _ => Ok(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn variable(text: &str) -> Result<Variable, String> {
        text.to_owned().try_into()
    }

    #[test]
    fn a_value_is_given_or_passed_on() {
        let given = variable("URL=a=b").unwrap();
        assert_eq!((given.name(), given.value()), ("URL", Some("a=b".into())));
        assert_eq!(variable("PATH").unwrap().value(), std::env::var_os("PATH"));
    }

    #[test]
    fn what_no_process_can_be_given_and_the_sandboxs_own_folders_are_refused() {
        for text in ["", "=a", "A = b", "A=\0", "HOME", "TMPDIR=/tmp"] {
            assert!(variable(text).is_err(), "{text:?}");
        }
        assert!(Property::try_from("user.home=/".to_owned()).unwrap_err().contains("user.home"));
    }
}
