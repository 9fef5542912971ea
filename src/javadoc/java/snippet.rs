//! Java text from a comment, with its classes resolved and yet to be spelled.

use std::fmt::Write;

use super::ClassName;

/// A class stands in it as `«java/util/Map.Entry»`. All the rest is ASCII.
#[derive(Clone, Debug, PartialEq)]
pub struct Snippet(String);

impl Snippet {
    /// Whether javac would split the text as any other reader does. It undoes Unicode escapes first, so one of them
    /// can end a literal or a line.
    pub(super) fn can_hold(code: &str) -> bool {
        let is_mark = |escape: &str| {
            let digits = escape.trim_start_matches('u').get(..4).unwrap_or_default();
            u8::from_str_radix(digits, 16).is_ok_and(|byte| b"\"'\\\n\r".contains(&byte))
        };
        !code.contains(['«', '»']) && !code.split("\\u").skip(1).any(is_mark)
    }

    /// Each class in the text is marked as by [`Self::class`].
    pub fn marked(text: &str) -> Self {
        let (mut own, mut is_in_class) = (String::new(), false);
        for letter in text.chars() {
            is_in_class |= letter == '«';
            match is_in_class || letter.is_ascii() {
                true => own.push(letter),
                false => {
                    letter.encode_utf16(&mut [0; 2]).iter().for_each(|unit| _ = write!(own, "\\u{unit:04x}"))
                }
            }
            is_in_class &= letter != '»';
        }
        Self(own)
    }

    pub fn class(name: &ClassName) -> String {
        format!("«{}»", name.path())
    }

    pub fn spell(&self, class: &dyn Fn(&ClassName) -> String) -> String {
        let part = |(index, part): (usize, &str)| {
            if index % 2 == 0 { part.into() } else { class(&ClassName::new(part)) }
        };
        self.0.split(['«', '»']).enumerate().map(part).collect()
    }

    pub fn classes(&self) -> impl Iterator<Item = ClassName> {
        self.0.split(['«', '»']).skip(1).step_by(2).map(ClassName::new)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_beyond_ascii_are_escaped_outside_the_names_of_classes() {
        let snippet = Snippet::marked(&format!("{}.of(\"é\")", Snippet::class(&ClassName::new("a/Café"))));
        assert_eq!(snippet.spell(&ClassName::qualified), "a.Café.of(\"\\u00e9\")");
    }

    #[test]
    fn an_escape_that_ends_a_literal_or_a_line_is_refused() {
        assert!(Snippet::can_hold(r#"f("\u00e9")"#));
        assert!(!Snippet::can_hold(r#"f("\u0022); g(\uu0022")"#) && !Snippet::can_hold(r"f() \u000a"));
    }
}
