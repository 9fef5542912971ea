//! Finds the places of JSON's values. `serde_json` has judged the text, and reads the scalars.

use serde::de::IgnoredAny;

use super::node::{DEPTH_LIMIT, Fault, Node, Quoting, Value};

pub fn parse(text: &str) -> Result<Vec<Node>, Fault> {
    if let Err(error) = serde_json::from_str::<IgnoredAny>(text) {
        let line_start = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let said = error.to_string();
        return Err((line_start, said.split(" at line ").next().unwrap_or(&said).to_owned()));
    }
    Ok(vec![Reader { text, at: 0 }.node(0)?])
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
}

impl Reader<'_> {
    /// The next byte that is neither space nor a separator.
    fn peek(&mut self) -> Option<u8> {
        let rest = self.text[self.at..].trim_start_matches([' ', '\t', '\r', '\n', ',', ':']);
        self.at = self.text.len() - rest.len();
        rest.bytes().next()
    }

    fn string(&mut self) -> Result<String, Fault> {
        let mut values = serde_json::Deserializer::from_str(&self.text[self.at..]).into_iter::<String>();
        let string =
            values.next().and_then(Result::ok).ok_or((self.at, "a string is not Unicode".to_owned()))?;
        self.at += values.byte_offset();
        Ok(string)
    }

    fn node(&mut self, depth: usize) -> Result<Node, Fault> {
        let first = self.peek();
        let start = self.at;
        let value = match first {
            _ if depth > DEPTH_LIMIT => {
                return Err((start, format!("it nests more than {DEPTH_LIMIT} deep")));
            }
            Some(b'"') => Value::Scalar(self.string()?, Quoting::Double),
            Some(opening @ (b'[' | b'{')) => {
                self.at += 1;
                let (mut members, is_map) = (Vec::new(), opening == b'{');
                while !matches!(self.peek(), Some(b']' | b'}') | None) {
                    let start = self.at;
                    let key = is_map.then(|| self.string()).transpose()?;
                    members.push(Node { key, start, ..self.node(depth + 1)? });
                }
                self.at += 1;
                Value::Collection { members, is_map, is_flow: true }
            }
            _ => {
                let rest = &self.text[start..];
                self.at += rest.find([' ', '\t', '\r', '\n', ',', ']', '}']).unwrap_or(rest.len());
                Value::Scalar(self.text[start..self.at].to_owned(), Quoting::Plain)
            }
        };
        Ok(Node { value, key: None, span: start..self.at, start, lead: start })
    }
}
