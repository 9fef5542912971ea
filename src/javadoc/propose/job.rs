//! One run of `propose`, with any of its proposers.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Result, ensure};

use super::answers::Answered;
use super::brief::{Briefing, INSTRUCTIONS, Sizes};
use super::questions::{self, Filter, Question, Task};
use super::report::{Fate, Row};
use super::trial::{Searcher, Trial};
use super::{guesses, reply};
use crate::javadoc::analysis::Analysis;
use crate::javadoc::java::{Class, MemberGlob};
use crate::javadoc::jobs::search;
use crate::javadoc::oracle::Contract;
use crate::javadoc::proposals::{Binder, Shelf, Status};
use crate::models::{Model, Refusal};
use crate::system::files::write_atomically;
use crate::system::notice::{Notice, Tell};
use crate::system::reading::load_text;
use crate::system::terminal::printable;
use crate::system::threads::{lock, share_out};
use crate::system::wording::counted;

/// Java and Javadoc come to about this many characters for each token.
const CHARACTERS_PER_TOKEN: usize = 4;
const TASKS_HEADING: &str = "<!-- docoracle tasks, format 1. Write the answers to a file of their own, for `docoracle propose --answers`. -->";

pub struct Options {
    pub members: Vec<MemberGlob>,
    pub asks_again: bool,
    /// The most sentences to ask about.
    pub limit: usize,
    pub sizes: Sizes,
    pub search: search::Options,
}

pub struct Job<'a> {
    analysis: Analysis,
    classes: Vec<Arc<Class>>,
    /// The grammar's.
    contracts: Vec<Contract>,
    shelf: Shelf,
    options: &'a Options,
    search: Searcher<'a>,
    tell: Tell<'a>,
    pub answered: Answered,
    /// The proposals that this run has settled.
    pub rows: Vec<Row>,
}

impl<'a> Job<'a> {
    /// The analysis is one without the proposals, which are in the folder.
    pub fn new(
        analysis: Analysis,
        folder: &Path,
        options: &'a Options,
        search: Searcher<'a>,
        tell: Tell<'a>,
    ) -> Result<Self> {
        let classes = analysis.project.classes()?;
        for glob in &options.members {
            let is_used = classes.iter().flat_map(|class| class.members()).any(|own| glob.matches(&own.id()));
            ensure!(
                is_used,
                "--member {} matches no member; write it as in 'a.b.Class#get*'",
                printable(&glob.text)
            );
        }
        let contracts = analysis.documented().into_iter().cloned().collect();
        let (shelf, answered, rows) = (Shelf::open(folder)?, Answered::default(), Vec::new());
        Ok(Self { analysis, classes, contracts, shelf, options, search, tell, answered, rows })
    }

    /// Says what would be sent, and sends nothing.
    pub fn rehearse(&self, recipient: &str) {
        let questions = self.within_limit(self.open(self.options.asks_again));
        self.announce(&questions, &self.prompts(&questions), "would send", recipient);
    }

    /// Each model takes one request at a time. What has come is kept and judged even if a model then fails.
    pub fn ask(&mut self, models: &mut [Model], proposer: &str) -> Result<()> {
        let questions = self.within_limit(self.open(self.options.asks_again));
        let asked = self.send(&questions, models, proposer);
        self.judge(&BTreeSet::new())?;
        asked?;
        let mut repairs = self.open(false);
        repairs.retain(|own| !own.repairs.is_empty());
        if repairs.is_empty() {
            return Ok(());
        }
        let asked = self.send(&repairs, models, proposer);
        self.judge(&BTreeSet::new()).and(asked)
    }

    /// One task for each class, since a file has no limit on a reply.
    pub fn export(&self, path: &Path) -> Result<()> {
        let questions = self.within_limit(self.open(self.options.asks_again));
        let briefing = self.briefing();
        let tasks: Vec<_> =
            questions::tasks(&questions, usize::MAX).iter().map(|own| briefing.text(own)).collect();
        let text = format!("{TASKS_HEADING}\n\n{INSTRUCTIONS}\n{}", tasks.join("\n"));
        write_atomically(path, text.as_bytes())?;
        let (sentences, tokens) = (counted(questions.len(), "sentence"), text.len() / CHARACTERS_PER_TOKEN);
        (self.tell)(Notice::Done(format!(
            "wrote {sentences} to {}, in about {tokens} tokens",
            path.display()
        )));
        Ok(())
    }

