//! Puts a file's declarations into their classes, with the modifiers that Java implies.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::lexer::Flaw;
use super::signatures::{self, Signature, array};
use super::skim::{Declaration, Form, Keywords, skim};
use super::text::{Lines, unescape};
use super::unit::{ClassSyntax, FieldSyntax, MethodSyntax, TypeSyntax, Unit};
use crate::javadoc::java::{
    ClassKind, ClassName, Comment, DocComments, Modifiers, Name, Place, Type, Visibility, Warning,
};

/// A longer initialiser is a table, which no comment refers to by value.
const MAX_CONSTANT_BYTES: usize = 4096;
/// The work on a comment grows faster than its length.
const MAX_COMMENT_BYTES: usize = 256 << 10;

/// Reads what it can. `stem` is the file's name without `.java`.
pub fn parse(file: Name, stem: &str, text: &str, comments: DocComments) -> Unit {
    let text = unescape(text);
    let outline = skim(&text, comments);
    let signatures =
        outline.declarations.iter().map(|one| signatures::parse(&outline, one)).collect::<Vec<_>>();
    let mut assembler = Assembler {
        package: &outline.header.package,
        lines: Lines::of(&text),
        classes: Vec::new(),
        names: FxHashSet::default(),
        flaw: outline.flaw,
    };

    // A compact source file declares its class by having a `main` outside any.
    let is_compact = outline.header.package.is_empty()
        && outline.declarations.iter().zip(&signatures).any(|(declaration, signature)| {
            let is_main = |signature: &Signature| signature.names.iter().any(|name| &*name.name == "main");
            declaration.owner.is_none()
                && declaration.form == Form::Member
                && signature.as_ref().is_some_and(is_main)
        });
    let top = is_compact.then(|| assembler.implicit_class(stem));

    // For each declaration, the class that it became.
    let mut became: Vec<Option<usize>> = Vec::with_capacity(signatures.len());
    for (declaration, signature) in outline.declarations.iter().zip(signatures) {
        let owner = declaration.owner.map_or(top, |owner| became[owner]);
        let is_orphan = declaration.owner.is_some() && owner.is_none();
        became.push(match signature {
            _ if is_orphan => None,
            Some(signature) => assembler.add(declaration, signature, owner),
            None => assembler.reject(declaration.offset, "this declaration is not valid Java"),
        });
    }

    let package_comment = assembler.comment(outline.first_comment.filter(|_| stem == "package-info"));
    let warning = assembler.flaw.map(|flaw| Warning {
        place: Place { file: file.clone(), line: assembler.lines.at(flaw.offset) },
        message: format!("cannot parse all of this file: {}", flaw.what),
    });
    let skipped_markdown = skipped_markdown(&text, comments).map(|offset| assembler.lines.at(offset));
    let classes = assembler.classes;
    let by_name =
        classes.iter().enumerate().rev().map(|(index, class)| (class.name.clone(), index)).collect();
    let top_level = (0..classes.len()).filter(|&index| !classes[index].name.path().contains('.')).collect();
    Unit {
        file,
        header: outline.header,
        package_comment,
        classes,
        by_name,
        top_level,
        is_compact,
        skipped_markdown,
        warning,
    }
}

/// Where the first `///` comment starts that has a tag, and would document a declaration in a later Java.
fn skipped_markdown(text: &str, comments: DocComments) -> Option<usize> {
    if comments == DocComments::AlsoMarkdown || !text.contains("///") {
        return None;
    }
    let is_tag = |line: &str| {
        let rest = line.trim_start().strip_prefix("///").unwrap_or_default();
        let rest = rest.trim_start().trim_start_matches('{');
        ["@param", "@return", "@throws", "@exception"].iter().any(|tag| rest.starts_with(tag))
    };
    let outline = skim(text, DocComments::AlsoMarkdown);
    let mut comments = outline.declarations.iter().filter_map(|declaration| declaration.comment);
    comments.find(|(_, text)| text.starts_with("///") && text.lines().any(is_tag)).map(|(offset, _)| offset)
}

struct Assembler<'a> {
    package: &'a str,
    lines: Lines,
    classes: Vec<ClassSyntax>,
    names: FxHashSet<ClassName>,
    flaw: Option<Flaw>,
}

