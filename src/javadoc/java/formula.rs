//! Java expressions as doc comments write them: `0 <= i < size()`, `a == null or b == null`.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while, take_while1};
use nom::character::complete::{anychar, char, multispace0, one_of, satisfy};
use nom::combinator::{all_consuming, consumed, map_opt, not, opt, recognize, value, verify};
use nom::multi::{many0, many0_count, separated_list0, separated_list1};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::{Literal, Primitive, Type};

/// An expression whose names are not resolved yet.
#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    Literal(Literal),
    Name(String),
    Field(Box<Formula>, String),
    Call {
        target: Option<Box<Formula>>,
        name: String,
        arguments: Vec<Formula>,
    },
    Index(Box<Formula>, Box<Formula>),
    Not(Box<Formula>),
    Binary(Operator, Box<Formula>, Box<Formula>),
    InstanceOf(Box<Formula>, String),
    Cast(String, Box<Formula>),
    /// `new int[] {1}`, or `[1]` or `{1}` with the type left to the context.
    Array(Option<String>, Vec<Formula>),
    /// `*`: any value, in a table of examples.
    Wildcard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// These bound the recursion of the parser, and of all that reads its trees.
const LONGEST: usize = 400;
const MOST_BRACKETS: usize = 24;

type Parsed<'a, T = Formula> = IResult<&'a str, T>;

impl Formula {
    /// None if the text is not, as a whole, an expression of the kind that oracles can hold.
    pub fn parse(text: &str) -> Option<Formula> {
        if text.len() > LONGEST || text.matches(['(', '[', '{', '!']).count() > MOST_BRACKETS {
            return None;
        }
        all_consuming(terminated(disjunction, multispace0)).parse(text).ok().map(|(_, formula)| formula)
    }

    /// `java.util.Map`, if this is nothing but names and dots.
    pub fn dotted(&self) -> Option<String> {
        match self {
            Formula::Name(name) => Some(name.clone()),
            Formula::Field(owner, name) => Some(format!("{}.{name}", owner.dotted()?)),
            _ => None,
        }
    }
}

impl Type {
    /// The numeric primitive that this type is or boxes.
    pub fn number(&self) -> Option<Primitive> {
        self.unboxed().filter(|primitive| *primitive != Primitive::Boolean)
    }
}

fn binary(operator: Operator, left: Formula, right: Formula) -> Formula {
    Formula::Binary(operator, Box::new(left), Box::new(right))
}

fn is_identifier_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// A symbol, or a whole keyword.
fn token<'a>(text: &'static str) -> impl FnMut(&'a str) -> Parsed<'a, ()> {
    move |input| {
        let ends = not(satisfy(|c| is_identifier_part(c) && text.ends_with(is_identifier_part)));
        value((), (multispace0, tag(text), ends)).parse(input)
    }
}

fn operator<'a>(table: &'static [(&'static str, Operator)]) -> impl FnMut(&'a str) -> Parsed<'a, Operator> {
    move |input| {
        let found = table.iter().find_map(|(text, operator)| Some((token(text)(input).ok()?.0, *operator)));
        found.ok_or(nom::Err::Error(nom::error::Error::new(input, nom::error::ErrorKind::Tag)))
    }
}

fn chain<'a>(
    input: &'a str,
    table: &'static [(&'static str, Operator)],
    operand: fn(&str) -> Parsed,
) -> Parsed<'a> {
    let (input, (first, others)) = (operand, many0((operator(table), operand))).parse(input)?;
    Ok((input, others.into_iter().fold(first, |left, (operator, right)| binary(operator, left, right))))
}

fn disjunction(input: &str) -> Parsed<'_> {
    chain(input, &[("||", Operator::Or), ("or", Operator::Or)], conjunction)
}

fn conjunction(input: &str) -> Parsed<'_> {
    chain(input, &[("&&", Operator::And), ("and", Operator::And)], relation)
}

/// `a <= b < c` is read as in mathematics.
fn relation(input: &str) -> Parsed<'_> {
    use Operator::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
    const RELATIONS: &[(&str, Operator)] = &[
        ("==", Equal),
        ("!=", NotEqual),
        ("<=", LessOrEqual),
        (">=", GreaterOrEqual),
        ("<", Less),
        (">", Greater),
        ("=", Equal),
        ("≠", NotEqual),
        ("≤", LessOrEqual),
        ("≥", GreaterOrEqual),
    ];
    let (input, mut left) = sum(input)?;
    if let Ok((input, class)) = preceded(token("instanceof"), type_name).parse(input) {
        return Ok((input, Formula::InstanceOf(Box::new(left), class)));
    }
    // What stands in the middle is copied, so chains within chains would double at each level.
    let is_flat = |links: &[(Operator, (&str, Formula))]| {
        links.iter().rev().skip(1).all(|(_, (text, _))| !text.contains(['<', '>', '=', '≠', '≤', '≥']))
    };
    let (input, links) = verify(many0((operator(RELATIONS), consumed(sum))), is_flat).parse(input)?;
    let mut whole = None;
    for (operator, (_, right)) in links {
        let link = binary(operator, std::mem::replace(&mut left, right.clone()), right);
        whole = Some(whole.map_or(link.clone(), |earlier| binary(Operator::And, earlier, link)));
    }
    Ok((input, whole.unwrap_or(left)))
}

