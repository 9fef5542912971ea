//! Two-valued logic over atoms of any kind. Knows nothing of what an atom means.

use std::fmt;
use std::ops::{BitAnd, BitOr, Not};
use std::sync::Arc;

/// Negation stands only at an atom. Parts keep their order, in which they are to be evaluated.
#[derive(Clone, Debug, PartialEq)]
pub enum Proposition<A> {
    Constant(bool),
    /// The atom has this value.
    Is(A, bool),
    All(Arc<[Proposition<A>]>),
    Any(Arc<[Proposition<A>]>),
}

impl<A: Clone + PartialEq> Proposition<A> {
    pub const TRUE: Self = Self::Constant(true);
    pub const FALSE: Self = Self::Constant(false);

    pub fn of(atom: A) -> Self {
        Self::Is(atom, true)
    }

    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(parts, true)
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(parts, false)
    }

    /// Flattens, and drops repeats and the constant `unit`, which changes nothing.
    fn join(parts: impl IntoIterator<Item = Self>, unit: bool) -> Self {
        let mut kept = Vec::new();
        for part in parts {
            for inner in part.parts(unit) {
                match inner {
                    Self::Constant(value) if *value != unit => return inner.clone(),
                    Self::Constant(_) => {}
                    _ if kept.contains(inner) => {}
                    _ => kept.push(inner.clone()),
                }
            }
        }
        match kept.len() {
            0 => Self::Constant(unit),
            1 => kept.remove(0),
            _ if unit => Self::All(kept.into()),
            _ => Self::Any(kept.into()),
        }
    }

    /// The conjuncts if `unit` is true, and the disjuncts if it is false.
    fn parts(&self, unit: bool) -> &[Self] {
        match (self, unit) {
            (Self::All(parts), true) | (Self::Any(parts), false) => parts,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn conjuncts(&self) -> &[Self] {
        self.parts(true)
    }

    pub fn atoms(&self) -> Vec<&A> {
        match self {
            Self::Constant(_) => Vec::new(),
            Self::Is(atom, _) => vec![atom],
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::atoms).collect(),
        }
    }

    /// The proposition in other terms. Where `translate` has none for an atom, the result is true only if
    /// this is true whichever value that atom has.
    pub fn surely<B: Clone + PartialEq>(
        &self,
        translate: &impl Fn(&A) -> Option<Proposition<B>>,
    ) -> Proposition<B> {
        match self {
            Self::Constant(value) => Proposition::Constant(*value),
            Self::Is(atom, value) => {
                translate(atom).map_or(Proposition::FALSE, |other| if *value { other } else { !other })
            }
            Self::All(parts) => Proposition::all(parts.iter().map(|part| part.surely(translate))),
            Self::Any(parts) => Proposition::any(parts.iter().map(|part| part.surely(translate))),
        }
    }

    /// The same in fewer words, wherever all that is `given` holds. `excludes` says of two atoms that they
    /// cannot both be true.
    pub fn simplified(&self, given: &[Self], excludes: &impl Fn(&A, &A) -> bool) -> Self {
        self.simplify(&mut given.to_vec(), excludes)
    }

    fn simplify(&self, known: &mut Vec<Self>, excludes: &impl Fn(&A, &A) -> bool) -> Self {
        if known.contains(self) {
            return Self::TRUE;
        }
        let (parts, unit) = match self {
            Self::Constant(_) => return self.clone(),
            Self::Is(atom, value) => {
                let settles = |fact: &Self| match fact {
                    Self::Is(other, _) if other == atom => Some(false),
                    Self::Is(other, true) if excludes(other, atom) => Some(!value),
                    _ => None,
                };
                return known.iter().find_map(settles).map_or_else(|| self.clone(), Self::Constant);
            }
            Self::All(parts) => (parts, true),
            Self::Any(parts) => (parts, false),
        };
        if known.contains(&!self) {
            return Self::FALSE;
        }
        // A part matters only where the others leave the answer open. Atoms tell the most, so they go first.
        let depth = known.len();
        let mut parts = parts.to_vec();
        let mut order: Vec<_> = (0..parts.len()).collect();
        order.sort_by_key(|&index| !matches!(parts[index], Self::Is(..)));
        for index in order {
            parts[index] = parts[index].simplify(known, excludes);
            let open = if unit { parts[index].clone() } else { !&parts[index] };
            known.extend_from_slice(open.conjuncts());
        }
        known.truncate(depth);
        Self::join(parts, unit).factored(unit)
    }

    /// `(a && x) || (b && x)` as `(a || b) && x`, and the same with the operators exchanged.
    fn factored(self, unit: bool) -> Self {
        let parts = self.parts(unit);
        let is_common = |inner: &Self| parts.iter().all(|part| part.parts(!unit).contains(inner));
        let common: Vec<_> = parts[0].parts(!unit).iter().filter(|inner| is_common(inner)).cloned().collect();
        if parts.len() == 1 || common.is_empty() {
            return self;
        }
        let rest = |part: &Self| {
            Self::join(part.parts(!unit).iter().filter(|inner| !common.contains(inner)).cloned(), !unit)
        };
        let rests = Self::join(parts.iter().map(rest), unit);
        Self::join([rests].into_iter().chain(common), !unit)
    }
}

