//! Which files of a crate import which. A file imports the one that defines an item that it names, in a `use`
//! or in a path; so a `mod` line or a re-export imports nothing. Code for tests alone is left out. A method
//! call names no item, and is not seen.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use proc_macro2::{Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Attribute, ImplItem, Item, ItemUse, UseTree, Visibility};

/// For each file, those that it imports, each with one of the items.
pub type Imports = BTreeMap<String, BTreeMap<String, String>>;

type Path = Vec<String>;

const GLOB: &str = "*";

#[derive(Default)]
struct Module {
    file: String,
    defined: BTreeSet<String>,
    /// What its `use` lines bring in, by the name that each gets.
    brought: Vec<(String, Path)>,
    /// What its own code needs.
    named: BTreeSet<Path>,
}

enum Target {
    Module(Path),
    Item { file: String, name: String },
}

/// The modules, by their paths from the root.
struct Crate(BTreeMap<Path, Module>);

/// `read` gives the text of a file, such as `lib.rs` or `a/mod.rs`, if it is there.
pub fn imports(read: &dyn Fn(&str) -> Option<String>) -> Imports {
    let mut tree = Crate(BTreeMap::new());
    tree.add_file(Vec::new(), read);
    let mut imports = Imports::new();
    for (place, module) in &tree.0 {
        let own = imports.entry(module.file.clone()).or_default();
        for target in module.named.iter().flat_map(|path| tree.resolve(place, path, &mut Vec::new())) {
            match target {
                Target::Item { file, name } if file != module.file => _ = own.entry(file).or_insert(name),
                _ => {}
            }
        }
    }
    imports
}

/// The shortest circle through each file that is in one, each once, and from its first file by name.
pub fn circles(imports: &Imports) -> BTreeSet<Vec<&str>> {
    let from_first = |mut circle: Vec<_>| {
        let first = (0..circle.len()).min_by_key(|&at| circle[at]).unwrap();
        circle.rotate_left(first);
        circle
    };
    imports.keys().filter_map(|file| way_back(imports, file)).map(from_first).collect()
}

fn way_back<'a>(imports: &'a Imports, start: &'a str) -> Option<Vec<&'a str>> {
    let (mut ways, mut seen) = (VecDeque::from([vec![start]]), BTreeSet::new());
    while let Some(way) = ways.pop_front() {
        for next in imports[way[way.len() - 1]].keys() {
            if next == start {
                return Some(way);
            } else if seen.insert(next) {
                ways.push_back([&way[..], &[next.as_str()]].concat());
            }
        }
    }
    None
}

impl Crate {
    fn add_file(&mut self, place: Path, read: &dyn Fn(&str) -> Option<String>) {
        let stem = if place.is_empty() { "lib".to_owned() } else { place.join("/") };
        let names = [format!("{stem}.rs"), format!("{stem}/mod.rs")];
        let found = names.into_iter().find_map(|file| Some((read(&file)?, file)));
        let (text, file) = found.unwrap_or_else(|| panic!("no file holds the module {stem}"));
        let items = syn::parse_file(&text).unwrap_or_else(|error| panic!("{file}: {error}")).items;
        self.add(place, &file, items, read);
    }

    fn add(&mut self, place: Path, file: &str, items: Vec<Item>, read: &dyn Fn(&str) -> Option<String>) {
        let mut module = Module { file: file.into(), ..Module::default() };
        for mut item in items {
            let (attributes, name) = head(&item);
            if is_for_tests(attributes) {
                continue;
            }
            module.defined.extend(name);
            if let Item::Impl(block) = &mut item {
                block.items.retain(|own| !matches!(own, ImplItem::Fn(method) if is_for_tests(&method.attrs)));
            }
            match item {
                Item::Mod(inner) => {
                    let inside = [&place[..], &[inner.ident.to_string()]].concat();
                    match inner.content {
                        Some((_, items)) => self.add(inside, file, items, read),
                        None => self.add_file(inside, read),
                    }
                }
                Item::Use(line) => module.bring(&line),
                code => module.scan(code.into_token_stream()),
            }
        }
        // One module may be written once for each platform.
        let whole = self.0.entry(place).or_default();
        whole.file = module.file;
        whole.defined.extend(module.defined);
        whole.brought.extend(module.brought);
        whole.named.extend(module.named);
    }

    /// A name may be both a module's and a function's. Other crates' names give nothing.
    fn resolve(&self, from: &Path, path: &[String], open: &mut Vec<(Path, String)>) -> Vec<Target> {
        let mut targets = vec![Target::Module(from.clone())];
        for name in path {
            // What follows an item is a part of it, such as a variant.
            let Some(Target::Module(place)) = targets.iter().find(|own| matches!(own, Target::Module(_)))
            else {
                break;
            };
            targets = match name.as_str() {
                "crate" => vec![Target::Module(Vec::new())],
                "super" => vec![Target::Module(place[..place.len() - 1].to_vec())],
                "self" | GLOB => vec![Target::Module(place.clone())],
                name => self.look_up(place, name, open),
            };
        }
        targets
    }