impl Assembler<'_> {
    fn reject(&mut self, offset: usize, what: &'static str) -> Option<usize> {
        if self.flaw.is_none_or(|known| offset < known.offset) {
            self.flaw = Some(Flaw { offset, what });
        }
        None
    }

    fn comment(&mut self, comment: Option<(usize, &str)>) -> Option<Comment> {
        let (offset, text) = comment?;
        if text.len() > MAX_COMMENT_BYTES {
            self.reject(offset, "this comment is longer than 256 KiB");
            return None;
        }
        Some(Comment { text: text.into(), line: self.lines.at(offset) })
    }

    /// Gives the index of the class that the declaration makes, if it makes one.
    fn add(
        &mut self,
        declaration: &Declaration,
        signature: Signature,
        owner: Option<usize>,
    ) -> Option<usize> {
        match (declaration.form, owner) {
            (Form::Class(kind, name), _) => return self.class(declaration, kind, name, signature, owner),
            (_, None) => return self.reject(declaration.offset, "this declaration is outside any class"),
            (Form::EnumConstant { name, has_body }, Some(owner)) => {
                let class = &mut self.classes[owner];
                class.modifiers.is_final &= !has_body;
                class.fields.push(FieldSyntax {
                    name: name.into(),
                    ty: TypeSyntax::Known(Type::raw(class.name.clone())),
                    modifiers: Modifiers {
                        is_static: true,
                        is_final: true,
                        ..Modifiers::of(Visibility::Public)
                    },
                    initialiser: None,
                    value: OnceLock::new(),
                });
            }
            (Form::Member, Some(owner)) => match (&signature.ty, &signature.parameters) {
                (Some(ty), None) => self.fields(declaration.keywords, ty, &signature, owner),
                _ => self.method(declaration, signature, owner),
            },
        }
        None
    }

    fn implicit_class(&mut self, stem: &str) -> usize {
        let modifiers = Modifiers { is_final: true, ..Modifiers::of(Visibility::Package) };
        let name = ClassName::new(&stem.replace('.', "_"));
        self.push_class(name, ClassKind::Class, modifiers, Signature::default(), None)
    }

    fn class(
        &mut self,
        declaration: &Declaration,
        kind: ClassKind,
        simple: &str,
        signature: Signature,
        owner: Option<usize>,
    ) -> Option<usize> {
        let outer = owner.map(|owner| &self.classes[owner]);
        let name =
            outer.map_or_else(|| ClassName::top_level(self.package, simple), |o| o.name.nested(simple));
        let in_interface = outer.is_some_and(|outer| outer.kind.is_interface());
        if !self.names.insert(name.clone()) {
            return self.reject(declaration.offset, "this class is declared twice");
        }
        let mut modifiers = written(declaration.keywords, in_interface);
        modifiers.is_static |= in_interface || owner.is_some() && kind != ClassKind::Class;
        modifiers.is_abstract |= kind.is_interface();
        modifiers.is_final |= matches!(kind, ClassKind::Enum | ClassKind::Record);
        if let Some(owner) = owner {
            self.classes[owner].nested.push(name.clone());
        }
        let comment = self.comment(declaration.comment);
        Some(self.push_class(name, kind, modifiers, signature, comment))
    }

    fn push_class(
        &mut self,
        name: ClassName,
        kind: ClassKind,
        modifiers: Modifiers,
        signature: Signature,
        comment: Option<Comment>,
    ) -> usize {
        self.classes.push(ClassSyntax {
            field_index: OnceLock::new(),
            name,
            kind,
            modifiers,
            type_parameters: signature.type_parameters,
            superclass: signature.superclass,
            interfaces: signature.interfaces,
            components: signature.parameters.unwrap_or_default(),
            fields: Vec::new(),
            methods: Vec::new(),
            nested: Vec::new(),
            annotations: signature.annotations,
            line: self.lines.at(signature.names.first().map_or(0, |name| name.offset)),
            comment,
        });
        self.classes.len() - 1
    }

    fn fields(&mut self, keywords: Keywords, ty: &TypeSyntax, signature: &Signature, owner: usize) {
        let class = &mut self.classes[owner];
        let mut modifiers = written(keywords, class.kind.is_interface());
        modifiers.is_static |= class.kind.is_interface();
        modifiers.is_final |= class.kind.is_interface();
        for declarator in &signature.names {
            let ty = array(ty.clone(), declarator.dimensions);
            let may_be_constant = match &ty {
                TypeSyntax::Named { name, .. } => matches!(&**name, "String" | "java.lang.String"),
                other => matches!(other, TypeSyntax::Known(_)),
            };
            let initialiser = declarator
                .initialiser
                .filter(|text| may_be_constant && modifiers.is_final && text.len() <= MAX_CONSTANT_BYTES)
                .map(Box::from);
            let name = declarator.name.clone();
            class.fields.push(FieldSyntax { name, ty, modifiers, initialiser, value: OnceLock::new() });
        }
    }

    fn method(&mut self, declaration: &Declaration, mut signature: Signature, owner: usize) {
        let Some(declarator) = signature.names.pop() else { return };
        let (keywords, comment) = (declaration.keywords, self.comment(declaration.comment));
        let class = &mut self.classes[owner];
        let mut modifiers = written(keywords, class.kind.is_interface());
        if class.kind.is_interface() {
            modifiers.is_abstract =
                !(keywords.is_default || keywords.is_static || modifiers.visibility == Visibility::Private);
        }
        if class.kind == ClassKind::Enum {
            class.modifiers.is_abstract |= modifiers.is_abstract;
            if signature.ty.is_none() {
                modifiers.visibility = Visibility::Private;
            }
        }
        class.methods.push(MethodSyntax {
            name: if signature.ty.is_some() { declarator.name } else { "<init>".into() },
            modifiers,
            type_parameters: signature.type_parameters,
            // A record's compact constructor has no list of its own.
            parameters: signature.parameters.unwrap_or_else(|| class.components.clone()),
            returns: array(signature.ty.unwrap_or(TypeSyntax::Known(Type::Void)), declarator.dimensions),
            throws: signature.throws,
            annotations: signature.annotations,
            line: self.lines.at(declarator.offset),
            comment,
        });
    }
}

fn written(keywords: Keywords, in_interface: bool) -> Modifiers {
    let implied = if in_interface { Visibility::Public } else { Visibility::Package };
    let Keywords { visibility, is_static, is_abstract, is_final, .. } = keywords;
    Modifiers { visibility: visibility.unwrap_or(implied), is_static, is_abstract, is_final }
}
