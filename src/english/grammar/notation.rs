//! Reads the lines of a grammar file.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till1, take_while1};
use nom::character::complete::{char, space0, u32 as number};
use nom::combinator::{all_consuming, opt, rest, verify};
use nom::multi::{many0, many1, separated_list1};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::rules::Cost;

#[derive(Debug)]
pub enum Line<'a> {
    /// `Name:` opens a category, and `Name: pack` one whose readings are packed.
    Category(&'a str, Option<&'a str>),
    /// `name = word word ...`; an entry in angle brackets is another list.
    List(&'a str, Vec<&'a str>),
    /// `name := meaning`, which later meanings can use.
    Definition(&'a str, Expression<'a>),
    Rule {
        pattern: Vec<Part<'a>>,
        meaning: Option<Expression<'a>>,
        cost: Cost,
    },
    /// `+ text` must match the rule above, and `- text` must not.
    Example(bool, &'a str),
    /// `= text` states a result of the example above.
    Result(&'a str),
}

#[derive(Debug)]
pub enum Part<'a> {
    Word(&'a str),
    /// `<list>`
    List(&'a str),
    /// `...list`
    Run(&'a str),
    /// A category or a token class.
    Name(&'a str),
    Choice(Vec<Vec<Part<'a>>>),
    /// `&part` or `!part`
    Ahead(bool, Box<Part<'a>>),
}

#[derive(Debug)]
pub struct Expression<'a> {
    pub head: &'a str,
    pub is_code: bool,
    pub arguments: Vec<Expression<'a>>,
}

/// Parentheses nest no deeper than this, which bounds the reader's recursion.
const DEEPEST: usize = 60;

/// The line, or the text at which it stops making sense.
pub fn line(text: &str) -> Result<Line<'_>, &str> {
    let is_indented = text.starts_with([' ', '\t']);
    let is_plain = is_indented && ["+ ", "- ", "= "].iter().any(|sign| text.trim_start().starts_with(sign));
    if !is_plain && text.matches(['(', '&', '!']).count() > DEEPEST {
        return Err(text);
    }
    let parsed = if is_indented {
        all_consuming(delimited(space0, alt((example, result, rule)), space0)).parse(text)
    } else {
        let category = (terminated(name, char(':')), opt(preceded(space0, name)))
            .map(|(name, pack)| Line::Category(name, pack));
        let list = (terminated(name, symbol("=")), rest)
            .map(|(name, words): (_, &str)| Line::List(name, words.split_whitespace().collect()));
        let definition = (terminated(name, symbol(":=")), expression)
            .map(|(name, meaning)| Line::Definition(name, meaning));
        all_consuming(terminated(alt((definition, category, list)), space0)).parse(text)
    };
    parsed.map(|(_, line)| line).map_err(|error| match error {
        nom::Err::Error(error) | nom::Err::Failure(error) => error.input.trim(),
        nom::Err::Incomplete(_) => text,
    })
}

fn symbol<'a>(
    text: &'static str,
) -> impl Parser<&'a str, Output = &'a str, Error = nom::error::Error<&'a str>> {
    preceded(space0, tag(text))
}

fn name(input: &str) -> IResult<&str, &str> {
    take_while1(|c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '\'' | '/' | '.')).parse(input)
}

fn example(input: &str) -> IResult<&str, Line<'_>> {
    (alt((tag("+ "), tag("- "))), rest)
        .map(|(sign, text): (_, &str)| Line::Example(sign == "+ ", text.trim()))
        .parse(input)
}

fn result(input: &str) -> IResult<&str, Line<'_>> {
    preceded(tag("= "), rest).map(|text: &str| Line::Result(text.trim())).parse(input)
}

fn rule(input: &str) -> IResult<&str, Line<'_>> {
    let cost = preceded(symbol("@"), (verify(number, |points| *points <= 1000), opt(symbol("each"))));
    let cost = cost.map(|(points, each)| Cost { points, for_each_token: each.is_some() });
    (many1(part), opt(preceded(symbol("=>"), expression)), opt(cost))
        .map(|(pattern, meaning, cost)| Line::Rule { pattern, meaning, cost: cost.unwrap_or_default() })
        .parse(input)
}

fn part(input: &str) -> IResult<&str, Part<'_>> {
    let (input, (part, optional)) = (preceded(space0, plain_part), opt(char('?'))).parse(input)?;
    Ok((input, if optional.is_some() { Part::Choice(vec![vec![part], Vec::new()]) } else { part }))
}

fn plain_part(input: &str) -> IResult<&str, Part<'_>> {
    alt((
        delimited(char('"'), take_till1(|c| c == '"'), char('"')).map(Part::Word),
        delimited(char('<'), name, char('>')).map(Part::List),
        preceded(tag("..."), name).map(Part::Run),
        delimited(char('('), separated_list1(symbol("|"), many0(part)), symbol(")")).map(Part::Choice),
        (alt((char('&'), char('!'))), plain_part)
            .map(|(sign, part)| Part::Ahead(sign == '&', Box::new(part))),
        verify(name, |name: &str| name.starts_with(char::is_uppercase)).map(Part::Name),
        name.map(Part::Word),
    ))
    .parse(input)
}

fn expression(input: &str) -> IResult<&str, Expression<'_>> {
    let code = delimited(char('`'), take_till1(|c| c == '`'), char('`')).map(|code| (code, true));
    let arguments = delimited(char('('), separated_list1(symbol(","), expression), symbol(")"));
    preceded(space0, (alt((code, name.map(|name| (name, false)))), opt(arguments)))
        .map(|((head, is_code), arguments)| Expression {
            head,
            is_code,
            arguments: arguments.unwrap_or_default(),
        })
        .parse(input)
}
