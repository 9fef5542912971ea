//! Asks each question again with its words in another order, after Elnashar, Schreiber, White and Schmidt.
//!
//! Blind permutations are seldom English, so they are only measured. Grammatical rewrites mean what the
//! question meant, so another answer to one is a violation.

mod clauses;
mod figures;
mod findings;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod layers;
mod pairing;
mod parsed;
mod permutations;
mod phrases;
mod rewrites;

use anyhow::Result;

use self::findings::{case, convict};
use self::pairing::{Pairing, Variant};
use super::answers::{agreements, replies};
use super::asking::{in_time, refused};
use super::questions::Question;
use super::results::Silence;
use super::{Effort, Relation, Report, Role};
use crate::english::{Existence, cosine, word_distance};
use crate::models::Model;

/// Every variant is a copy of its question. In bytes.
const LONGEST_QUESTION: usize = 2000;
/// Every variant is sent with a copy of its context, so only this many bytes of them are held at once.
const BYTES_AT_ONCE: usize = 64 << 20;
/// How often a model that may vary is asked again before a violation is believed.
const REPEATS: usize = 3;

pub struct Reorder<'a> {
    pub model: &'a Model,
    /// Without it there are no cosines.
    pub embedding: Option<&'a Model>,
    pub judge: &'a Existence,
    pub most_keywords: usize,
    /// For each question.
    pub most_permutations: usize,
    /// Whether the model's hidden states are compared too.
    pub has_layers: bool,
}

struct Plan<'a> {
    question: &'a Question,
    variants: Vec<Variant>,
}