    /// `open` holds the look-ups that are under way, which a `use` must not answer with itself.
    fn look_up(&self, place: &Path, name: &str, open: &mut Vec<(Path, String)>) -> Vec<Target> {
        let (module, inside) = (&self.0[place], [&place[..], &[name.to_owned()]].concat());
        let mut targets = Vec::new();
        if module.defined.contains(name) {
            targets.push(Target::Item { file: module.file.clone(), name: name.into() });
        }
        if self.0.contains_key(&inside) {
            targets.push(Target::Module(inside));
        }
        let question = (place.clone(), name.to_owned());
        if open.contains(&question) {
            return targets;
        }
        open.push(question);
        for (_, path) in module.brought.iter().filter(|(own, _)| own == name) {
            targets.extend(self.resolve(place, path, open));
        }
        if targets.is_empty() && open.iter().filter(|(own, _)| own == place).count() == 1 {
            for (_, path) in module.brought.iter().filter(|(own, _)| own == GLOB) {
                targets.extend(self.resolve(place, &[&path[..], &[name.to_owned()]].concat(), open));
            }
        }
        open.pop();
        targets
    }
}

impl Module {
    fn bring(&mut self, line: &ItemUse) {
        let brought = leaves(&line.tree, &[]);
        // A trait is used without being named again.
        if matches!(line.vis, Visibility::Inherited) {
            self.named.extend(brought.iter().map(|(_, path)| path.clone()));
        }
        self.brought.extend(brought);
    }

    /// It reads tokens, so as to see into the arguments of macros.
    fn scan(&mut self, code: TokenStream) {
        let tokens: Vec<_> = code.into_iter().collect();
        let is = |at: usize, text: &str| tokens.get(at).is_some_and(|token| token.to_string() == text);
        let is_joined = |at: usize| matches!(tokens.get(at), Some(TokenTree::Punct(own)) if own.as_char() == ':' && own.spacing() == Spacing::Joint);
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            match token {
                TokenTree::Group(group) => self.scan(group.stream()),
                TokenTree::Ident(word) if word == "use" && !is(at + 1, "<") => {
                    let end = (at..tokens.len()).find(|&end| is(end, ";")).unwrap();
                    self.bring(&syn::parse2(tokens[at..=end].iter().cloned().collect()).unwrap());
                    at = end;
                }
                TokenTree::Ident(word) => {
                    let before = at.wrapping_sub(1);
                    let is_member = is(before, ".") && !is(before.wrapping_sub(1), ".");
                    let is_declared = is(before, "fn") || is(at + 1, ":") && !is_joined(at + 1);
                    let mut path = vec![word.to_string()];
                    while let (true, Some(TokenTree::Ident(next))) = (is_joined(at + 1), tokens.get(at + 3)) {
                        path.push(next.to_string());
                        at += 3;
                    }
                    if !is_member && !is_declared {
                        self.named.insert(path);
                    }
                }
                _ => {}
            }
            at += 1;
        }
    }
}

fn leaves(tree: &UseTree, above: &[String]) -> Vec<(String, Path)> {
    let below = |name: &dyn ToString| [above, &[name.to_string()]].concat();
    match tree {
        UseTree::Path(step) => leaves(&step.tree, &below(&step.ident)),
        UseTree::Group(group) => group.items.iter().flat_map(|own| leaves(own, above)).collect(),
        UseTree::Name(own) if own.ident == "self" => vec![(above[above.len() - 1].clone(), above.to_vec())],
        UseTree::Name(own) => vec![(own.ident.to_string(), below(&own.ident))],
        UseTree::Rename(own) => vec![(own.rename.to_string(), below(&own.ident))],
        UseTree::Glob(_) => vec![(GLOB.into(), below(&GLOB))],
    }
}

/// An item's attributes, and the name that it defines.
fn head(item: &Item) -> (&[Attribute], Option<String>) {
    let (attributes, name) = match item {
        Item::Const(own) => (&own.attrs, Some(&own.ident)),
        Item::Enum(own) => (&own.attrs, Some(&own.ident)),
        Item::Fn(own) => (&own.attrs, Some(&own.sig.ident)),
        Item::Impl(own) => (&own.attrs, None),
        Item::Macro(own) => (&own.attrs, own.ident.as_ref()),
        Item::Mod(own) => (&own.attrs, None),
        Item::Static(own) => (&own.attrs, Some(&own.ident)),
        Item::Struct(own) => (&own.attrs, Some(&own.ident)),
        Item::Trait(own) => (&own.attrs, Some(&own.ident)),
        Item::Type(own) => (&own.attrs, Some(&own.ident)),
        Item::Union(own) => (&own.attrs, Some(&own.ident)),
        Item::Use(own) => (&own.attrs, None),
        _ => return (&[], None),
    };
    (attributes, name.map(ToString::to_string))
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let written = |own: &Attribute| own.meta.to_token_stream().to_string().replace(' ', "");
    attributes.iter().any(|own| matches!(&*written(own), "cfg(test)" | "cfg(any(test,fuzzing))"))
}
