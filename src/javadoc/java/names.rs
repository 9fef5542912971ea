//! What a type's name means where it is written (JLS 6.4, 6.5.5, 7.5).

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::scope::Scope;
use super::source::{ImportKind, SourceClass, TypeSyntax};
use super::symbols::Declared;
use super::{Class, ClassKind, ClassName, Symbols, Type, Visibility};

/// How many classes' `extends` clauses may wait for one another.
const MAX_PENDING: usize = 64;
/// A name of more parts is no class's.
const MAX_PARTS: usize = 64;

impl Symbols {
    /// The class that a simple or dotted name means inside `scope`.
    pub fn resolve(&self, written: &str, scope: &Class) -> Option<ClassName> {
        self.resolve_in(written, &self.scope(scope))
    }

    /// The classes from which the file of `scope` statically imports a field or method of this
    /// name: those that it is imported from by name come first.
    pub fn static_imports(&self, member: &str, scope: &Class) -> Vec<ClassName> {
        let has_member = |name: &ClassName| {
            self.supertypes(name).iter().any(|class| {
                class.fields.iter().any(|field| field.modifiers.is_static && &*field.name == member)
                    || class
                        .methods
                        .iter()
                        .any(|method| method.modifiers.is_static && &*method.name == member)
            })
        };
        let mut classes = self.static_import_candidates(member, &self.scope(scope));
        classes.retain(has_member);
        classes
    }

    pub(super) fn static_import_candidates(&self, member: &str, scope: &Scope) -> Vec<ClassName> {
        let Some(unit) = &scope.unit else { return Vec::new() };
        let by_name = unit.header.imports_of(ImportKind::Static, member).map(|(_, class)| class);
        let mut classes = Vec::new();
        for written in by_name.chain(unit.header.imports(ImportKind::StaticOnDemand)) {
            classes.extend(Lookup::new(self).qualified(written).filter(|class| !classes.contains(class)));
        }
        classes
    }

    pub(super) fn scope(&self, class: &Class) -> Scope {
        match self.declared(&class.name) {
            Some(Declared::Source(source)) => Scope::inside(&source),
            _ => Scope { unit: None, class: Some(class.name.clone()) },
        }
    }

    pub(super) fn resolve_in(&self, written: &str, scope: &Scope) -> Option<ClassName> {
        Lookup::new(self).resolve(written, scope)
    }

    /// The class that an expression's name starts with: `Math` in `Math.max`.
    pub(super) fn leading_class(&self, written: &str, scope: &Scope) -> Option<ClassName> {
        Lookup::new(self).leading(written, scope).map(|(class, _)| class)
    }

    /// The class and its ancestors, by name, in the order of [`Symbols::supertypes`]. Links none.
    pub(super) fn lineage(&self, name: &ClassName) -> Vec<ClassName> {
        let mut lookup = Lookup::new(self);
        let (mut lineage, mut pending) = (Vec::new(), vec![name.clone()]);
        let mut seen = FxHashSet::from_iter([ClassName::new("java/lang/Object")]);
        while let Some(next) = pending.pop() {
            if seen.insert(next.clone()) {
                pending.extend(lookup.parents(&next).iter().rev().cloned());
                lineage.push(next);
            }
        }
        lineage.push(ClassName::new("java/lang/Object"));
        lineage
    }
}

/// One question to the symbol table. Resolving `extends B` may need the member types that an
/// enclosing class inherits, and so its `extends` in turn, perhaps in a circle.
struct Lookup<'s> {
    symbols: &'s Symbols,
    /// Parents found in the course of this question. None while they are being sought.
    parents: FxHashMap<ClassName, Option<Arc<[ClassName]>>>,
    pending: usize,
    /// A circle was cut short, so what was found since holds only for this question.
    is_provisional: bool,
}

impl<'s> Lookup<'s> {
    fn new(symbols: &'s Symbols) -> Self {
        Self { symbols, parents: FxHashMap::default(), pending: 0, is_provisional: false }
    }

    fn resolve(&mut self, written: &str, scope: &Scope) -> Option<ClassName> {
        let (class, rest) = self.leading(written, scope)?;
        self.members(class, rest)
    }

