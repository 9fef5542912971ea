//! The flags of the commands that compare answers.

use crate::models::{Mode, Settings};
use crate::nlp::{ChatJudge, Comparing, ExistenceMeasure};

#[derive(clap::Args)]
pub struct JudgeArguments {
    /// How answers are compared
    #[arg(long, value_enum, default_value_t = ExistenceMeasure::Default, conflicts_with = "judge")]
    measure: ExistenceMeasure,
    /// Whether docoracle's own models help to compare [default: auto]
    #[arg(long, value_enum)]
    models: Option<Mode>,
    #[command(flatten)]
    chat: ChatJudgeArguments,
}

#[derive(clap::Args)]
pub struct ChatJudgeArguments {
    /// Let the chat model at this URL compare answers; its key is in DOCORACLE_JUDGE_API_KEY
    #[arg(long, value_name = "URL", value_parser = judge)]
    judge: Option<String>,
    /// The judge's name on its server
    #[arg(long, value_name = "NAME", requires = "judge")]
    judge_model: Option<String>,
}

fn judge(text: &str) -> Result<String, &'static str> {
    let is_known = ["http://", "https://", "cmd:"].iter().any(|start| text.starts_with(start));
    is_known
        .then(|| text.to_owned())
        .ok_or("give a chat server's URL or cmd:COMMAND; --judge-model names the model")
}

impl ChatJudgeArguments {
    pub fn judge(&self) -> Option<ChatJudge> {
        self.judge.clone().map(|model| ChatJudge { model, name: self.judge_model.clone() })
    }
}

impl JudgeArguments {
    pub fn comparing(&self, models: &Settings) -> Comparing {
        Comparing { measure: self.measure, models: models.with(self.models, None), judge: self.chat.judge() }
    }
}