impl<A: Clone + PartialEq> Not for &Proposition<A> {
    type Output = Proposition<A>;

    fn not(self) -> Proposition<A> {
        match self {
            Proposition::Constant(value) => Proposition::Constant(!value),
            Proposition::Is(atom, value) => Proposition::Is(atom.clone(), !value),
            Proposition::All(parts) => Proposition::Any(parts.iter().map(Not::not).collect()),
            Proposition::Any(parts) => Proposition::All(parts.iter().map(Not::not).collect()),
        }
    }
}

impl<A: Clone + PartialEq> Not for Proposition<A> {
    type Output = Self;

    fn not(self) -> Self {
        !&self
    }
}

impl<A: Clone + PartialEq> BitAnd for Proposition<A> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self::all([self, other])
    }
}

impl<A: Clone + PartialEq> BitOr for Proposition<A> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self::any([self, other])
    }
}

impl<A> From<bool> for Proposition<A> {
    fn from(value: bool) -> Self {
        Self::Constant(value)
    }
}

/// As Java, where each atom is a boolean expression.
impl fmt::Display for Proposition<String> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (parts, operator, other) = match self {
            Self::Constant(value) => return write!(f, "{value}"),
            Self::Is(text, true) => return f.write_str(text),
            Self::Is(text, false) if text.contains(' ') => return write!(f, "!({text})"),
            Self::Is(text, false) => return write!(f, "!{text}"),
            Self::All(parts) => (parts, " && ", " || "),
            Self::Any(parts) => (parts, " || ", " && "),
        };
        let operand = |part: &Self| match part.to_string() {
            text if text.contains(other) && !matches!(part, Self::Is(_, false)) => format!("({text})"),
            text => text,
        };
        f.write_str(&parts.iter().map(operand).collect::<Vec<_>>().join(operator))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::Proposition;

    /// An atom is the number of a bit in a world.
    fn proposition() -> impl Strategy<Value = Proposition<u8>> {
        let leaf = (0..4u8, any::<bool>()).prop_map(|(atom, value)| Proposition::Is(atom, value));
        leaf.prop_recursive(4, 24, 3, |inner| {
            let parts = proptest::collection::vec(inner, 2..4);
            prop_oneof![parts.clone().prop_map(Proposition::all), parts.prop_map(Proposition::any)]
        })
    }

    fn holds(proposition: &Proposition<u8>, world: u8) -> bool {
        proposition.surely::<()>(&|atom| Some((world >> atom & 1 == 1).into())) == Proposition::TRUE
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 1000, ..Config::default() })]

        #[test]
        fn simplifying_keeps_the_meaning_where_what_is_given_holds(own in proposition(), given in proposition()) {
            let simple = own.simplified(given.conjuncts(), &|a, b| a + b == 1);
            for world in (0..16).filter(|world| world & 3 != 3 && holds(&given, *world)) {
                prop_assert_eq!(holds(&simple, world), holds(&own, world));
                prop_assert_eq!(holds(&!&own, world), !holds(&own, world));
            }
        }

        #[test]
        fn what_is_sure_without_an_atom_is_true_either_way(own in proposition()) {
            let sure = own.surely(&|atom| (*atom != 0).then(|| Proposition::of(*atom)));
            for world in (0..16).filter(|world| holds(&sure, *world)) {
                prop_assert!(holds(&own, world | 1) && holds(&own, world & !1));
            }
        }
    }

    #[test]
    fn java_keeps_the_grouping() {
        let [a, b, c] = ["a", "x || y", "f(1)"].map(|text| Proposition::of(text.to_string()));
        assert_eq!(
            ((a.clone() | !&b) & b & !c | a).to_string(),
            "((a || !(x || y)) && (x || y) && !f(1)) || a"
        );
    }
}
