//! What must hold of anything that a model says.

use super::labels::{Token, label_in, label_scores};
use super::protocol::{Output, Task};

/// A reply is an error of one line, or survives the cache. A chat's tokens give a distribution.
pub fn reply(line: &str) {
    for task in
        [Task::Answer, Task::Classify, Task::Embed, Task::Entail, Task::Entities, Task::Fill, Task::States]
    {
        match task.outputs(line, &[r#"{"spans":[[0,1]]}"#]) {
            Ok(outputs) => {
                let stored = Output::from_bytes(&outputs[0].to_bytes());
                assert!(stored.is_some_and(|stored| stored.agrees_with(&outputs[0])), "{task:?}");
            }
            Err(error) => assert!(!format!("{error:#}").contains('\n'), "{error:#}"),
        }
    }
    let labels = ["very good", "very bad", "fair"].map(String::from);
    let chosen = label_in(line, &labels).map_or(0, |mention| mention.label);
    if let Ok(tokens) = serde_json::from_str::<Vec<Token>>(line) {
        let scores = label_scores(&labels, chosen, &tokens);
        assert!(scores.iter().all(|score| (0.0..=1.0).contains(score)), "{scores:?}");
        assert!((scores.iter().sum::<f64>() - 1.0).abs() < 1e-9, "{scores:?}");
    }
}
