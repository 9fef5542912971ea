//! A member's documentation: its own comment, completed from those of the methods that it overrides.

use std::cell::{Cell, OnceCell};
use std::sync::Arc;

use super::comment::{self, Block, Body, Surroundings, Tag, Target};
use super::scope::Scope;
use super::source::{Header, Unit};
use super::{
    Class, ClassKind, ClassName, Comment, Member, Name, Parameter, Place, Reference, Section, Span, Symbols,
    Topic, Type,
};

/// How often one member's comment may take text from another's. Two `{@inheritDoc}` on each level
/// double the text each time, and classes that extend each other never reach a top.
const MAX_INHERITANCES: usize = 200;

impl Symbols {
    /// Whether the member's documentation, or some of it, is its own.
    pub fn has_own_text(&self, member: &Member) -> bool {
        self.sections(member).iter().any(|section| section.inherited_from.is_none())
    }

    /// The description, the member's own tags in order, then the tags that it inherits.
    pub fn sections(&self, member: &Member) -> Vec<Section> {
        let budget = Cell::new(MAX_INHERITANCES);
        let own = Documented::new(self, member.clone(), member.comment.as_ref(), &budget);
        let mut sections = own.on(&Topic::Description);
        if sections.is_empty() {
            sections = own.inherited(&Topic::Description, None);
        }
        sections.extend(own.tags().flat_map(|(block, topic)| own.read(block, topic)));

        let class = &member.class;
        if class.kind == ClassKind::Record && member.is_constructor() && member.takes(&class.components) {
            let record = Documented::new(self, member.clone(), class.comment.as_ref(), &budget);
            let tags =
                record.tags().filter(|(_, topic)| matches!(topic, Topic::Param { .. }) && !own.covers(topic));
            sections.extend(tags.flat_map(|(block, topic)| record.read(block, topic)));
        }
        if !own.ancestors().is_empty() {
            let parameter =
                |(index, p): (usize, &Parameter)| Topic::Param { name: p.name.clone(), index: Some(index) };
            let parameters = member.parameters.iter().enumerate().map(parameter);
            let result = (member.returns != Type::Void).then_some(Topic::Return);
            for topic in parameters.chain(result).chain(own.exceptions_of_ancestors()) {
                if !own.covers(&topic) {
                    sections.extend(own.inherited(&topic, None));
                }
            }
        }
        sections
    }

    pub fn class_description(&self, class: &Class) -> Vec<Span> {
        let (Some(comment), Some(place)) = (&class.comment, &class.place) else { return Vec::new() };
        self.description(comment, &place.file, &self.scope(class))
    }

    /// From the `package-info.java` of the class's package, or else the `package.html` beside its file.
    pub fn package_description(&self, class: &ClassName) -> Vec<Span> {
        let Some(unit) = self.package_unit(class).filter(|unit| unit.package_comment.is_some()) else {
            return self.package_page(class).unwrap_or_default();
        };
        let scope = Scope::of_file(unit.clone());
        unit.package_comment
            .as_ref()
            .map(|comment| self.description(comment, &unit.file, &scope))
            .unwrap_or_default()
    }

    /// Those of the class's package, from its source or else its class file.
    pub fn package_annotations(&self, class: &ClassName) -> Vec<Name> {
        match self.package_unit(class) {
            Some(unit) => self.annotation_names(&unit.header.annotations, Scope::of_file(unit.clone())),
            _ => self
                .class_files
                .class(&package_info(class))
                .map(|info| info.annotations.clone())
                .unwrap_or_default(),
        }
    }

    fn package_page(&self, class: &ClassName) -> Option<Vec<Span>> {
        let file = self.file_of(class)?;
        let page = file.beside("package.html")?;
        let comment = comment::of_page(&page.text().ok()?);
        // A page has no imports.
        let header = Header { package: file.package().into(), ..Header::default() };
        let unit = Unit { file: page.name().clone(), header, ..Unit::default() };
        Some(self.description(&comment, page.name(), &Scope::of_file(Arc::new(unit))))
    }

    fn package_unit(&self, class: &ClassName) -> Option<Arc<Unit>> {
        self.sources.file_named(&package_info(class)).map(|file| self.sources.unit(&file))
    }

    fn description(&self, comment: &Comment, file: &Name, scope: &Scope) -> Vec<Span> {
        let body = Body::of(comment);
        let mut context = Context { symbols: self, scope, inherit: &mut |_, _| Some(Vec::new()) };
        comment::spans(&body, body.blocks[0].content.clone(), file, &mut context)
    }
}

