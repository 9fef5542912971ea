//! The relations of `qa`, and the questions that each applies to. Asks nothing.

use crate::english::Form;
use crate::nlp::Relation;

const NO_YES_NO: &str = "the model cannot answer yes or no";
const NO_CONTEXT: &str = "--request-template has no {context}";

/// What the model under test can be asked.
#[derive(Clone, Copy)]
pub(super) struct Abilities {
    pub answers_yes_no: bool,
    pub takes_context: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Family {
    Mr1,
    Mr2,
    Mr3,
    AddedToQuestion,
    AddedToContext,
    AddedToBoth,
}

impl Family {
    pub const ALL: [Family; 6] = [
        Family::Mr1,
        Family::Mr2,
        Family::Mr3,
        Family::AddedToQuestion,
        Family::AddedToContext,
        Family::AddedToBoth,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Family::Mr1 => "MR1",
            Family::Mr2 => "MR2",
            Family::Mr3 => "MR3",
            Family::AddedToQuestion => "added-to-question",
            Family::AddedToContext => "added-to-context",
            Family::AddedToBoth => "added-to-both",
        }
    }

    fn about(self) -> &'static str {
        match self {
            Family::Mr1 => "Asked about another phrase of its own statement, the model gives that phrase.",
            Family::Mr2 => "Asked whether its own statement is true, the model says yes.",
            Family::Mr3 => {
                "Asked about a phrase of what it affirmed, the model gives it; of what it denied, it does not."
            }
            Family::AddedToQuestion => {
                "An irrelevant sentence before the question leaves the answer the same."
            }
            Family::AddedToContext => "An irrelevant sentence after the context leaves the answer the same.",
            Family::AddedToBoth => {
                "Irrelevant sentences in both question and context leave the answer the same."
            }
        }
    }

    /// Why the relation does not apply to a question of this form.
    pub(super) fn obstacle(self, form: Option<Form>, abilities: Abilities) -> Option<&'static str> {
        let Abilities { answers_yes_no, takes_context } = abilities;
        match (self, form) {
            (Family::AddedToContext | Family::AddedToBoth, _) if !takes_context => Some(NO_CONTEXT),
            (Family::Mr2, _) if !answers_yes_no => Some(NO_YES_NO),
            (Family::Mr1 | Family::Mr2, Some(Form::YesNo | Form::EitherOr)) => Some("it needs a wh-question"),
            (Family::Mr3, Some(Form::Wh) | None) if !answers_yes_no => {
                Some("it needs an either/or question, or a model that can answer yes or no")
            }
            (Family::Mr3, Some(Form::Wh) | None) => Some("it needs a yes/no or either/or question"),
            (_, Some(Form::YesNo)) if !answers_yes_no => Some(NO_YES_NO),
            _ => None,
        }
    }

    pub(super) fn relation(self, forms: &[Option<Form>], abilities: Abilities) -> Relation {
        let obstacles: Option<Vec<_>> = forms.iter().map(|&form| self.obstacle(form, abilities)).collect();
        let reason = obstacles
            .and_then(|all| all.iter().copied().find(|&own| own == NO_YES_NO).or(all.first().copied()));
        Relation { not_run: reason.map(String::from), ..Relation::new(self.name(), self.about()) }
    }
}
