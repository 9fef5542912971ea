//! The flags that decide whether a run passes: limits, a baseline, or another model.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::model::ModelArguments;
use crate::cli::output::tell;
use crate::nlp::gate::{Confidence, Gate, Reference};
use crate::nlp::report::Conclusion;
use crate::nlp::{Rate, Settings};
use crate::system::files::replaceable;
use crate::system::notice::Notice;

const HEADING: &str = "Passing";

#[derive(clap::Args)]
pub struct GateArgs {
    /// Exit with 1 if more of a relation's tests are violated: 0.05, 5%, or typos=5% for one (repeatable) [default: 0]
    #[arg(long, value_name = "[RELATION=]RATE", value_parser = limit, help_heading = HEADING)]
    max_rate: Vec<(Option<String>, Rate)>,
    /// Exit with 1 if the model refuses or abstains on more of the inputs, or of a relation's cases [default: 50%]
    #[arg(long, value_name = "RATE", value_parser = rate, help_heading = HEADING)]
    max_unanswered: Option<Rate>,
    /// Hold each rate to the one in this file, in place of 0
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    pub baseline: Option<PathBuf>,
    /// Write this run's rates to the baseline
    #[arg(long, requires = "baseline", help_heading = HEADING)]
    pub update_baseline: bool,
    /// Test this model too, with the same flags, and hold each rate to its own
    #[arg(long, value_name = "MODEL", conflicts_with = "baseline", help_heading = HEADING)]
    against: Option<String>,
    /// The same, for another model of a chat server
    #[arg(long, value_name = "NAME", conflicts_with = "baseline", help_heading = HEADING)]
    against_chat_model: Option<String>,
    /// How far a rate may be above the baseline's or the other model's: 2% is two points [default: 0]
    #[arg(long, value_name = "RATE", value_parser = rate, help_heading = HEADING)]
    max_rise: Option<Rate>,
    /// Fail a rate or a rise only if its whole interval, at this level, is over the limit
    #[arg(long, value_enum, value_name = "LEVEL", help_heading = HEADING)]
    confidence: Option<Confidence>,
}

fn rate(text: &str) -> Result<Rate, &'static str> {
    // Dividing by 100 would round differently from writing the share.
    let share = text.strip_suffix('%').map_or(text.to_owned(), |percent| format!("{percent}e-2"));
    share.parse().unwrap_or(f64::NAN).try_into()
}

fn limit(text: &str) -> Result<(Option<String>, Rate), &'static str> {
    let (relation, share) =
        text.rsplit_once('=').map_or((None, text), |(name, share)| (Some(name.trim().into()), share));
    Ok((relation, rate(share.trim())?))
}

/// The scheme, the host and the port. None for a model that is no URL.
fn origin(model: &str) -> Option<(String, String, u16)> {
    let url: ureq::http::Uri = model.parse().ok()?;
    let scheme = url.scheme_str()?.to_lowercase();
    let port = url.port_u16().unwrap_or(if scheme == "https" { 443 } else { 80 });
    Some((scheme, url.host()?.to_lowercase(), port))
}

impl GateArgs {
    pub fn gate(&self, settings: &Settings) -> Gate {
        let mut gate = Gate {
            max_rate: settings.max_rate.map(|rate| rate.0),
            max_rates: settings.max_rates.iter().map(|(name, rate)| (name.to_lowercase(), rate.0)).collect(),
            named: self.max_rate.iter().filter_map(|own| own.0.clone()).collect(),
            max_rise: self.max_rise.unwrap_or(settings.max_rise).0,
            max_unanswered: self.max_unanswered.unwrap_or(settings.max_unanswered()).0,
            confidence: self.confidence,
        };
        for (relation, Rate(rate)) in &self.max_rate {
            match relation {
                Some(name) => _ = gate.max_rates.insert(name.to_lowercase(), *rate),
                None => gate.max_rate = Some(*rate),
            }
        }
        gate
    }

    pub fn has_rival(&self) -> bool {
        self.against.is_some() || self.against_chat_model.is_some()
    }

    /// The flags of the model under test, and those of the one that it is held against.
    pub fn sides(&self, model: &ModelArguments) -> Result<(ModelArguments, Option<ModelArguments>)> {
        let (model, mut rival) = (model.clone(), model.clone());
        if !self.has_rival() {
            return Ok((model, None));
        }
        rival.model = self.against.clone().unwrap_or(rival.model);
        rival.chat_model = self.against_chat_model.clone().or(rival.chat_model);
        match (origin(&model.model), origin(&rival.model)) {
            (Some(_), None) => Ok((model.for_server(), Some(rival.for_local()))),
            (None, Some(_)) => Ok((model.for_local(), Some(rival.for_server()))),
            (ours, theirs) => {
                ensure!(
                    ours == theirs,
                    "--against would send one host's key and headers to another scheme, host or port; run that model \
                     with --baseline FILE --update-baseline, and then this one with --baseline FILE"
                );
                Ok((model, Some(rival)))
            }
        }
    }

    /// The baseline as it stands, unless it is to be written. A file that is something else is never written over.
    pub fn known(&self, command: &str) -> Result<Option<Reference>> {
        match &self.baseline {
            Some(path) if self.update_baseline && !path.exists() => replaceable(path).map(|_| None),
            path => path.as_deref().map(|path| Reference::load(path, command)).transpose(),
        }
    }

    pub fn update(&self, conclusion: &Conclusion) -> Result<()> {
        let wanted =
            self.baseline.as_ref().zip(conclusion.reference.as_ref()).filter(|_| self.update_baseline);
        let Some((path, baseline)) = wanted else { return Ok(()) };
        ensure!(
            conclusion.report.is_complete,
            "{} was not written, as --budget ran out; run this again",
            path.display()
        );
        ensure!(
            baseline.relations().next().is_some(),
            "{} was not written, as no relation has a rate",
            path.display()
        );
        if conclusion.fails() {
            tell(Notice::Warning(format!(
                "{} was not written, as the run fails by its other limits",
                path.display()
            )));
        } else {
            baseline.save(path)?;
            tell(Notice::Done(format!("Wrote the baseline {}", path.display())));
        }
        Ok(())
    }
}
