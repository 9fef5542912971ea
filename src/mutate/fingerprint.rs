//! Tells edited texts apart in a time that grows with the edits, and not with the text.

use super::document::Edit;

const PRIME: u64 = (1 << 61) - 1;
const BASE: u64 = 0x0B7E_1516_28AE_D2A7;

/// A text as a polynomial in `BASE`, modulo `PRIME`. Two texts of a megabyte share one by a chance of 1 in 10^12.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fingerprint(u64);

/// That of each of a text's beginnings.
pub struct Fingerprints(Vec<Fingerprint>);

fn product(one: u64, other: u64) -> u64 {
    (u128::from(one) * u128::from(other) % u128::from(PRIME)) as u64
}

fn power(exponent: usize) -> u64 {
    let bits = (0..usize::BITS - exponent.leading_zeros()).rev().map(|bit| exponent >> bit & 1 == 1);
    bits.fold(1, |power, is_set| product(product(power, power), if is_set { BASE } else { 1 }))
}

impl Fingerprint {
    fn then(self, byte: u8) -> Self {
        Self((product(self.0, BASE) + u64::from(byte) + 1) % PRIME)
    }
}

impl Fingerprints {
    pub fn of(text: &str) -> Self {
        let mut all = Vec::with_capacity(text.len() + 1);
        all.push(Fingerprint::default());
        text.bytes().enumerate().for_each(|(at, byte)| all.push(all[at].then(byte)));
        Self(all)
    }

    /// That of the whole text, with these edits applied.
    pub fn after(&self, edits: &[Edit]) -> Fingerprint {
        let then_kept = |so_far: Fingerprint, start: usize, end: usize| {
            Fingerprint(
                (product(so_far.0 + PRIME - self.0[start].0, power(end - start)) + self.0[end].0) % PRIME,
            )
        };
        let (mut so_far, mut at) = (Fingerprint::default(), 0);
        for edit in edits {
            so_far = edit.text.bytes().fold(then_kept(so_far, at, edit.range.start), Fingerprint::then);
            at = edit.range.end;
        }
        then_kept(so_far, at, self.0.len() - 1)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::super::document::apply;
    use super::*;

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn it_is_that_of_the_edited_text(text in "[a\0]{6}", new in ["[a\0]{0,2}", "[a\0]{0,2}"], mut ends in [0..7usize, 0..7, 0..7, 0..7]) {
            ends.sort();
            let edits = [0, 1].map(|n| Edit { range: ends[2 * n]..ends[2 * n + 1], text: new[n].clone() });
            let (all, edited) = (Fingerprints::of(&text), apply(&text, &edits));
            prop_assert_eq!(all.after(&edits), Fingerprints::of(&edited).after(&[]));
            prop_assert_eq!(all.after(&edits) == all.after(&[]), edited == text);
        }
    }
}
