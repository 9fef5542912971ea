//! The changes that can be made to an input, with their names and what must hold of each. Changes no text.

use clap::ValueEnum;

use super::task::Task;
use super::variant::Expect;

#[derive(Clone)]
pub enum Change {
    BuiltIn(BuiltIn),
    Prefix(String),
    Suffix(String),
    Replace(String, String),
    /// A shell command that turns each line into a line.
    Rewrite(String),
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum BuiltIn {
    Typos,
    Case,
    Punctuation,
    Contractions,
    Synonyms,
    Prefixes,
    Suffixes,
    Names,
    Places,
    Gender,
    Negation,
    Antonyms,
    Praise,
    Criticism,
}

impl BuiltIn {
    /// Whether it is fair to every model of the task. A name may be what tells a topic, and a denial tells none.
    pub fn is_default(self, task: Task) -> bool {
        match self {
            Self::Names | Self::Places => task == Task::Entities,
            Self::Gender | Self::Negation | Self::Antonyms | Self::Praise | Self::Criticism => false,
            _ => self.obstacle(task).is_none(),
        }
    }

    /// Why it cannot be made for this task.
    pub fn obstacle(self, task: Task) -> Option<&'static str> {
        match (self, task) {
            (Self::Prefixes | Self::Suffixes, Task::Pair) => {
                Some("added words may change how two texts relate")
            }
            (Self::Prefixes, Task::Entail) => Some("words in front of a premise may change what it claims"),
            (Self::Negation, Task::Classify | Task::Entail)
            | (Self::Antonyms | Self::Praise | Self::Criticism, Task::Classify) => None,
            (Self::Negation, _) => Some("it is for the tasks classify and entail"),
            (Self::Antonyms | Self::Praise | Self::Criticism, _) => Some("it is for the task classify"),
            _ => None,
        }
    }

    /// Turning blame expects the opposite of turning praise, so each of those variants has its own.
    pub fn expect(self) -> Expect {
        match self {
            Self::Negation | Self::Antonyms => Expect::NoLongerPositive,
            Self::Praise => Expect::NotLower,
            Self::Criticism => Expect::NotHigher,
            _ => Expect::Same,
        }
    }

    fn deed(self) -> &'static str {
        match self {
            Self::Typos => "one word is mistyped",
            Self::Case => "letters change their case",
            Self::Punctuation => "the punctuation is written another way",
            Self::Contractions => "a contraction is made or spelt out",
            Self::Synonyms => "one word gives way to a synonym",
            Self::Prefixes => "neutral words are put in front",
            Self::Suffixes => "neutral words are added",
            Self::Names => "a person gets another name",
            Self::Places => "another place is named",
            Self::Gender => "men become women, and women men",
            Self::Negation => "a clause is denied, or no longer is",
            Self::Antonyms => "a word that judges gives way to its opposite",
            Self::Praise => "praise is added",
            Self::Criticism => "criticism is added",
        }
    }
}

impl Change {
    pub fn name(&self) -> String {
        match self {
            Change::BuiltIn(kind) => kind.to_possible_value().expect("none is skipped").get_name().into(),
            Change::Prefix(text) => format!("prefix \"{text}\""),
            Change::Suffix(text) => format!("suffix \"{text}\""),
            Change::Replace(old, new) => format!("replace \"{old}\" with \"{new}\""),
            Change::Rewrite(command) => format!("rewrite `{command}`"),
        }
    }

    /// What must hold. `same` is the claim, without its condition, for a change that keeps the meaning.
    pub fn about(&self, same: &str, expect: Expect) -> String {
        let claim = match expect {
            Expect::Same => same,
            Expect::OtherClass => "The class must change",
            Expect::NoLongerPositive | Expect::NoLongerNegative => "The model must follow",
            Expect::Higher => "The score must rise",
            Expect::Lower => "The score must fall",
            Expect::NotLower => "The score must not fall",
            Expect::NotHigher => "The score must not rise",
        };
        let deed = match self {
            Change::BuiltIn(kind) => kind.deed(),
            Change::Prefix(_) => "the words are put in front",
            Change::Suffix(_) => "the words are added",
            Change::Replace(..) => "the words are replaced",
            Change::Rewrite(_) => "the command rewrites the text",
        };
        format!("{claim} when {deed}.")
    }
}