    /// A sentence that the file passes over stays open.
    pub fn import(&mut self, path: &Path, proposer: &str) -> Result<()> {
        let (text, shown) = (load_text(path)?, path.display());
        ensure!(!text.starts_with(TASKS_HEADING), "{shown} has the tasks; --answers takes the reply to them");
        let answers = reply::read(&text);
        ensure!(
            !answers.is_empty(),
            "{shown} has no answer; each starts with a line such as `## 1a2b3c4d whole`"
        );
        let questions = self.open(self.options.asks_again);
        let questions: BTreeMap<_, _> = questions.iter().map(|own| (own.id.clone(), own)).collect();
        let (known, strays): (Vec<_>, Vec<_>) =
            answers.into_iter().partition(|own| questions.contains_key(&own.id));
        if let Some(first) = strays.first() {
            (self.tell)(Notice::Warning(format!(
                "passed over {}, such as {}: their sentences have been answered or reworded, or are not chosen",
                counted(strays.len(), "answer"),
                first.id
            )));
        }
        known
            .into_iter()
            .for_each(|own| self.answered.take(questions[&own.id], Some(own), proposer, &mut self.shelf));
        self.shelf.save()?;
        self.judge(&BTreeSet::new())?;
        if self.rows.iter().any(|row| row.fate == Fate::ToRepair) {
            (self.tell)(Notice::Note(
                "some answers can be repaired once: --tasks writes them out with their errors".into(),
            ));
        }
        Ok(())
    }

    pub fn suggest(&mut self, encoder: &Model) -> Result<()> {
        self.judge(&BTreeSet::new())?;
        let mut questions = self.open(false);
        questions.retain(|own| own.repairs.is_empty() && guesses::is_about_guard(own));
        let best = guesses::best(&questions, &self.analysis.translator(), encoder)?;
        let mut ids = BTreeSet::new();
        for (question, readings) in questions.iter().zip(best) {
            let (class, member, text) = question.address();
            let sentence = self.shelf.edit_sentence(&class, &member, &text);
            ids.extend(readings.into_iter().filter_map(|reading| sentence.add(&class, reading)));
        }
        let (guards, tags) = (counted(ids.len(), "guard"), counted(questions.len(), "unread @throws tag"));
        (self.tell)(Notice::Done(format!("trying {guards} for {tags}")));
        self.judge(&ids)
    }

    fn with_binder<T>(&self, work: impl FnOnce(Binder) -> T) -> T {
        work(Binder {
            translator: &self.analysis.translator(),
            classes: &self.classes,
            least: self.analysis.least,
        })
    }

    fn open(&self, asks_again: bool) -> Vec<Question> {
        let filter = Filter { members: &self.options.members, asks_again };
        self.with_binder(|binder| questions::open(binder, &self.contracts, &self.shelf, &filter))
    }

    /// Repairs are not counted.
    fn within_limit(&self, mut questions: Vec<Question>) -> Vec<Question> {
        let (all, mut taken) = (questions.len(), 0);
        questions.retain(|own| {
            taken += usize::from(own.repairs.is_empty());
            !own.repairs.is_empty() || taken <= self.options.limit
        });
        if questions.len() < all {
            let left = counted(all - questions.len(), "more sentence");
            (self.tell)(Notice::Note(format!("--limit leaves {left} for a later run")));
        }
        questions
    }