fn sum(input: &str) -> Parsed<'_> {
    chain(input, &[("+", Operator::Add), ("-", Operator::Subtract)], product)
}

fn product(input: &str) -> Parsed<'_> {
    chain(input, &[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)], unary)
}

fn unary(input: &str) -> Parsed<'_> {
    // `(a) - b` is a subtraction: only what looks like a type is a cast.
    let is_type = |name: &String| {
        let last = name.trim_end_matches(['[', ']']).rsplit('.').next().unwrap_or_default();
        Primitive::from_keyword(last).is_some()
            || (last.starts_with(char::is_uppercase) && last.contains(char::is_lowercase))
    };
    let cast = delimited(token("("), verify(type_name, is_type), token(")"));
    alt((
        preceded(token("!"), unary).map(|inner| Formula::Not(Box::new(inner))),
        (cast, unary).map(|(ty, inner)| Formula::Cast(ty, Box::new(inner))),
        postfix,
        preceded(token("-"), postfix)
            .map(|inner| binary(Operator::Subtract, Formula::Literal(Literal::Int(0)), inner)),
    ))
    .parse(input)
}

fn postfix(input: &str) -> Parsed<'_> {
    let (mut input, mut formula) = primary(input)?;
    loop {
        if let Ok((rest, (name, arguments))) =
            preceded(one_of(".#"), (identifier, opt(arguments))).parse(input)
        {
            formula = match arguments {
                Some(arguments) => Formula::Call { target: Some(Box::new(formula)), name, arguments },
                None => Formula::Field(Box::new(formula), name),
            };
            input = rest;
        } else if let Ok((rest, index)) = delimited(char('['), disjunction, token("]")).parse(input) {
            formula = Formula::Index(Box::new(formula), Box::new(index));
            input = rest;
        } else {
            return Ok((input, formula));
        }
    }
}

fn primary(input: &str) -> Parsed<'_> {
    let new_array = preceded(
        token("new"),
        (verify(type_name, |ty: &String| ty.ends_with(']')), delimited(token("{"), list, token("}"))),
    );
    let new_empty = delimited(token("new"), type_name, (token("["), token("0"), token("]")));
    let bare_array = alt((delimited(token("["), list, token("]")), delimited(token("{"), list, token("}"))));
    let named = (identifier, opt(arguments)).map(|(name, arguments)| match (name.as_str(), arguments) {
        (_, Some(arguments)) => Formula::Call { target: None, name, arguments },
        ("null", _) => Formula::Literal(Literal::Null),
        ("true" | "false", _) => Formula::Literal(Literal::Boolean(name == "true")),
        _ => Formula::Name(name),
    });
    alt((
        preceded(multispace0, alt((power, number, quoted))).map(Formula::Literal),
        new_array.map(|(ty, items)| Formula::Array(Some(ty), items)),
        new_empty.map(|ty| Formula::Array(Some(ty + "[]"), Vec::new())),
        bare_array.map(|items| Formula::Array(None, items)),
        delimited(token("("), disjunction, token(")")),
        value(Formula::Wildcard, token("*")),
        named,
    ))
    .parse(input)
}

fn list(input: &str) -> Parsed<'_, Vec<Formula>> {
    separated_list0(token(","), disjunction).parse(input)
}

fn arguments(input: &str) -> Parsed<'_, Vec<Formula>> {
    delimited(token("("), list, token(")")).parse(input)
}

fn identifier(input: &str) -> Parsed<'_, String> {
    let word =
        recognize((satisfy(|c| is_identifier_part(c) && !c.is_numeric()), take_while(is_identifier_part)));
    preceded(multispace0, word).map(String::from).parse(input)
}

fn type_name(input: &str) -> Parsed<'_, String> {
    (separated_list1(char('.'), identifier), many0_count((token("["), token("]"))))
        .map(|(names, dimensions)| names.join(".") + &"[]".repeat(dimensions))
        .parse(input)
}

fn whole_number(number: i64) -> Literal {
    i32::try_from(number).map_or(Literal::Long(number), Literal::Int)
}

/// `2^31`, as a superscript is written. Between anything else, `^` may be Java's exclusive or.
fn power(input: &str) -> Parsed<'_, Literal> {
    let parts = (opt(char('-')), alt((tag("2^"), tag("10^"))), nom::character::complete::u32);
    map_opt(parts, |(minus, base, exponent)| {
        let size = if base == "2^" { 2i64 } else { 10 }.checked_pow(exponent)?;
        Some(whole_number(if minus.is_some() { -size } else { size }))
    })
    .parse(input)
}