fn package_info(class: &ClassName) -> ClassName {
    ClassName::top_level(class.package_path(), "package-info")
}

/// A member with its comment.
struct Documented<'s> {
    symbols: &'s Symbols,
    member: Member,
    body: Option<Body>,
    scope: OnceCell<Scope>,
    topics: OnceCell<Vec<Topic>>,
    ancestors: OnceCell<Vec<Documented<'s>>>,
    budget: &'s Cell<usize>,
}

impl<'s> Documented<'s> {
    fn new(symbols: &'s Symbols, member: Member, comment: Option<&Comment>, budget: &'s Cell<usize>) -> Self {
        let (scope, topics, ancestors) = Default::default();
        Self { symbols, body: comment.map(Body::of), member, scope, topics, ancestors, budget }
    }

    fn scope(&self) -> &Scope {
        self.scope.get_or_init(|| self.symbols.scope(&self.member.class))
    }

    /// The overridden methods that have a comment, in the order in which they are searched.
    fn ancestors(&self) -> &[Self] {
        self.ancestors.get_or_init(|| {
            let commented = self.symbols.overridden(&self.member).into_iter().filter(|m| m.comment.is_some());
            commented.map(|m| Self::new(self.symbols, m.clone(), m.comment.as_ref(), self.budget)).collect()
        })
    }

    /// The description first.
    fn blocks(&self) -> impl Iterator<Item = (&Block, &Topic)> {
        let blocks = self.body.as_ref().map_or(&[][..], |body| &body.blocks);
        let topic = |block: &Block| match &block.tag {
            Tag::Description | Tag::ImplSpec => Topic::Description,
            Tag::Return => Topic::Return,
            Tag::Param(name) => Topic::Param {
                name: name.as_str().into(),
                index: self.member.parameters.iter().position(|parameter| *parameter.name == **name),
            },
            Tag::Throws(name) => Topic::Throws(self.symbols.exception(name, &self.member, self.scope())),
        };
        blocks.iter().zip(self.topics.get_or_init(|| blocks.iter().map(topic).collect()))
    }

    fn tags(&self) -> impl Iterator<Item = (&Block, &Topic)> {
        self.blocks().skip(1)
    }

    fn covers(&self, wanted: &Topic) -> bool {
        self.tags().any(|(_, topic)| is_same(topic, wanted))
    }

    /// What this comment says on a topic. `@implSpec` is not the description that others inherit.
    fn on(&self, wanted: &Topic) -> Vec<Section> {
        let blocks =
            self.blocks().filter(|(block, topic)| block.tag != Tag::ImplSpec && is_same(topic, wanted));
        blocks.flat_map(|(block, topic)| self.read(block, topic)).collect()
    }

    /// What the first ancestor to speak of a topic says, among `from` and its supertypes if given.
    fn inherited(&self, topic: &Topic, from: Option<&str>) -> Vec<Section> {
        let mut ancestors: Vec<_> = self.ancestors().iter().collect();
        if let Some(written) = from {
            let named = self.symbols.resolve_in(written, self.scope());
            let order = named.map(|name| self.symbols.supertypes(&name)).unwrap_or_default();
            let among = |class: &Class| ancestors.iter().copied().find(|a| a.member.class.name == class.name);
            ancestors = order.iter().filter_map(|class| among(class)).collect();
        }
        let Some(budget) = self.budget.get().checked_sub(1) else { return Vec::new() };
        self.budget.set(budget);
        for ancestor in ancestors {
            let mut sections = ancestor.on(topic);
            for section in &mut sections {
                section.topic = topic.clone();
                section.inherited_from.get_or_insert_with(|| ancestor.member.class.name.clone());
                add_aliases(section, ancestor.member.parameters.iter().map(|p| p.name.clone()).zip(0..));
            }
            if !sections.is_empty() {
                return sections;
            }
        }
        Vec::new()
    }

    /// The exceptions that ancestors document and that this method may throw.
    fn exceptions_of_ancestors(&self) -> Vec<Topic> {
        let mut exceptions: Vec<Topic> = Vec::new();
        for ancestor in self.ancestors() {
            for (_, topic) in ancestor.tags() {
                if let Topic::Throws(exception) = topic
                    && !exceptions.iter().any(|known| is_same(known, topic))
                    && self.may_throw(exception, &ancestor.member)
                {
                    exceptions.push(topic.clone());
                }
            }
        }
        exceptions
    }

