//! Finds out, from the usage that a server reports, whether it cuts long prompts in silence, as Ollama does.
//!
//! A count alone proves little, since tokenizers differ and some servers leave out what they had cached. So a
//! prompt is sent again at twice its length. If the count does not grow to match, it is the server's limit.

/// No server cuts a prompt to fewer tokens, so a smaller count is made up.
const FEWEST: u64 = 32;
/// From this many tokens on, a prompt is checked even if its count looks right.
const LONG: u64 = 250;
/// A cut may fall a token or two short of the limit.
const SLACK: u64 = 2;

#[derive(Debug, Default)]
pub struct Cutting {
    /// A prompt of up to this many bytes is read whole.
    whole: usize,
    /// How many tokens the server keeps of one that is too long.
    limit: Option<u64>,
    has_cut: bool,
}

impl Cutting {
    /// The tokens that the prompt was cut to, if it was. `count` sends another prompt, such as `short`, and gives its
    /// tokens.
    pub fn check(
        &mut self,
        prompt: &str,
        short: &str,
        tokens: u64,
        count: impl Fn(&str) -> Option<u64>,
    ) -> Option<u64> {
        // A word is at least a token, in all but the oddest texts.
        let least = (prompt.split_whitespace().count() as u64 * 3 / 4).max(SLACK + 1);
        if prompt.len() <= self.whole || tokens < FEWEST {
            return None;
        }
        let is_round = tokens.is_multiple_of(64) || tokens.is_multiple_of(100);
        if self.limit.is_none() && (tokens >= LONG || tokens < least || is_round) {
            // It starts otherwise, so that nothing of it is cached.
            match count(&format!("Once more:\n{prompt}\n{prompt}")) {
                Some(doubled) if doubled >= tokens.saturating_add(least) => {
                    let growth = (doubled as f64 / tokens as f64).min(2.0) * 0.9;
                    self.whole = prompt.len().max((prompt.len() as f64 * growth) as usize);
                }
                Some(doubled) if count(short).is_none_or(|short| short < doubled) => {
                    self.limit = Some(doubled)
                }
                // It rejects what is too long, or reports the same count for everything.
                _ => self.whole = usize::MAX,
            }
        }
        let kept = self.limit.filter(|limit| limit.abs_diff(tokens) <= SLACK);
        self.has_cut |= kept.is_some();
        kept
    }

    pub fn remark(&self) -> Option<String> {
        let limit = self.limit.filter(|_| self.has_cut)?;
        Some(format!(
            "the server cuts long prompts to {limit} tokens, so those inputs were not tested; raise its context \
             length (for Ollama, OLLAMA_CONTEXT_LENGTH)"
        ))
    }
}
