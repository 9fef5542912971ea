//! The flags of the commands that compare answers.

use crate::models::{Mode, Settings};
use crate::nlp::{Comparing, ExistenceMeasure};

#[derive(clap::Args)]
pub struct JudgeArguments {
    /// How answers are compared
    #[arg(long, value_enum, default_value_t = ExistenceMeasure::Default)]
    measure: ExistenceMeasure,
    /// Whether docoracle's own models help to compare [default: auto]
    #[arg(long, value_enum)]
    models: Option<Mode>,
}

impl JudgeArguments {
    pub fn comparing(&self, models: &Settings) -> Comparing {
        Comparing { measure: self.measure, models: models.with(self.models, None) }
    }
}
