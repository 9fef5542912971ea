//! The columns that a caller wants, and how they are found among those of a file. Knows no format.

use anyhow::{Result, bail, ensure};

/// What a caller wants from each row.
#[derive(Clone, Copy, Debug)]
pub struct Column<'a> {
    pub(super) role: &'a str,
    /// The best comes first.
    pub(super) names: &'a [&'a str],
    pub(super) is_required: bool,
    is_named: bool,
}

impl<'a> Column<'a> {
    pub const fn new(role: &'a str, names: &'a [&'a str]) -> Self {
        Self { role, names, is_required: true, is_named: false }
    }

    pub const fn optional(self) -> Self {
        Self { is_required: false, ..self }
    }

    /// It is then found by its name or the user's choice, and never guessed from its place or its words.
    pub const fn named(self) -> Self {
        Self { is_named: true, ..self }
    }
}

/// A column, with what the user said of it.
pub struct Wanted<'a> {
    pub column: Column<'a>,
    pub choice: Option<&'a str>,
}

impl<'a> Wanted<'a> {
    pub fn all(columns: &[Column<'a>], choices: &'a [String]) -> Result<Vec<Self>> {
        let mut wanted: Vec<_> = columns.iter().map(|&column| Self { column, choice: None }).collect();
        for choice in choices {
            let (role, name) = choice.split_once('=').unwrap_or((columns[0].role, choice));
            let Some(wanted) = wanted.iter_mut().find(|wanted| key(wanted.column.role) == key(role)) else {
                let roles: Vec<_> = columns.iter().map(|column| column.role).collect();
                bail!("--column {choice} names no role of this command, which has {}", roles.join(", "));
            };
            ensure!(wanted.choice.replace(name.trim()).is_none(), "--column names the {role} twice");
        }
        Ok(wanted)
    }

    /// The position among `names`, of a header or of JSON's fields.
    pub fn find(&self, names: &[impl AsRef<str>]) -> Option<usize> {
        let position = |name: &str| {
            let exact = names.iter().position(|own| own.as_ref().trim() == name);
            exact.or_else(|| names.iter().position(|own| key(own.as_ref()) == key(name)))
        };
        match self.choice {
            Some(choice) => position(choice),
            None => self.column.names.iter().find_map(|name| position(name)),
        }
    }

    /// The position, if the user gave a number.
    pub fn number(&self) -> Option<usize> {
        self.choice?.parse::<usize>().ok()?.checked_sub(1)
    }

    pub fn may_be_guessed(&self) -> bool {
        self.choice.is_none() && !self.column.is_named
    }

    pub fn is_needed(&self) -> bool {
        self.column.is_required || self.choice.is_some()
    }

    pub fn missing(&self, names: &[impl AsRef<str>]) -> anyhow::Error {
        let shown = |name: &str| format!("{:?}", name.chars().take(30).collect::<String>());
        let names = names.iter().map(AsRef::as_ref).filter(|name| !name.is_empty());
        let names = names.take(20).map(shown).collect::<Vec<_>>().join(", ");
        let role = self.column.role;
        match self.choice {
            Some(choice) => anyhow::anyhow!("it has no column {choice:?}, only {names}"),
            None => anyhow::anyhow!("which of {names} holds the {role}? Say so with --column {role}=NAME"),
        }
    }
}

/// Names match whatever their case, spaces and punctuation.
pub fn key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub fn words(text: &str) -> usize {
    text.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count()
}

/// The column that has more words than rows, unlike one of labels, and twice the words of any other.
pub fn wordiest(words: &[usize], rows: usize) -> Option<usize> {
    let (best, &most) = words.iter().enumerate().max_by_key(|(_, count)| **count)?;
    let stands_out = words.iter().enumerate().all(|(other, count)| other == best || count * 2 <= most);
    (most > rows && stands_out).then_some(best)
}
