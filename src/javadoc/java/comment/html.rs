//! The HTML of comments: elements and entities. What only looks like it (`i<n`, `List<T>`) is text.

use std::borrow::Cow;

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_till, take_while_m_n, take_while1};
use nom::character::complete::{char, multispace0, multispace1};
use nom::combinator::{map_opt, opt, recognize};
use nom::multi::many0_count;
use nom::sequence::delimited;
use nom::{IResult, Parser};

/// What an element does to the text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Element {
    Code,
    Preformatted,
    Superscript,
    Subscript,
    /// Ends a paragraph where it starts and where it ends.
    Block,
    Item,
    LineBreak,
    /// Changes only the looks.
    Style,
}

pub struct Markup<'a> {
    pub element: Element,
    pub name: &'a str,
    pub is_end: bool,
}

fn element(name: &str) -> Option<Element> {
    Some(match name.to_ascii_lowercase().as_str() {
        "code" | "tt" | "samp" | "kbd" => Element::Code,
        "pre" => Element::Preformatted,
        "sup" => Element::Superscript,
        "sub" => Element::Subscript,
        "li" | "dt" => Element::Item,
        "br" => Element::LineBreak,
        "p" | "ul" | "ol" | "dl" | "dd" | "div" | "hr" | "blockquote" | "center" | "section" | "h1"
        | "h2" | "h3" | "h4" | "h5" | "h6" | "table" | "caption" | "thead" | "tbody" | "tfoot" | "tr"
        | "td" | "th" | "col" | "colgroup" | "figure" | "figcaption" | "details" | "summary" => {
            Element::Block
        }
        "a" | "b" | "i" | "u" | "s" | "q" | "em" | "strong" | "var" | "cite" | "dfn" | "abbr" | "acronym"
        | "span" | "font" | "small" | "big" | "img" | "strike" | "del" | "ins" | "mark" | "nobr" | "wbr" => {
            Element::Style
        }
        _ => return None,
    })
}

/// `<p>`, `</p>`, `<a href="...">` or `<br/>`.
pub fn markup(input: &str) -> IResult<&str, Markup<'_>> {
    let name = take_while1(|c: char| c.is_ascii_alphanumeric());
    let known = map_opt(name, |name| Some((element(name)?, name)));
    let (rest, (_, slash, (element, name))) = (char('<'), opt(char('/')), known).parse(input)?;
    let (rest, _) =
        (many0_count((multispace1, attribute)), multispace0, opt(char('/')), char('>')).parse(rest)?;
    Ok((rest, Markup { element, name, is_end: slash.is_some() }))
}

/// Few attributes go without a value, which keeps `a<b and c>d` from being an element.
fn attribute(input: &str) -> IResult<&str, &str> {
    let quoted = |quote| delimited(char(quote), take_till(move |c| c == quote), char(quote));
    let bare = take_while1(|c: char| !c.is_whitespace() && c != '>' && c != '<');
    let name = take_while1(|c: char| c.is_ascii_alphanumeric() || c == '-' || c == ':');
    let valued =
        recognize((name, multispace0, char('='), multispace0, alt((quoted('"'), quoted('\''), bare))));
    alt((
        valued,
        tag_no_case("border"),
        tag_no_case("compact"),
        tag_no_case("nowrap"),
        tag_no_case("noshade"),
    ))
    .parse(input)
}

/// `&lt;`, `&#8805;` or `&#x2265;`, decoded. A space of any width is a space.
pub fn entity(input: &str) -> IResult<&str, Cow<'_, str>> {
    let name = take_while_m_n(1, 32, |c: char| c.is_ascii_alphanumeric() || c == '#');
    let (rest, written) = recognize((tag("&"), name, tag(";"))).parse(input)?;
    let decoded = html_escape::decode_html_entities(written);
    Ok((rest, if decoded.trim().is_empty() { " ".into() } else { decoded }))
}