    fn may_throw(&self, exception: &Type, ancestor: &Member) -> bool {
        let is_a = |sub: &Type, sup: &Type| self.symbols.is_assignable(sub, sup);
        let is_unchecked = match exception {
            // A checked exception would have to be declared.
            Type::Unresolved(_) => ancestor.throws.is_empty(),
            _ => ["java/lang/RuntimeException", "java/lang/Error"]
                .iter()
                .any(|top| is_a(exception, &Type::class(top))),
        };
        is_unchecked || self.member.throws.iter().any(|own| is_a(exception, own) || is_a(own, exception))
    }

    /// One section, or one for each of the ancestor's entries that a `@throws X {@inheritDoc}` stands for.
    fn read(&self, block: &Block, topic: &Topic) -> Vec<Section> {
        let (first, entries) = self.read_with_entry(block, topic, 0);
        let others = (1..entries).map(|entry| self.read_with_entry(block, topic, entry).0);
        let sections = std::iter::once(first).chain(others).flatten();
        sections.filter(|section| *topic != Topic::Description || !section.spans.is_empty()).collect()
    }

    /// Also gives how many entries there are to choose from.
    fn read_with_entry(&self, block: &Block, topic: &Topic, entry: usize) -> (Option<Section>, usize) {
        let (Some(body), Some(Place { file, .. })) = (&self.body, &self.member.class.place) else {
            return (None, 0);
        };
        let (mut sources, mut entries) = (Vec::new(), 1);
        let mut inherit = |from: Option<&str>, in_return: bool| {
            let mut all = match block.tag {
                Tag::ImplSpec => Vec::new(),
                _ => self.inherited(if in_return { &Topic::Return } else { topic }, from),
            };
            if matches!(topic, Topic::Throws(_)) {
                entries = entries.max(all.len());
            }
            if entry >= all.len() {
                // A description is whole sentences, so the others stand without it.
                return (*topic == Topic::Description && !in_return).then(Vec::new);
            }
            let source = all.swap_remove(entry);
            let spans = source.spans.clone();
            sources.push(source);
            Some(spans)
        };
        let mut context = Context { symbols: self.symbols, scope: self.scope(), inherit: &mut inherit };
        let spans = comment::spans(body, block.content.clone(), file, &mut context);

        let is_all_inherited = matches!(&sources[..], [only] if only.spans == spans);
        let place = match (&sources[..], spans.first()) {
            ([only], _) if is_all_inherited => only.place.clone(),
            (_, Some(first)) if block.tag == Tag::Description && sources.is_empty() => first.place.clone(),
            _ => Place { file: file.clone(), line: body.line(block.start) },
        };
        let inherited_from = sources.first().and_then(|source| source.inherited_from.clone());
        let mut section = Section { topic: topic.clone(), spans, place, inherited_from, aliases: Vec::new() };
        add_aliases(&mut section, sources.into_iter().flat_map(|source| source.aliases));
        (Some(section), entries)
    }
}

fn add_aliases(section: &mut Section, aliases: impl Iterator<Item = (Name, usize)>) {
    for alias in aliases {
        if !section.aliases.contains(&alias) {
            section.aliases.push(alias);
        }
    }
}

/// Whether two methods' tags are about the same thing. Parameters go by position.
fn is_same(a: &Topic, b: &Topic) -> bool {
    match (a, b) {
        (Topic::Param { index: a, .. }, Topic::Param { index: b, .. }) => a.is_some() && a == b,
        (Topic::Throws(a), Topic::Throws(b)) => a.erasure() == b.erasure(),
        _ => a == b,
    }
}

type Inherit<'a> = &'a mut dyn FnMut(Option<&str>, bool) -> Option<Vec<Span>>;

struct Context<'a> {
    symbols: &'a Symbols,
    scope: &'a Scope,
    inherit: Inherit<'a>,
}

impl Surroundings for Context<'_> {
    fn reference(&self, target: Target) -> Reference {
        self.symbols.reference(target, self.scope)
    }

    fn value(&self, reference: &Reference) -> Option<String> {
        self.symbols.value(reference)
    }

    fn inherit(&mut self, from: Option<&str>, in_return: bool) -> Option<Vec<Span>> {
        (self.inherit)(from, in_return)
    }
}
