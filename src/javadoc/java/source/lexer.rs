//! Java's tokens, and a fast way past a block.

use memchr::{memchr2, memmem};

use crate::javadoc::java::DocComments;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A name or a keyword.
    Word,
    Number,
    /// A string, a text block or a character, with its quotes.
    Quoted,
    /// One character: `>>` is two symbols.
    Symbol(u8),
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub start: usize,
    /// The last doc comment between the previous token and this one, and where it starts.
    pub comment: Option<(usize, &'a str)>,
}

impl Token<'_> {
    pub fn is(&self, symbol: u8) -> bool {
        self.kind == TokenKind::Symbol(symbol)
    }
}

/// Something that is not Java, and where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flaw {
    pub offset: usize,
    pub what: &'static str,
}

/// Always one token ahead. A copy looks further without moving the original.
#[derive(Clone, Copy)]
pub struct Lexer<'a> {
    text: &'a str,
    at: usize,
    comments: DocComments,
    pub token: Token<'a>,
    /// The first one met.
    pub flaw: Option<Flaw>,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self::with(text, DocComments::default())
    }

    pub fn with(text: &'a str, comments: DocComments) -> Self {
        let token = Token { kind: TokenKind::End, text: "", start: 0, comment: None };
        let mut lexer = Self { text, at: 0, comments, token, flaw: None };
        lexer.advance();
        lexer
    }

    /// The text from this offset up to the token in hand.
    pub fn since(&self, start: usize) -> &'a str {
        self.text.get(start..self.token.start).unwrap_or_default()
    }

    pub fn report(&mut self, offset: usize, what: &'static str) {
        self.flaw.get_or_insert(Flaw { offset, what });
    }

    /// Gives the current token and moves to the next.
    pub fn advance(&mut self) -> Token<'a> {
        let comment = self.skip_trivia();
        let start = self.at;
        let kind = match self.text.as_bytes()[start..] {
            [] => TokenKind::End,
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
                self.skip_number();
                TokenKind::Number
            }
            [b'"' | b'\'', ..] => {
                self.skip_quoted();
                TokenKind::Quoted
            }
            [byte, ..] if is_word_byte(byte) => {
                self.skip_while(is_word_byte);
                TokenKind::Word
            }
            [byte, ..] => {
                self.at += 1;
                TokenKind::Symbol(byte)
            }
        };
        std::mem::replace(&mut self.token, Token { kind, text: &self.text[start..self.at], start, comment })
    }

    /// The token after the current one.
    pub fn peek(mut self) -> Token<'a> {
        self.advance();
        self.token
    }

    pub fn eat(&mut self, symbol: u8) -> bool {
        let is_there = self.token.is(symbol);
        if is_there {
            self.advance();
        }
        is_there
    }

    /// Reads `a.b.c`, and stops before a dot that no word follows.
    pub fn dotted_name(&mut self) -> Option<String> {
        let mut name = (self.token.kind == TokenKind::Word).then(|| self.advance().text.to_owned())?;
        while self.token.is(b'.') && self.peek().kind == TokenKind::Word {
            self.advance();
            name.push('.');
            name.push_str(self.advance().text);
        }
        Some(name)
    }

    /// Moves past the `{...}` or `(...)` that the current token opens, and gives its last offset.
    /// None if the file ends first.
    pub fn skip_group(&mut self) -> Option<usize> {
        let (open, close) = if self.token.is(b'{') { (b'{', b'}') } else { (b'(', b')') };
        let mut depth = 1usize;
        while depth > 0 {
            self.skip_while(|byte| !matches!(byte, b'{' | b'}' | b'(' | b')' | b'"' | b'\'' | b'/'));
            match self.text.as_bytes()[self.at..] {
                [] => break,
                [b'"' | b'\'', ..] => self.skip_quoted(),
                [b'/', b'/', ..] => self.skip_line(),
                [b'/', b'*', ..] => self.skip_block_comment(),
                [byte, ..] => {
                    depth = depth + usize::from(byte == open) - usize::from(byte == close);
                    self.at += 1;
                }
            }
        }
        let end = (depth == 0).then(|| self.at - 1);
        self.advance();
        end
    }

    fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) {
        let bytes = self.text.as_bytes();
        while self.at < bytes.len() && wanted(bytes[self.at]) {
            self.at += 1;
        }
    }

    fn skip_trivia(&mut self) -> Option<(usize, &'a str)> {
        let mut comment = None;
        loop {
            self.skip_while(|byte| byte.is_ascii_whitespace());
            let start = self.at;
            match self.text.as_bytes()[start..] {
                [b'/', b'*', ..] => {
                    self.skip_block_comment();
                    let text = &self.text[start..self.at];
                    if text.starts_with("/**") && text != "/**/" {
                        comment = Some((start, text));
                    }
                }
                [b'/', b'/', b'/', ..]
                    if self.comments == DocComments::AlsoMarkdown
                        && indentation(self.text, start).is_some() =>
                {
                    self.skip_markdown_comment();
                    // A row of slashes is a banner, which must not displace the real comment.
                    let text = &self.text[start..self.at];
                    if !text.starts_with("////") {
                        comment = Some((start, text));
                    }
                }
                [b'/', b'/', ..] => self.skip_line(),
                _ => return comment,
            }
        }
    }

    fn skip_line(&mut self) {
        let rest = &self.text.as_bytes()[self.at..];
        self.at += memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
    }

    fn skip_markdown_comment(&mut self) {
        self.skip_line();
        while let Some(next) = self.text[self.at..].strip_prefix('\n')
            && let next = next.trim_start_matches([' ', '\t'])
            && next.starts_with("///")
        {
            self.at = self.text.len() - next.len();
            self.skip_line();
        }
    }

    fn skip_block_comment(&mut self) {
        match memmem::find(&self.text.as_bytes()[self.at + 2..], b"*/") {
            Some(length) => self.at += length + 4,
            None => {
                self.report(self.at, "this comment is never closed");
                self.at = self.text.len();
            }
        }
    }

    fn skip_number(&mut self) {
        let is_hex = matches!(self.text.as_bytes()[self.at..], [b'0', b'x' | b'X', ..]);
        loop {
            self.skip_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'.');
            match self.text.as_bytes()[self.at - 1..] {
                [b'p' | b'P', b'+' | b'-', ..] => self.at += 1,
                [b'e' | b'E', b'+' | b'-', ..] if !is_hex => self.at += 1,
                _ => return,
            }
        }
    }

    fn skip_quoted(&mut self) {
        let (bytes, start) = (self.text.as_bytes(), self.at);
        let is_block = bytes[start..].starts_with(b"\"\"\"");
        let quote = &bytes[start..start + if is_block { 3 } else { 1 }];
        self.at += quote.len();
        loop {
            self.skip_while(|byte| byte != quote[0] && byte != b'\\' && (is_block || byte != b'\n'));
            match &bytes[self.at..] {
                [] | [b'\n', ..] => return self.report(start, "this quote is never closed"),
                rest if rest.starts_with(quote) => return self.at += quote.len(),
                [b'\\', b'\\' | b'"' | b'\'', ..] => self.at += 2,
                _ => self.at += 1,
            }
        }
    }
}

/// Every character beyond ASCII counts as a letter.
pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

/// The blanks before `offset`, if nothing else precedes it on its line.
pub fn indentation(text: &str, offset: usize) -> Option<&str> {
    let before = text[..offset].trim_end_matches([' ', '\t']);
    (before.is_empty() || before.ends_with('\n')).then(|| &text[before.len()..offset])
}