fn number(input: &str) -> Parsed<'_, Literal> {
    let digit = || satisfy(|c| c.is_ascii_digit());
    let piece = alt((
        recognize((one_of("eE"), one_of("+-"), digit())),
        recognize((char('.'), digit())),
        recognize(satisfy(is_identifier_part)),
    ));
    map_opt((opt(one_of("+-")), recognize((digit(), many0_count(piece)))), |(sign, digits): (_, &str)| {
        let text = digits.replace('_', "").to_ascii_lowercase();
        let sign: i8 = if sign == Some('-') { -1 } else { 1 };
        let (bare, is_long) = text.strip_suffix('l').map_or((text.as_str(), false), |bare| (bare, true));
        let (radix, digits) = [("0x", 16), ("0b", 2)]
            .iter()
            .find_map(|(prefix, radix)| Some((*radix, bare.strip_prefix(prefix)?)))
            .unwrap_or((10, bare));
        // A leading zero is octal to javac and decimal to most writers.
        let doubtful = radix == 10 && digits.len() > 1 && digits.starts_with('0');
        match i128::from_str_radix(digits, radix) {
            Ok(_) if doubtful => None,
            Ok(size) if radix != 10 && !is_long && size > i128::from(i32::MAX) => None,
            Ok(size) => i64::try_from(size * i128::from(sign))
                .ok()
                .map(|n| if is_long { Literal::Long(n) } else { whole_number(n) }),
            Err(_) => match text.strip_suffix('f') {
                Some(bare) => bare.parse().ok().map(|size: f32| Literal::Float(size * f32::from(sign))),
                None => text
                    .trim_end_matches('d')
                    .parse()
                    .ok()
                    .map(|size: f64| Literal::Double(size * f64::from(sign))),
            },
        }
    })
    .parse(input)
}

fn quoted(input: &str) -> Parsed<'_, Literal> {
    let (input, quote) = one_of("\"'").parse(input)?;
    let hex = map_opt(preceded(take_while1(|c| c == 'u'), nom::bytes::complete::take(4usize)), |digits| {
        u16::from_str_radix(digits, 16).ok()
    });
    let escape = map_opt(anychar, |c| {
        "n\nt\tr\rb\x08f\x0c0\0\\\\\"\"''"
            .as_bytes()
            .chunks(2)
            .find(|pair| char::from(pair[0]) == c)
            .map(|pair| u16::from(pair[1]))
    });
    let plain = satisfy(|c| c != quote && c != '\\').map(|c| c.encode_utf16(&mut [0; 2]).to_vec());
    let units = terminated(
        many0(alt((preceded(char('\\'), alt((hex, escape))).map(|unit| vec![unit]), plain))),
        char(quote),
    );
    map_opt(units, |units| match (quote, units.concat().as_slice()) {
        ('\'', [unit]) => Some(Literal::Char(*unit)),
        ('\'', _) => None,
        (_, units) => String::from_utf16(units).ok().map(|text| Literal::String(text.into())),
    })
    .parse(input)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn parse(text: &str) -> Formula {
        Formula::parse(text).unwrap_or_else(|| panic!("no parse of {text}"))
    }

    #[test]
    fn doc_spellings_mean_what_java_would_say() {
        assert_eq!(parse("0 <= i < size()"), parse("(0 <= i) && (i < size())"));
        assert_eq!(parse("a = 1 or b ≥ 2 and order"), parse("a == 1 || (b >= 2 && order)"));
        assert_eq!(parse("a-1 * b"), parse("a - (1 * b)"));
        assert_eq!(parse("(a) - b"), parse("a - b"));
    }

    #[test]
    fn literals_keep_their_types() {
        let literals = [
            ("-2147483648", Literal::Int(i32::MIN)),
            ("2^31", Literal::Long(1 << 31)),
            ("0x1FL", Literal::Long(31)),
            ("1e-3", Literal::Double(0.001)),
            ("1.5f", Literal::Float(1.5)),
            (r"'\u0041'", Literal::Char(65)),
            (r#""a\n\"""#, Literal::String("a\n\"".into())),
        ];
        for (text, literal) in literals {
            assert_eq!(parse(text), Formula::Literal(literal));
        }
    }

    #[test]
    fn what_an_oracle_cannot_hold_has_no_parse() {
        for text in ["a ^ b", "a ? b : c", "a << 2", "010", "'ab'", "x is null", "", &"(".repeat(300)] {
            assert_eq!(Formula::parse(text), None, "{text}");
        }
    }

    #[test]
    fn chains_within_chains_do_not_double() {
        assert!(Formula::parse(&format!("{}n{}", "1<(".repeat(12), ")<2".repeat(12))).is_none());
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn brackets_change_nothing(text in "[ab1 .,<=!*+'\"\\\\()\\[\\]é-]{0,12}") {
            if let Some(formula) = Formula::parse(&text) {
                prop_assert_eq!(Formula::parse(&format!("({text})")), Some(formula));
            }
        }
    }
}
