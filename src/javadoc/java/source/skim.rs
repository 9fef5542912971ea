//! Cuts a source file down to its declarations' signatures.
//!
//! Bodies, initialisers and comments are nine tenths of a file, and hold nearly all the syntax that
//! is newer than the grammar. What is left is a flat list of signatures, each parsed alone, so that a
//! mistake in one declaration can neither hide another nor move a comment to it.

use std::ops::Range;

use super::header::{Header, read_annotation};
use super::lexer::{Flaw, Lexer, Token, TokenKind, indentation};
use crate::javadoc::java::{ClassKind, DocComments, Visibility};

/// Of classes in classes, and of type arguments in type arguments.
const MAX_NESTING: usize = 48;
/// Of `[` and `.` in one signature, each of which can make its tree deeper, and of its parameters.
const MAX_LINKS: usize = 512;

#[derive(Default)]
pub struct Outline<'a> {
    pub header: Header,
    /// The comment before the file's first token.
    pub first_comment: Option<(usize, &'a str)>,
    /// Such as `class A<T>{}int size;A(int n){}T get();`.
    pub signatures: String,
    pub declarations: Vec<Declaration<'a>>,
    /// The offset of each word, in the signatures and in the source.
    pub words: Vec<(usize, usize)>,
    /// Each annotation's name, at the offset in the signatures from which it was cut. Inside a signature, its
    /// arguments follow in their parentheses.
    pub annotations: Vec<(usize, String)>,
    /// The same for initialisers.
    pub initialisers: Vec<(usize, &'a str)>,
    pub flaw: Option<Flaw>,
}

pub struct Declaration<'a> {
    pub form: Form<'a>,
    /// In the signatures. Empty for an enum constant.
    pub range: Range<usize>,
    /// In the source.
    pub offset: usize,
    /// The class around it, in `declarations`.
    pub owner: Option<usize>,
    pub keywords: Keywords,
    pub comment: Option<(usize, &'a str)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form<'a> {
    Class(ClassKind, &'a str),
    EnumConstant { name: &'a str, has_body: bool },
    Member,
}

/// The modifiers as they are written.
#[derive(Clone, Copy, Debug, Default)]
pub struct Keywords {
    pub visibility: Option<Visibility>,
    pub is_static: bool,
    pub is_abstract: bool,
    pub is_final: bool,
    pub is_default: bool,
}

pub fn skim(text: &str, comments: DocComments) -> Outline<'_> {
    let mut lexer = Lexer::with(text, comments);
    let first_comment = lexer.token.comment;
    let header = Header::read(&mut lexer);
    let outline = Outline { header, first_comment, ..Outline::default() };
    let mut skimmer = Skimmer { text, lexer, outline, misaligned: None, unmatched: None };
    skimmer.members(None, 0);
    while skimmer.lexer.token.kind != TokenKind::End {
        let offset = skimmer.lexer.advance().start;
        skimmer.unmatched.get_or_insert(Flaw { offset, what: "this `}` closes nothing" });
        skimmer.members(None, 0);
    }
    skimmer.finish()
}

/// Of an annotation as it is written, with their parentheses.
fn arguments(written: &str) -> &str {
    let ends = written.find('(').zip(written.rfind(')'));
    ends.and_then(|(open, close)| written.get(open..=close)).unwrap_or_default()
}

struct Skimmer<'a> {
    text: &'a str,
    lexer: Lexer<'a>,
    outline: Outline<'a>,
    /// The start of the first declaration whose `}` is indented otherwise than itself, and that `}`.
    misaligned: Option<(usize, usize)>,
    unmatched: Option<Flaw>,
}

impl<'a> Skimmer<'a> {
    fn finish(mut self) -> Outline<'a> {
        // Where braces do not match, the layout tells where they went astray. From there on,
        // members could end up in the wrong class.
        if let (Some(unmatched), Some((start, end))) = (&mut self.unmatched, self.misaligned) {
            *unmatched = Flaw { offset: start, what: "the braces of this declaration do not match" };
            let kept = self.outline.declarations.partition_point(|declaration| declaration.offset < end);
            self.outline.declarations.truncate(kept);
        }

        // The lexer's flaw comes first: an open comment or quote is what unbalances the braces.
        self.outline.flaw = self.lexer.flaw.or(self.unmatched);
        self.outline
    }

    /// Reads up to a `}` or the end of the file.
    fn members(&mut self, owner: Option<usize>, depth: usize) {
        while !matches!(self.lexer.token.kind, TokenKind::End | TokenKind::Symbol(b'}')) {
            if !self.lexer.eat(b';') {
                self.declaration(owner, depth);
            }
        }
    }

    fn declaration(&mut self, owner: Option<usize>, depth: usize) {
        let Token { start: offset, comment, .. } = self.lexer.token;
        let start = self.outline.signatures.len();
        let keywords = self.keywords();
        if self.lexer.token.is(b'{') {
            self.forget(start);
            return self.skip_block(offset);
        }
        let form = self.form();
        if let Err(flaw) = self.signature(form, owner) {
            let has_only_keywords = self.outline.signatures.len() == start;
            self.lexer.report(if has_only_keywords { offset } else { flaw.offset }, flaw.what);
            self.forget(start);
            return self.recover(offset);
        }
        let range = start..self.outline.signatures.len();
        self.outline.declarations.push(Declaration { form, range, offset, owner, keywords, comment });
        match form {
            Form::Class(..) if depth >= MAX_NESTING => {
                self.lexer.report(offset, "classes are nested more than 48 deep here");
                self.skip_block(offset);
            }
            Form::Class(kind, _) => self.class_body(kind, offset, depth),
            _ if self.lexer.eat(b';') => {}
            _ => self.skip_block(offset),
        }
    }

    fn class_body(&mut self, kind: ClassKind, offset: usize, depth: usize) {
        let owner = Some(self.outline.declarations.len() - 1);
        self.lexer.advance();
        if kind == ClassKind::Enum {
            self.enum_constants(owner);
        }
        self.members(owner, depth + 1);
        let end = self.lexer.advance();
        self.close(offset, end.is(b'}').then_some(end.start));
    }

    fn skip_block(&mut self, offset: usize) {
        let end = self.lexer.skip_group();
        self.close(offset, end);
    }

    /// Notes how the declaration that starts at `offset` ends.
    fn close(&mut self, offset: usize, end: Option<usize>) {
        let Some(end) = end else {
            self.unmatched.get_or_insert(Flaw { offset, what: "the file ends inside this declaration" });
            return;
        };
        if let (Some(first), Some(last)) = (indentation(self.text, offset), indentation(self.text, end))
            && first != last
        {
            self.misaligned.get_or_insert((offset, end));
        }
    }

    /// Takes back what was written of a declaration.
    fn forget(&mut self, start: usize) {
        let outline = &mut self.outline;
        outline.signatures.truncate(start);
        outline.words.truncate(outline.words.partition_point(|word| word.0 < start));
        outline.annotations.truncate(outline.annotations.partition_point(|name| name.0 < start));
        outline.initialisers.truncate(outline.initialisers.partition_point(|value| value.0 < start));
    }

    /// Moves to where the next declaration may start.
    fn recover(&mut self, offset: usize) {
        loop {
            let token = self.lexer.token;
            match token.kind {
                TokenKind::End | TokenKind::Symbol(b';' | b'}') => return,
                TokenKind::Symbol(b'{') => return self.skip_block(offset),
                _ if token.start > offset && only_starts_declarations(token.text) => return,
                _ => self.lexer.advance(),
            };
        }
    }

    fn keywords(&mut self) -> Keywords {
        let mut keywords = Keywords::default();
        loop {
            let start = self.lexer.token.start;
            if let Some(mut name) = read_annotation(&mut self.lexer) {
                if name.ends_with("SuppressWarnings") {
                    name += arguments(self.lexer.since(start));
                }
                self.outline.annotations.push((self.outline.signatures.len(), name));
                continue;
            }
            match self.lexer.token.text {
                // The next declaration has begun, and the signature will be found unfinished.
                "public" | "protected" | "private" if keywords.visibility.is_some() => return keywords,
                "public" => keywords.visibility = Some(Visibility::Public),
                "protected" => keywords.visibility = Some(Visibility::Protected),
                "private" => keywords.visibility = Some(Visibility::Private),
                "static" => keywords.is_static = true,
                "abstract" => keywords.is_abstract = true,
                "final" => keywords.is_final = true,
                "default" => keywords.is_default = true,
                "synchronized" | "native" | "transient" | "volatile" | "strictfp" => {}
                "sealed" if !self.lexer.peek().is(b'.') => {}
                "non" if self.text[self.lexer.token.start..].starts_with("non-sealed") => {
                    self.lexer.advance();
                    self.lexer.advance();
                }
                _ => return keywords,
            }
            self.lexer.advance();
        }
    }

    fn form(&self) -> Form<'a> {
        let kind = match self.lexer.token.text {
            "class" => ClassKind::Class,
            "interface" => ClassKind::Interface,
            "enum" => ClassKind::Enum,
            "record" => ClassKind::Record,
            "@" => ClassKind::Annotation,
            _ => return Form::Member,
        };
        let mut ahead = self.lexer;
        ahead.eat(b'@');
        let name = ahead.peek();
        if name.kind == TokenKind::Word { Form::Class(kind, name.text) } else { Form::Member }
    }

    /// Copies a signature, and stops at its `{` or `;`.
    fn signature(&mut self, form: Form, owner: Option<usize>) -> Result<(), Flaw> {
        let class = owner.and_then(|owner| match self.outline.declarations[owner].form {
            Form::Class(_, name) => Some(name),
            _ => None,
        });
        let mut needs_body = form != Form::Member;
        let (mut angles, mut links, mut has_parameters) = (0usize, 0, false);
        let mut previous = self.lexer.token;
        loop {
            let token = self.lexer.token;
            let flaw = |what| Err(Flaw { offset: previous.start, what });
            if let Some(name) = read_annotation(&mut self.lexer) {
                // The others are about a part of the type.
                if angles == 0 && !previous.is(b']') {
                    let written = name + arguments(self.lexer.since(token.start));
                    self.outline.annotations.push((self.outline.signatures.len(), written));
                }
                continue;
            }
            match (token.kind, token.text) {
                (TokenKind::Symbol(b';'), _) if form != Form::Member => {
                    return flaw("this class has no body");
                }
                (TokenKind::Symbol(b'{'), _)
                    if !has_parameters && !needs_body && Some(previous.text) != class =>
                {
                    return flaw("this is not a declaration");
                }
                (TokenKind::Symbol(end @ (b'{' | b';')), _) => {
                    let has_body = end == b'{' && (needs_body || !has_parameters);
                    self.outline.signatures.push_str(if has_body { "{}" } else { ";" });
                    return Ok(());
                }
                (TokenKind::End | TokenKind::Symbol(b'}'), _) => {
                    return flaw("this declaration is not finished");
                }
                (TokenKind::Word, word) if only_starts_declarations(word) => {
                    return flaw("this declaration is not finished");
                }
                (TokenKind::Symbol(b'='), _) | (TokenKind::Word, "default") => {
                    self.initialiser()?;
                    continue;
                }
                (TokenKind::Symbol(b'('), _) => {
                    needs_body |= Some(previous.text) == class;
                    has_parameters = true;
                }
                (TokenKind::Symbol(b'<'), _) => angles += 1,
                (TokenKind::Symbol(b'>'), _) => angles = angles.saturating_sub(1),
                (TokenKind::Symbol(b'[' | b'.'), _) => links += 1,
                (TokenKind::Symbol(b','), _) if angles > 0 || has_parameters => links += 1,
                (TokenKind::Word | TokenKind::Symbol(b']' | b')' | b',' | b'?' | b'&' | b'@'), _) => {}
                _ => return Err(Flaw { offset: token.start, what: "this does not belong in a declaration" }),
            }
            if angles > MAX_NESTING || links > MAX_LINKS {
                return flaw("this signature has more than 48 levels or 512 parts");
            }
            previous = self.lexer.advance();
            if token.text != "final" {
                self.copy(token);
            }
        }
    }

    fn copy(&mut self, token: Token) {
        let signatures = &mut self.outline.signatures;
        if !matches!(token.kind, TokenKind::Symbol(_)) {
            if signatures.ends_with(|c: char| !c.is_ascii_punctuation() || c == '_' || c == '$') {
                signatures.push(' ');
            }
            self.outline.words.push((signatures.len(), token.start));
        }
        signatures.push_str(token.text);
    }

    /// Moves from a field's `=`, or an annotation element's `default`, to the end of the value.
    fn initialiser(&mut self) -> Result<(), Flaw> {
        let offset = self.lexer.advance().start;
        let start = self.lexer.token.start;
        let mut known_until = 0;
        loop {
            let token = self.lexer.token;
            match token.kind {
                TokenKind::Symbol(b';') => break,
                TokenKind::Symbol(b',') if token.start >= known_until => match type_arguments_end(self.lexer)
                {
                    Some(end) => known_until = end,
                    None => break,
                },
                TokenKind::Symbol(b'{' | b'(') => {
                    self.lexer.skip_group();
                    continue;
                }
                TokenKind::End | TokenKind::Symbol(b'}') => {
                    return Err(Flaw { offset, what: "this value has no `;`" });
                }
                _ if only_starts_declarations(token.text) => {
                    return Err(Flaw { offset, what: "this value has no `;`" });
                }
                _ => {}
            }
            self.lexer.advance();
        }
        let value = &self.text[start..self.lexer.token.start];
        if value.is_empty() {
            return Err(Flaw { offset, what: "a value is missing here" });
        }
        self.outline.initialisers.push((self.outline.signatures.len(), value));
        Ok(())
    }

    fn enum_constants(&mut self, owner: Option<usize>) {
        loop {
            while read_annotation(&mut self.lexer).is_some() {}
            let Token { kind, text: name, start: offset, .. } = self.lexer.token;
            if kind == TokenKind::Word && !only_starts_declarations(name) {
                self.lexer.advance();
                if self.lexer.token.is(b'(') {
                    self.lexer.skip_group();
                }
                let has_body = self.lexer.token.is(b'{');
                if has_body {
                    self.skip_block(offset);
                }
                let (form, at) = (Form::EnumConstant { name, has_body }, self.outline.signatures.len());
                let keywords = Keywords::default();
                let constant = Declaration { form, range: at..at, offset, owner, keywords, comment: None };
                self.outline.declarations.push(constant);
            }
            if !self.lexer.eat(b',') {
                if !matches!(self.lexer.token.kind, TokenKind::Symbol(b';' | b'}')) {
                    self.lexer.report(offset, "an enum's constants end with `;`");
                }
                return;
            }
        }
    }
}

fn only_starts_declarations(word: &str) -> bool {
    matches!(word, "public" | "protected" | "private" | "static" | "abstract")
}

/// Tells the comma of `= new Map<A, B>()` from that of `= 1, b = 2`. For the first kind, gives an
/// offset before which all commas are of that kind.
fn type_arguments_end(mut lexer: Lexer) -> Option<usize> {
    while matches!(lexer.token.kind, TokenKind::Word | TokenKind::Symbol(b',' | b'[' | b']')) {
        lexer.advance();
    }
    (!matches!(lexer.token.kind, TokenKind::Symbol(b'=' | b';'))).then_some(lexer.token.start)
}