    fn briefing(&self) -> Briefing<'_> {
        let project = &self.analysis.project;
        Briefing::new(&project.symbols, &self.contracts, project.all_classes(), self.options.sizes.context)
    }

    fn prompts<'q>(&self, questions: &'q [Question]) -> Vec<(Task<'q>, String)> {
        let briefing = self.briefing();
        let with_prompt = |task: Task<'q>| {
            let ids: Vec<_> = task.questions.iter().map(|own| &*own.id).collect();
            // A small model has forgotten the form by the end.
            let closing =
                format!("Now write checks for {}. Start with the line: ## {} whole", ids.join(", "), ids[0]);
            let prompt = format!("{INSTRUCTIONS}\n{}\n{closing}, part or nothing.", briefing.text(&task));
            (task, prompt)
        };
        questions::tasks(questions, self.options.sizes.batch).into_iter().map(with_prompt).collect()
    }

    fn announce(&self, questions: &[Question], prompts: &[(Task, String)], verb: &str, recipient: &str) {
        let classes: BTreeSet<_> = questions.iter().map(|own| &own.member.class.name).collect();
        let classes = counted(classes.len(), "class");
        let tokens = prompts.iter().map(|own| own.1.len()).sum::<usize>() / CHARACTERS_PER_TOKEN;
        (self.tell)(Notice::Done(match questions.len() {
            0 => "there is no sentence left to ask about".into(),
            count => format!(
                "{verb} {} of {classes} to {recipient}: {} of about {tokens} tokens in all, with comments and \
                 declarations, and no method's body",
                counted(count, "sentence"),
                counted(prompts.len(), "request"),
            ),
        }));
    }

    /// Each reply is written down as it comes, so that no run pays for it twice.
    fn send(&mut self, questions: &[Question], models: &mut [Model], proposer: &str) -> Result<()> {
        let prompts = self.prompts(questions);
        let is_repair = questions.iter().all(|own| !own.repairs.is_empty());
        self.announce(
            questions,
            &prompts,
            if is_repair { "for repair, sending" } else { "sending" },
            models[0].name(),
        );
        let state = Mutex::new((&mut self.shelf, &mut self.answered));
        let refusals = share_out(models, &prompts, |model, (task, prompt)| {
            let reply = model.complete(&[prompt])?.remove(0);
            let (shelf, answered) = &mut *lock(&state);
            let text = match reply {
                Ok(text) => text,
                Err(Refusal(why)) => {
                    answered.unanswered += task.questions.iter().filter(|own| own.repairs.is_empty()).count();
                    return Ok(Some(why));
                }
            };
            // A reply that was cut short has not passed over the rest.
            let mut answers = match task.questions {
                [only] => reply::read_for(&only.id, &text),
                _ => reply::read(&text),
            };
            let is_cut = reply::is_cut(&text, &answers);
            for question in task.questions {
                let answer =
                    answers.iter().position(|own| own.id == question.id).map(|at| answers.remove(at));
                match answer.is_none() && is_cut {
                    true => answered.unanswered += usize::from(question.repairs.is_empty()),
                    false => answered.take(question, answer, proposer, shelf),
                }
            }
            shelf.save().map(|()| {
                is_cut.then(|| "its reply was cut short; raise --max-tokens, or lower --batch-size".into())
            })
        })?;
        for why in refusals.into_iter().flatten().collect::<BTreeSet<_>>() {
            (self.tell)(Notice::Warning(format!(
                "some sentences of a request stay open: {}",
                printable(&why)
            )));
        }
        Ok(())
    }

    /// It first drops what is stale, but for what a person has accepted.
    fn judge(&mut self, guesses: &BTreeSet<String>) -> Result<()> {
        let stale = self.with_binder(|binder| binder.stale(&self.shelf));
        let stale = stale.into_iter().filter(|own| !own.1.has(&[Status::Accepted]));
        let stale: Vec<_> = stale.map(|(class, own)| (class.to_owned(), own.clone())).collect();
        for (class, gone) in &stale {
            self.shelf.edit(class).retain(|own| own.member != gone.member || own.text != gone.text);
        }
        match stale.iter().filter(|own| !own.1.entries.is_empty()).count() {
            0 => {}
            count => (self.tell)(Notice::Note(format!(
                "dropped the stale proposals of {}",
                counted(count, "sentence")
            ))),
        }
        let Self { analysis, classes, contracts, shelf, options, search, rows, .. } = self;
        // One that is repaired has a row of its own.
        let waiting: BTreeSet<_> =
            shelf.entries().filter(|own| own.2.status == Status::ToRepair).map(|own| &own.2.id).collect();
        rows.retain(|row| row.fate != Fate::ToRepair || waiting.contains(&row.id));
        Trial {
            analysis,
            classes,
            contracts,
            shelf,
            options: &options.search,
            search: *search,
            rows,
            guesses,
        }
        .run()?;
        self.shelf.save()
    }
}
