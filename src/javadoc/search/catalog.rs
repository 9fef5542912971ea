//! Where in a project the harness can get an instance of a type, which calls make sense, and who overrides what.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::signature::signature;
use super::texts::texts;
use crate::javadoc::java::{Class, ClassName, Member, MemberKey, Section, Symbols, Topic, Type, Visibility};
use crate::javadoc::oracle::effects::{HABITS, Habits};
use crate::javadoc::oracle::{Claim, Contract, Sense};
use crate::javadoc::translate;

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
    /// By signature.
    senses: BTreeMap<String, Vec<Sense>>,
    /// By class.
    texts: BTreeMap<String, Vec<String>>,
    /// For a class, the signatures of its abstract methods that are not said to throw anything.
    accepting: BTreeMap<String, Vec<String>>,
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
            senses: senses(symbols, classes, contracts, factories),
            texts: by_class(classes, |class| texts(class)),
            accepting: by_class(classes, |class| accepting(symbols, class)),
            exempt,
        }
    }

    /// The properties in `holder` get the texts that the comments of `subject` show.
    pub fn lend_texts(&mut self, subject: &ClassName, holder: &ClassName) {
        let texts = self.texts.get(&subject.binary()).cloned();
        self.texts.extend(texts.map(|own| (holder.binary(), own)));
    }

    /// The classes whose override of the member has a text or a contract of its own.
    pub fn exempt(&self, member: &Member) -> Vec<String> {
        self.exempt.get(&member.key()).cloned().unwrap_or_default()
    }
}

fn by_class(
    classes: &[Arc<Class>],
    items: impl Fn(&Arc<Class>) -> Vec<String> + Sync,
) -> BTreeMap<String, Vec<String>> {
    let all = classes.par_iter().map(|class| (class.name.binary(), items(class)));
    all.filter(|(_, items)| !items.is_empty()).collect()
}

fn accepting(symbols: &Symbols, class: &Arc<Class>) -> Vec<String> {
    let may_throw = |member: &Member| {
        let is_tag = |section: &Section| matches!(section.topic, Topic::Throws(_));
        !member.throws.is_empty() || symbols.sections(member).iter().any(is_tag)
    };
    let own = class.members().filter(|member| member.modifiers.is_abstract && member.place.is_some());
    own.filter(|member| !may_throw(member)).map(|member| signature(&member)).collect()
}

fn products(class: &Class) -> BTreeSet<&ClassName> {
    let fields = class.fields.iter().map(|field| (&field.ty, field.modifiers));
    let methods = class.methods.iter().map(|method| (&method.returns, method.modifiers));
    let public = fields.chain(methods).filter(|(_, modifiers)| modifiers.visibility == Visibility::Public);
    public.filter(|(ty, _)| matches!(ty, Type::Class { .. })).filter_map(|(ty, _)| ty.class_name()).collect()
}

/// What a comment permits, as in "-1 for no limit", makes sense. So does a factory that is "only for tests".
fn senses(
    symbols: &Symbols,
    classes: &[Arc<Class>],
    contracts: &[Contract],
    factories: &[ClassName],
) -> BTreeMap<String, Vec<Sense>> {
    let contracts: FxHashMap<_, _> = contracts.iter().map(|own| (own.member.key(), own)).collect();
    let of = |member: Member| {
        let claims = || contracts.get(&member.key()).into_iter().flat_map(|own| own.claims());
        let is_permitted = |slot| {
            claims()
                .any(|(_, claim)| matches!(claim, Claim::Accepts { guard } if guard.slots().contains(&slot)))
        };
        let mut senses = translate::senses(&member);
        senses.retain(|sense| !matches!(*sense, Sense::Count(slot) if is_permitted(slot)));
        let is_reserved = !factories.contains(&member.class.name) && translate::is_reserved(&member, symbols);
        senses.extend(is_reserved.then_some(Sense::Reserved));
        (!senses.is_empty()).then(|| (signature(&member), senses))
    };
    let members = classes.par_iter().flat_map_iter(|class| class.members());
    members.filter(|member| member.modifiers.visibility > Visibility::Private).filter_map(of).collect()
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
