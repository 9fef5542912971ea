//! Multinomial logistic regression on word counts, with the objective of Rasa's
//! `LogisticRegressionClassifier`: balanced classes, and an L2 penalty on all but the intercepts.

use std::collections::{BTreeMap, VecDeque};

use crate::mutate::spelling::words;

const ITERATIONS: usize = 100;
const MEMORY: usize = 6;
const TOLERANCE: f64 = 1e-3;

pub struct Regression {
    classes: Vec<String>,
    /// Each word's row of weights; row 0 holds the intercepts.
    rows: BTreeMap<String, usize>,
    weights: Vec<f64>,
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

fn add(to: &mut [f64], factor: f64, other: &[f64]) {
    to.iter_mut().zip(other).for_each(|(to, other)| *to += factor * other);
}

fn softmax(weights: &[f64], rows: &[usize], count: usize) -> Vec<f64> {
    let mut scores = vec![0.0; count];
    rows.iter().for_each(|row| add(&mut scores, 1.0, &weights[row * count..]));
    let most = scores.iter().copied().fold(f64::MIN, f64::max);
    scores.iter_mut().for_each(|score| *score = (*score - most).exp());
    let sum: f64 = scores.iter().sum();
    scores.iter().map(|score| score / sum).collect()
}

impl Regression {
    /// Each example is a class and a text.
    pub fn learn(examples: &[(String, String)]) -> Self {
        let (mut sizes, mut rows) = (BTreeMap::new(), BTreeMap::new());
        for (class, text) in examples {
            *sizes.entry(class.clone()).or_insert(0.0) += 1.0;
            for word in words(text) {
                let next = rows.len() + 1;
                rows.entry(word).or_insert(next);
            }
        }
        let mut model = Self { classes: sizes.keys().cloned().collect(), rows, weights: Vec::new() };
        let count = model.classes.len();
        let sample = |(class, text): &(String, String)| {
            let importance = examples.len() as f64 / (count as f64 * sizes[class]);
            (model.classes.binary_search(class).unwrap_or(0), model.rows_of(text), importance)
        };
        let samples: Vec<_> = examples.iter().map(sample).collect();
        let objective = |weights: &[f64]| {
            let mut gradient = weights.to_vec();
            gradient[..count].fill(0.0);
            let mut loss = dot(&gradient, &gradient) / 2.0;
            for (class, rows, importance) in &samples {
                let mut errors = softmax(weights, rows, count);
                loss -= importance * errors[*class].ln();
                errors[*class] -= 1.0;
                rows.iter().for_each(|row| add(&mut gradient[row * count..], *importance, &errors));
            }
            (loss, gradient)
        };
        model.weights = minimise(objective, (model.rows.len() + 1) * count);
        model
    }

    fn rows_of(&self, text: &str) -> Vec<usize> {
        words(text).filter_map(|word| self.rows.get(&word).copied()).chain([0]).collect()
    }

    pub fn probabilities(&self, text: &str) -> Vec<(&str, f64)> {
        let classes = self.classes.iter().map(|class| &**class);
        classes.zip(softmax(&self.weights, &self.rows_of(text), self.classes.len())).collect()
    }
}

/// L-BFGS from zero, with a backtracking search. `objective` gives a convex loss and its gradient.
fn minimise(objective: impl Fn(&[f64]) -> (f64, Vec<f64>), size: usize) -> Vec<f64> {
    let mut point = vec![0.0; size];
    let (mut loss, mut gradient) = objective(&point);
    let mut history: VecDeque<(Vec<f64>, Vec<f64>, f64)> = VecDeque::new();
    for _ in 0..ITERATIONS {
        if gradient.iter().all(|slope| slope.abs() < TOLERANCE) {
            break;
        }
        let (mut direction, mut factors) = (gradient.clone(), Vec::new());
        for (step, change, curvature) in history.iter().rev() {
            factors.push(dot(step, &direction) / curvature);
            add(&mut direction, -factors[factors.len() - 1], change);
        }
        let scale = history.back().map_or(0.1, |(_, change, curvature)| curvature / dot(change, change));
        direction.iter_mut().for_each(|own| *own *= scale);
        for ((step, change, curvature), factor) in history.iter().zip(factors.iter().rev()) {
            let correction = factor - dot(change, &direction) / curvature;
            add(&mut direction, correction, step);
        }
        let promise = 1e-4 * dot(&gradient, &direction);
        let better = (0..30).map(|halvings| 0.5_f64.powi(halvings)).find_map(|length| {
            let mut next = point.clone();
            add(&mut next, -length, &direction);
            let (own, slope) = objective(&next);
            (own < loss - length * promise).then_some((next, own, slope))
        });
        let Some((next, next_loss, next_gradient)) = better else { break };
        let (mut step, mut change) = (next.clone(), next_gradient.clone());
        add(&mut step, -1.0, &point);
        add(&mut change, -1.0, &gradient);
        let curvature = dot(&step, &change);
        history.extend((curvature > 0.0).then_some((step, change, curvature)));
        if history.len() > MEMORY {
            history.pop_front();
        }
        (point, loss, gradient) = (next, next_loss, next_gradient);
    }
    point
}

#[cfg(test)]
mod tests {
    use super::Regression;

    /// By symmetry each word has the weights w and -w, where w = 1 - p and p = 1 / (1 + exp(-2w)).
    #[test]
    fn it_finds_the_optimum() {
        let model = Regression::learn(&[("a".into(), "left".into()), ("b".into(), "right".into())]);
        let p = model.probabilities("Left!")[0].1;
        assert!((p - 1.0 / (1.0 + (-2.0 * (1.0 - p)).exp())).abs() < 1e-3 && p > 0.6, "{p}");
    }
}