impl Reorder<'_> {
    /// The report has a relation for the permutations, and one for the rewrites.
    pub fn run(&self, questions: &[Question], effort: &Effort) -> Result<Report> {
        let mut report =
            Report { model: self.model.name().into(), inputs: questions.len(), ..Report::default() };
        let about = "how far the answer moves when the keywords change places, which seldom leaves English";
        let mut permuted = Relation { role: Role::Measure, ..Relation::new("permutations", about) };
        let mut rewritten =
            Relation::new("rewrites", "a question in another grammatical order gets the same answer");
        if self.most_permutations == 0 {
            permuted = permuted.not_run("--permutations is 0");
        }
        let (plans, sampled) = self.plan(questions, effort, &mut permuted, &mut rewritten);
        let mut pairings = Vec::new();
        for batch in batches(&plans) {
            pairings.extend(self.ask(batch, effort, [&mut permuted, &mut rewritten], &mut report.silence)?);
        }
        self.compare(&mut pairings)?;
        let (rewrites, mut permutations): (Vec<_>, Vec<_>) =
            pairings.into_iter().partition(|pairing| pairing.variant.rule.is_some());
        permuted.tests = permutations.len() as u64;
        let mut rewrites = self.without_noise(rewrites, effort, &mut rewritten)?;
        if self.has_layers {
            layers::trace(self.model, &mut permutations, effort)?;
            layers::trace(self.model, &mut rewrites, effort)?;
        }
        figures::of_permutations(&permutations, &mut permuted);
        figures::of_layers(&permutations, &mut permuted);
        convict(&rewrites, &mut rewritten);
        figures::of_rewrites(&rewrites, &mut rewritten);
        figures::of_layers(&rewrites, &mut rewritten);
        if effort.keeps_cases {
            permuted.cases = permutations.iter().map(case).collect();
            rewritten.cases = rewrites.iter().map(case).collect();
        }
        let cap = self.most_permutations;
        let notes = [
            (sampled > 0).then(|| {
                format!("{sampled} of the questions have more than {cap} permutations, and got a sample")
            }),
            self.embedding
                .is_none()
                .then(|| "there are no cosines, as the embedding model was not used".into()),
        ];
        report.notes.extend(notes.into_iter().flatten());
        Ok(Report { relations: vec![permuted, rewritten], ..report })
    }

    /// The questions that have variants, and how many got only a sample of their permutations.
    fn plan<'a>(
        &self,
        questions: &'a [Question],
        effort: &Effort,
        permuted: &mut Relation,
        rewritten: &mut Relation,
    ) -> (Vec<Plan<'a>>, usize) {
        let (mut plans, mut sampled) = (Vec::new(), 0);
        let planning = effort.half();
        for question in questions.iter().take_while(|_| !planning.is_spent()) {
            let Question { text, place, .. } = question;
            if text.len() > LONGEST_QUESTION {
                let reason = format!("the question is longer than {LONGEST_QUESTION} bytes");
                permuted.skipped.add(&reason, *place);
                rewritten.skipped.add(reason, *place);
                continue;
            }
            let rewrites = rewrites::rewrite(text).into_iter();
            let mut variants: Vec<_> =
                rewrites.map(|(rule, text)| Variant { text, rule: Some(rule) }).collect();
            if variants.is_empty() {
                rewritten.skipped.add("no rule can safely reorder the question", *place);
            }
            if self.most_permutations > 0 {
                let mut rng = effort.rng(&["permutations", text]);
                let permutations =
                    permutations::permute(text, self.most_keywords, self.most_permutations, &mut rng);
                if permutations.texts.is_empty() {
                    permuted.skipped.add("the question has fewer than two keywords", *place);
                }
                sampled += usize::from(permutations.is_sample);
                variants.extend(permutations.texts.into_iter().map(|text| Variant { text, rule: None }));
            }
            plans.extend((!variants.is_empty()).then_some(Plan { question, variants }));
        }
        effort.absorb(&planning);
        (plans, sampled)
    }

    /// A pairing for each variant that was answered in time.
    fn ask<'a>(
        &self,
        plans: &'a [Plan],
        effort: &Effort,
        [permuted, rewritten]: [&mut Relation; 2],
        silence: &mut Silence,
    ) -> Result<Vec<Pairing<'a>>> {
        let mut inputs = Vec::new();
        for Plan { question, variants } in plans {
            let texts = [&question.text].into_iter().chain(variants.iter().map(|variant| &variant.text));
            inputs.extend(texts.map(|text| (text, &question.context)));
        }
        let mut answers = in_time(effort, &inputs, |inputs| replies(self.model, inputs))?.into_iter();
        let mut pairings = Vec::new();
        for Plan { question, variants } in plans {
            let Some(original) = answers.next() else { break };
            silence.count(original.is_err());
            silence.count_abstention(matches!(original, Ok(None)));
            let mut refusals = [None, None];
            for (variant, answer) in variants.iter().zip(answers.by_ref()) {
                rewritten.refusals +=
                    u64::from(original.is_ok() && answer.is_err() && variant.rule.is_some());
                match original.clone().and_then(|original| Ok((original, answer?))) {
                    Ok((original, answer)) => {
                        let distance = word_distance(&question.text, &variant.text);
                        pairings.push(Pairing {
                            question,
                            variant,
                            original,
                            answer,
                            distance,
                            cosine: None,
                            agreement: None,
                            drifts: None,
                        });
                    }
                    Err(refusal) => refusals[usize::from(variant.rule.is_some())] = Some(refused(&refusal)),
                }
            }
            for (relation, refusal) in [&mut *permuted, &mut *rewritten].into_iter().zip(refusals) {
                refusal.into_iter().for_each(|reason| relation.skipped.add(reason, question.place));
            }
        }
        Ok(pairings)
    }

    fn compare(&self, pairings: &mut [Pairing]) -> Result<()> {
        let pairs =
            pairings.iter().map(|own| (&*own.question.text, own.original.as_deref(), own.answer.as_deref()));
        let agreements = agreements(self.judge, pairs)?;
        pairings.iter_mut().zip(agreements).for_each(|(pairing, agreement)| pairing.agreement = agreement);
        let Some(embedding) = self.embedding else { return Ok(()) };
        for pairings in pairings.chunks_mut(4096) {
            let texts: Vec<_> =
                pairings.iter().flat_map(|pairing| [&pairing.question.text, &pairing.variant.text]).collect();
            for (pairing, vectors) in pairings.iter_mut().zip(embedding.embed(&texts)?.chunks(2)) {
                if let [Ok(question), Ok(variant)] = vectors {
                    pairing.cosine = Some(cosine(question, variant).into());
                }
            }
        }
        Ok(())
    }

    /// Leaves out the differences that a model which may vary does not repeat.
    fn without_noise<'a>(
        &self,
        pairings: Vec<Pairing<'a>>,
        effort: &Effort,
        relation: &mut Relation,
    ) -> Result<Vec<Pairing<'a>>> {
        if self.model.is_deterministic() {
            return Ok(pairings);
        }
        let suspects = || pairings.iter().filter(|pairing| pairing.differs());
        let asked = suspects().flat_map(|pairing| {
            let sides =
                [(&pairing.question.text, &pairing.original), (&pairing.variant.text, &pairing.answer)];
            sides.repeat(REPEATS).into_iter().map(|(text, before)| (pairing.question, text, before))
        });
        let asked: Vec<_> = asked.collect();
        let inputs: Vec<_> = asked.iter().map(|(question, text, _)| (text, &question.context)).collect();
        let again = self.model.afresh();
        let answers = in_time(effort, &inputs, |inputs| replies(&again, inputs))?;
        let answers: Vec<_> = answers.into_iter().map(|answer| answer.ok().flatten()).collect();
        let pairs = asked
            .iter()
            .zip(&answers)
            .map(|(asked, now)| (&*asked.0.text, asked.2.as_deref(), now.as_deref()));
        let agreements = agreements(self.judge, pairs)?;
        let mut repeats = agreements.chunks_exact(2 * REPEATS);
        let is_steady = |pairing: &Pairing| {
            let reason = match pairing.differs().then(|| repeats.next()) {
                None => return true,
                Some(Some(all)) if all.iter().all(|each| each.is_some_and(|(_, agrees)| agrees)) => {
                    return true;
                }
                Some(Some(_)) => "the model's answer varies when nothing changes",
                Some(None) => "there was no time to ask the model again",
            };
            relation.skipped.add(reason, pairing.question.place);
            false
        };
        Ok(pairings.into_iter().filter(is_steady).collect())
    }
}

fn batches<'a, 'b>(plans: &'a [Plan<'b>]) -> impl Iterator<Item = &'a [Plan<'b>]> {
    let mut held = 0;
    plans.chunk_by(move |Plan { question, variants }, _| {
        held += variants.len() * (question.text.len() + question.context.len());
        let has_room = held < BYTES_AT_ONCE;
        held = if has_room { held } else { 0 };
        has_room
    })
}
