//! Where in a project the harness can get an instance of a type, and who overrides what.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use crate::javadoc::java::{Class, ClassName, Member, MemberKey, Symbols, Type, Visibility};
use crate::javadoc::oracle::Contract;
use crate::javadoc::oracle::effects::{HABITS, Habits};

/// Types that nearly everything has, and for which the harness has values of its own.
const TOO_GENERAL: [&str; 5] = [
    "java/lang/Object",
    "java/io/Serializable",
    "java/lang/Comparable",
    "java/lang/CharSequence",
    "java/lang/String",
];

/// From the binary name of a type to those of classes.
type Index = BTreeMap<String, BTreeSet<String>>;

#[derive(Serialize)]
pub struct Catalog {
    factories: Vec<String>,
    implementations: Index,
    suppliers: Index,
    habits: Habits,
    #[serde(skip)]
    exempt: FxHashMap<MemberKey, Vec<String>>,
}

impl Catalog {
    pub fn new(
        symbols: &Symbols,
        classes: &[Arc<Class>],
        contracts: &[Contract],
        factories: &[ClassName],
    ) -> Self {
        let (mut implementations, mut suppliers) = (Index::new(), Index::new());
        for class in classes.iter().filter(|class| class.modifiers.visibility > Visibility::Private) {
            let add = |index: &mut Index, product: &ClassName| {
                for ty in
                    symbols.supertypes(product).iter().filter(|ty| !TOO_GENERAL.contains(&ty.name.path()))
                {
                    index.entry(ty.name.binary()).or_default().insert(class.name.binary());
                }
            };
            if !class.modifiers.is_abstract {
                add(&mut implementations, &class.name);
            }
            products(class).into_iter().for_each(|product| add(&mut suppliers, product));
        }
        let exempt = exemptions(symbols, classes, contracts);
        Self {
            factories: factories.iter().map(ClassName::binary).collect(),
            implementations,
            suppliers,
            habits: HABITS,
            exempt,
        }
    }

    /// The classes whose override of the member has a text or a contract of its own.
    pub fn exempt(&self, member: &Member) -> Vec<String> {
        self.exempt.get(&member.key()).cloned().unwrap_or_default()
    }
}

fn products(class: &Class) -> BTreeSet<&ClassName> {
    let fields = class.fields.iter().map(|field| (&field.ty, field.modifiers));
    let methods = class.methods.iter().map(|method| (&method.returns, method.modifiers));
    let public = fields.chain(methods).filter(|(_, modifiers)| modifiers.visibility == Visibility::Public);
    public.filter(|(ty, _)| matches!(ty, Type::Class { .. })).filter_map(|(ty, _)| ty.class_name()).collect()
}

fn exemptions(
    symbols: &Symbols,
    classes: &[Arc<Class>],
    contracts: &[Contract],
) -> FxHashMap<MemberKey, Vec<String>> {
    let searched: FxHashSet<_> = contracts.iter().map(|contract| contract.member.key()).collect();
    let searched_names: FxHashSet<_> = contracts.iter().map(|contract| &contract.member.name).collect();
    let overrides = |member: Member| {
        let mut overridden = symbols.overridden(&member);
        overridden.retain(|ancestor| searched.contains(&ancestor.key()));

        if !overridden.is_empty() && !searched.contains(&member.key()) && !symbols.has_own_text(&member) {
            overridden.clear();
        }
        overridden.into_iter().map(move |ancestor| (ancestor.key(), member.class.name.binary()))
    };
    let pairs: Vec<_> = classes
        .par_iter()
        .flat_map_iter(|class| {
            class.members().filter(|member| searched_names.contains(&member.name)).flat_map(overrides)
        })
        .collect();
    let mut exempt = FxHashMap::<_, Vec<_>>::default();
    pairs.into_iter().for_each(|(ancestor, class)| exempt.entry(ancestor).or_default().push(class));
    exempt
}
