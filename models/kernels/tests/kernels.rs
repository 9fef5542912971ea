//! Each kernel, on each set of instructions that this processor has, against plain arithmetic in 64 bits.
#![cfg(target_arch = "x86_64")]

use docoracle_kernels::{Attention, Cpu, Matrix, Norm, Numbers, Then};

fn cpus() -> Vec<Cpu> {
    let all = Cpu::all();
    assert_eq!(all.is_empty(), !(is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma")));
    all
}

/// From -1 to 1.
fn noise(seed: u32, count: usize) -> Vec<f32> {
    let mut state = seed;
    let next = |_| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        2.0 * (state as f32 / u32::MAX as f32) - 1.0
    };
    (0..count).map(next).collect()
}

fn dot(a: &[f32], b: &[f32]) -> f64 {
    a.iter().zip(b).map(|(&x, &y)| f64::from(x) * f64::from(y)).sum()
}

fn product(matrix: &Matrix, table: &[f32], then: Then) -> Vec<Vec<f32>> {
    let mut results = vec![f32::NAN; table.len() / matrix.inputs() * matrix.columns()];
    matrix.apply(table, then, &mut results);
    results.chunks(matrix.columns()).map(<[f32]>::to_vec).collect()
}

#[test]
fn a_product_of_any_shape_is_right_and_its_rows_are_independent() {
    for cpu in cpus() {
        for (rows, inputs, outputs) in [(0, 4, 4), (1, 1, 1), (7, 8, 3), (200, 130, 65), (13, 2100, 17)] {
            let (table, weights, bias) =
                (noise(1, rows * inputs), noise(2, outputs * inputs), noise(3, outputs));
            for (numbers, error) in [(Numbers::Floats, 3e-6), (Numbers::Bytes, 0.03)] {
                let matrix = Matrix::new(cpu, numbers, &weights, inputs, Some(&bias));
                for (row, results) in table.chunks(inputs).zip(product(&matrix, &table, Then::Nothing)) {
                    for ((weights, &bias), &result) in weights.chunks(inputs).zip(&bias).zip(&results) {
                        let off = (dot(row, weights) + f64::from(bias) - f64::from(result)).abs();
                        assert!(off < error * (inputs as f64).sqrt(), "{cpu:?} {numbers:?} {inputs}: {off}");
                    }
                    assert_eq!(product(&matrix, row, Then::Nothing), [results]);
                }
            }
        }
    }
}

#[test]
fn one_large_feature_does_not_cost_the_others_their_bytes() {
    let (mut row, mut weights) = (noise(1, 128), noise(2, 128 * 64));
    row[5] = 100.0;
    weights.chunks_mut(128).for_each(|weights| weights[5] = 0.0);
    // Rounded as they are, the others would keep three values each, and the results would be off by 1.2 on average.
    for cpu in cpus().into_iter().take(1) {
        let results = product(&Matrix::new(cpu, Numbers::Bytes, &weights, 128, None), &row, Then::Nothing);
        let off = weights
            .chunks(128)
            .zip(&results[0])
            .map(|(weights, &x)| (dot(&row, weights) - f64::from(x)).abs());
        let mean = off.sum::<f64>() / 64.0;
        assert!(mean < 0.8, "{cpu:?}: {mean}");
    }
}

#[test]
fn a_damaged_weight_shows_and_a_row_of_zeros_gives_the_bias() {
    for (cpu, numbers) in cpus().into_iter().flat_map(|cpu| [(cpu, Numbers::Floats), (cpu, Numbers::Bytes)]) {
        let matrix = Matrix::new(cpu, numbers, &[1.0, 2.0, f32::NAN, 1.0], 2, Some(&[0.5, 0.5]));
        assert_eq!(product(&matrix, &[0.0, 0.0], Then::Nothing)[0][0], 0.5);
        assert!(product(&matrix, &[1.0, 1.0], Then::Gelu)[0][1].is_nan(), "{cpu:?} {numbers:?}");
    }
}

#[test]
fn gelu_is_the_exact_one() {
    let density = |x: f64| (-x * x / 2.0).exp() / std::f64::consts::TAU.sqrt();
    // By Simpson's rule.
    let below = |x: f64| {
        let strip = |at: i32| {
            [(0.0, 1.0), (0.5, 4.0), (1.0, 1.0)].map(|(to, w)| w * density(x * (f64::from(at) + to) / 400.0))
        };
        0.5 + (0..400).flat_map(strip).sum::<f64>() * x / 2400.0
    };
    let inputs: Vec<_> = (-200..200).map(|step| step as f32 / 20.0).chain([-80.0, 80.0]).collect();
    for cpu in cpus() {
        let results = product(&Matrix::new(cpu, Numbers::Floats, &[1.0], 1, None), &inputs, Then::Gelu);
        for (x, result) in inputs.iter().map(|&x| f64::from(x)).zip(results) {
            assert!((x * below(x) - f64::from(result[0])).abs() < 5e-7, "{cpu:?} {x}: {}", result[0]);
        }
    }
}

#[test]
fn attention_keeps_to_each_input_and_to_its_reach() {
    let lengths = [1, 5, 17, 40, 70];
    let rows: usize = lengths.iter().sum();
    for (heads, size, reach) in [(2, 4, None), (1, 32, None), (3, 7, Some(3))] {
        let table: Vec<_> = noise(4, rows * 3 * heads * size).iter().map(|x| 3.0 * x).collect();
        let part = |token: usize, part: usize, head: usize| {
            &table[((3 * token + part) * heads + head) * size..][..size]
        };
        let mut wanted = Vec::new();
        for (index, length) in lengths.iter().enumerate() {
            let start: usize = lengths[..index].iter().sum();
            for (query, head) in
                (start..start + length).flat_map(|query| (0..heads).map(move |head| (query, head)))
            {
                let keys =
                    (start..start + length).filter(|key| reach.is_none_or(|far| key.abs_diff(query) <= far));
                let weight =
                    |key| (dot(part(query, 0, head), part(key, 1, head)) / (size as f64).sqrt()).exp();
                let total: f64 = keys.clone().map(weight).sum();
                let sum = |at: usize| {
                    keys.clone().map(|key| weight(key) * f64::from(part(key, 2, head)[at])).sum::<f64>()
                };
                wanted.extend((0..size).map(|at| sum(at) / total));
            }
        }
        for cpu in cpus() {
            let mut results = vec![f32::NAN; wanted.len()];
            Attention { heads, size, reach }.apply(cpu, &table, &lengths, &mut results);
            assert!(
                wanted.iter().zip(results).all(|(x, y)| (x - f64::from(y)).abs() < 1e-5),
                "{cpu:?} {size}"
            );
        }
    }
}

#[test]
fn a_norm_centres_and_scales_the_sum() {
    for (cpu, width) in cpus().into_iter().flat_map(|cpu| [(cpu, 3), (cpu, 100)]) {
        let [table, added] = [1, 2].map(|seed| noise(seed, 2 * width));
        let [weight, bias] = [3, 4].map(|seed| noise(seed, width));
        let mut results = table.clone();
        Norm { weight: &weight, bias: &bias, epsilon: 0.1 }.apply(cpu, &mut results, Some(&added));
        let sums: Vec<_> = table.iter().zip(added).map(|(x, y)| x + y).collect();
        for (row, results) in sums.chunks(width).zip(results.chunks(width)) {
            let mean = row.iter().sum::<f32>() / width as f32;
            let deviation = (row.iter().map(|x| (x - mean).powi(2)).sum::<f32>() / width as f32 + 0.1).sqrt();
            let wanted = |at: usize| (row[at] - mean) / deviation * weight[at] + bias[at];
            assert!((0..width).all(|at| (wanted(at) - results[at]).abs() < 1e-5), "{cpu:?} {width}");
        }
    }
}
