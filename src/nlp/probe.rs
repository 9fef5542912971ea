//! A linear probe: logistic regression on standardised features. Knows nothing of what they are.

const EPOCHS: usize = 8;
/// Small sets go round more often, to make at least this many steps.
const LEAST_STEPS: usize = 4000;
/// The weight of the penalty on large weights. There are far more features than word pairs.
const DECAY: f32 = 0.1;
/// Over the number of features, which is the squared length of a standardised example.
const STEP: f32 = 1.0;

pub struct Probe {
    weights: Vec<f32>,
    bias: f32,
}

/// Eight sums side by side, which the compiler turns into vector instructions.
fn dot(one: &[f32], other: &[f32]) -> f32 {
    let ((one, one_rest), (other, other_rest)) = (one.as_chunks::<8>(), other.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (one, other) in one.iter().zip(other) {
        for lane in 0..8 {
            sums[lane] += one[lane] * other[lane];
        }
    }
    sums.iter().sum::<f32>() + one_rest.iter().zip(other_rest).map(|(one, other)| one * other).sum::<f32>()
}

pub fn chance(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// Gives each feature a mean of 0 and a deviation of 1. It sees no label, so it leaks none.
pub fn standardise(features: &mut [Vec<f32>]) {
    let count = features.len() as f64;
    let mut sums = vec![(0.0, 0.0); features.first().map_or(0, Vec::len)];
    for row in features.iter() {
        for (sum, &value) in sums.iter_mut().zip(row) {
            *sum = (sum.0 + f64::from(value), sum.1 + f64::from(value).powi(2));
        }
    }
    let scale = |&(sum, squares): &(f64, f64)| {
        let (mean, variance) = (sum / count, squares / count - (sum / count).powi(2));
        (mean as f32, if variance > 1e-12 { variance.sqrt().recip() as f32 } else { 0.0 })
    };
    let scales: Vec<_> = sums.iter().map(scale).collect();
    for row in features {
        row.iter_mut().zip(&scales).for_each(|(value, (mean, factor))| *value = (*value - mean) * factor);
    }
}

impl Probe {
    /// By stochastic gradient descent, with a step that falls to nothing.
    pub fn train(mut examples: Vec<(&[f32], bool)>, rng: &mut fastrand::Rng) -> Self {
        let size = examples.first().map_or(0, |example| example.0.len());
        let mut probe = Self { weights: vec![0.0; size], bias: 0.0 };
        let epochs = EPOCHS.max(LEAST_STEPS / examples.len().max(1));
        let (steps, mut done) = ((epochs * examples.len()) as f32, 0.0);
        for _ in 0..epochs {
            rng.shuffle(&mut examples);
            for &(features, label) in &examples {
                let left = 1.0 - done / steps;
                let step = STEP / size as f32 * left;
                let error = chance(probe.log_odds(features)) as f32 - f32::from(u8::from(label));
                let (kept, push) = (1.0 - step * DECAY, step * error);
                probe
                    .weights
                    .iter_mut()
                    .zip(features)
                    .for_each(|(own, value)| *own = *own * kept - push * value);
                probe.bias -= 0.02 * left * error;
                done += 1.0;
            }
        }
        probe
    }

    pub fn log_odds(&self, features: &[f32]) -> f64 {
        f64::from(dot(&self.weights, features) + self.bias)
    }
}