    /// The class that a name starts with, and the rest of the name.
    fn leading<'w>(&mut self, written: &'w str, scope: &Scope) -> Option<(ClassName, &'w str)> {
        if !is_name(written) {
            return None;
        }
        let (first, rest) = written.split_once('.').unwrap_or((written, ""));
        let with_rest = |class| (class, rest);
        self.simple(first, scope).map(with_rest).or_else(|| self.in_package(written)).or_else(|| {
            // Last, because it skims the whole package.
            let name = ClassName::top_level(scope.package(), first);
            let is_hidden = scope.imports(first);
            (!is_hidden && self.symbols.source_class(&name, || true).is_some()).then(|| with_rest(name))
        })
    }

    /// A fully qualified name, as in an import.
    fn qualified(&mut self, written: &str) -> Option<ClassName> {
        let (class, rest) = self.in_package(written).filter(|_| is_name(written))?;
        self.members(class, rest)
    }

    fn in_package<'w>(&self, written: &'w str) -> Option<(ClassName, &'w str)> {
        written.match_indices('.').take(MAX_PARTS).find_map(|(dot, _)| {
            let (simple, rest) = written[dot + 1..].split_once('.').unwrap_or((&written[dot + 1..], ""));
            Some((self.top_level(&written[..dot].replace('.', "/"), simple)?, rest))
        })
    }

    fn top_level(&self, package: &str, simple: &str) -> Option<ClassName> {
        let name = ClassName::top_level(package, simple);
        let exists =
            self.symbols.class_files.contains(&name) || self.symbols.source_class(&name, || false).is_some();
        exists.then_some(name)
    }

    fn members(&mut self, class: ClassName, path: &str) -> Option<ClassName> {
        path.split_terminator('.').try_fold(class, |class, simple| self.member(&class, simple))
    }

    fn simple(&mut self, simple: &str, scope: &Scope) -> Option<ClassName> {
        if let Some(member) = scope.classes().find_map(|class| self.member(&class, simple)) {
            return Some(member);
        }
        let Some(unit) = &scope.unit else {
            return self.top_level(scope.package(), simple).or_else(|| self.top_level("java/lang", simple));
        };
        let header = &unit.header;
        if let Some(own) = unit.top_level().find(|name| name.simple() == simple) {
            return Some(own.clone());
        }
        // An import hides the package's class of that name even if its own class is missing.
        if let Some((import, _)) = header.imports_of(ImportKind::Single, simple).next() {
            return self.qualified(import);
        }
        let mut by_name = header.imports_of(ImportKind::Static, simple);
        by_name
            .find_map(|(import, _)| self.qualified(import))
            .or_else(|| self.top_level(&header.package, simple))
            .or_else(|| self.exported("java/lang", simple))
            .or_else(|| {
                let mut imports = header.imports(ImportKind::OnDemand);
                imports.find_map(|import| self.on_demand(import, simple, &header.package))
            })
            .or_else(|| {
                header.imports(ImportKind::StaticOnDemand).find_map(|import| {
                    let class = self.qualified(import)?;
                    self.member(&class, simple).filter(|member| self.is_open_to(member, &header.package))
                })
            })
            .or_else(|| {
                let implied = unit.is_compact.then_some("java.base");
                self.in_modules(header.imports(ImportKind::Module).chain(implied), simple)
            })
    }

    /// `import container.*` brings only what the importing package may use, and nothing inherited.
    fn on_demand(&mut self, container: &str, simple: &str, package: &str) -> Option<ClassName> {
        self.exported(&container.replace('.', "/"), simple).or_else(|| {
            Some(self.qualified(container)?.nested(simple)).filter(|member| self.is_open_to(member, package))
        })
    }

    fn exported(&self, package: &str, simple: &str) -> Option<ClassName> {
        let name = self.top_level(package, simple)?;
        // A class file answers sooner than a source, and far sooner than a search for one.
        let visibility = match self.symbols.source_class(&name, || false) {
            Some(source) => source.modifiers.visibility,
            None => self.symbols.class_files.class(&name)?.modifiers.visibility,
        };
        (visibility == Visibility::Public).then_some(name)
    }

    fn in_modules<'m>(&self, imported: impl Iterator<Item = &'m str>, simple: &str) -> Option<ClassName> {
        let mut modules: Vec<String> = imported.map(str::to_owned).collect();
        let mut has_unknown = false;
        for index in 0.. {
            let Some(name) = modules.get(index) else { break };
            let Some(module) = self.symbols.class_files.module(name) else {
                has_unknown = true;
                continue;
            };
            if let Some(class) = module.exports.iter().find_map(|package| self.exported(package, simple)) {
                return Some(class);
            }
            for implied in &module.implies {
                if !modules.contains(implied) {
                    modules.push(implied.clone());
                }
            }
        }
        // A module that is not compiled can only be one of the sources'.
        let own = has_unknown.then(|| self.symbols.sources.unique(simple)).flatten()?;
        self.exported(own.package_path(), simple)
    }

    /// A member type, declared or inherited.
    fn member(&mut self, class: &ClassName, simple: &str) -> Option<ClassName> {
        let (mut lineage, mut seen) = (vec![class.clone()], FxHashSet::default());
        for index in 0.. {
            let ancestor = lineage.get(index)?.clone();
            let Some(declared) = self.symbols.declared(&ancestor) else { continue };
            match declared.nested(simple) {
                Some(found) if index == 0 || self.is_open_to(&found, class.package_path()) => {
                    return Some(found);
                }
                // One that is not inherited still hides those above it.
                Some(_) => {}
                None => {
                    let parents = self.parents(&ancestor);
                    lineage.extend(parents.iter().filter(|&parent| seen.insert(parent.clone())).cloned());
                }
            }
        }
        None
    }

    fn is_open_to(&self, member: &ClassName, package: &str) -> bool {
        self.symbols.declared(member).is_some_and(|declared| match declared.visibility() {
            Visibility::Private => false,
            Visibility::Package => member.package_path() == package,
            Visibility::Protected | Visibility::Public => true,
        })
    }

    /// The direct supertypes that can be found, the superclass first, and never `Object`.
    fn parents(&mut self, name: &ClassName) -> Arc<[ClassName]> {
        if let Some(parents) = self.symbols.parents.get(name) {
            return parents;
        }
        if self.pending >= MAX_PENDING || self.parents.contains_key(name) {
            self.is_provisional = true;
            return self.parents.get(name).cloned().flatten().unwrap_or_default();
        }
        self.parents.insert(name.clone(), None);
        self.pending += 1;
        let mut parents = match self.symbols.declared(name) {
            Some(Declared::Source(class)) => self.written_parents(&class),
            Some(Declared::Binary(class)) => class
                .superclass
                .iter()
                .chain(&class.interfaces)
                .filter_map(Type::class_name)
                .cloned()
                .collect(),
            None => Vec::new(),
        };
        self.pending -= 1;
        parents.retain(|parent| parent.path() != "java/lang/Object");
        let parents: Arc<[ClassName]> = parents.into();
        if self.is_provisional && self.pending > 0 {
            self.parents.insert(name.clone(), Some(parents.clone()));
            return parents;
        }
        if self.pending == 0 {
            *self = Self::new(self.symbols);
        }
        self.symbols.parents.insert(name.clone(), parents)
    }

    fn written_parents(&mut self, class: &SourceClass) -> Vec<ClassName> {
        let scope = Scope::around(class);
        let written = class.superclass.iter().chain(&class.interfaces).filter_map(|parent| match parent {
            TypeSyntax::Named { name, .. } => self.resolve(name, &scope),
            _ => None,
        });
        implied_parent(class.kind).into_iter().chain(written).collect()
    }
}

pub(super) fn implied_parent(kind: ClassKind) -> Option<ClassName> {
    match kind {
        ClassKind::Enum => Some(ClassName::new("java/lang/Enum")),
        ClassKind::Record => Some(ClassName::new("java/lang/Record")),
        ClassKind::Annotation => Some(ClassName::new("java/lang/annotation/Annotation")),
        ClassKind::Class | ClassKind::Interface => None,
    }
}

/// Names come from comments too, and end up in paths.
fn is_name(written: &str) -> bool {
    let is_letter = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..);
    written.split('.').all(|part| !part.is_empty() && part.bytes().all(is_letter))
}
