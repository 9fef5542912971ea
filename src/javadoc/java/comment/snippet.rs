//! The code of a `{@snippet}` as a reader sees it, with its markup comments applied and gone.

use std::sync::LazyLock;

use regex::{NoExpand, Regex};

static MARKUP: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"//\s*@(?:highlight|link|replace|start|end)(?:[\s:].*)?$"));
static PIECE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(@?\w+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s:]+)))?"#));

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// `@replace regex="x" replacement="y"`.
#[derive(Clone)]
struct Tag<'a> {
    name: &'a str,
    attributes: Vec<(&'a str, &'a str)>,
}

/// One line for each of the snippet's. A line is empty if what it shows cannot be worked out.
pub fn shown_lines(code: &str) -> Vec<String> {
    let (mut regions, mut postponed): (Vec<Tag>, Vec<Tag>) = Default::default();
    let mut shown = Vec::new();
    for line in code.lines() {
        let (code, markup) = line.split_at(MARKUP.find(line).map_or(line.len(), |found| found.start()));
        let mut own = std::mem::take(&mut postponed);
        // A colon at the end hands the markup on to the next line.
        if markup.trim_end().ends_with(':') { &mut postponed } else { &mut own }.extend(tags(markup));
        let (ends, own): (Vec<_>, Vec<_>) = own.into_iter().partition(|tag| tag.name == "@end");
        let (opened, own): (Vec<_>, Vec<_>) = own.into_iter().partition(|tag| tag.get("region").is_some());
        regions.extend(opened);
        let text = regions.iter().chain(&own).try_fold(code.to_owned(), |text, tag| tag.apply(text));
        shown.push(text.unwrap_or_default());
        for end in ends {
            let is_meant = |open: &Tag| end.get("region").is_none_or(|name| open.get("region") == Some(name));
            if let Some(index) = regions.iter().rposition(is_meant) {
                regions.remove(index);
            }
        }
    }
    shown
}

fn tags(markup: &str) -> Vec<Tag<'_>> {
    let mut tags: Vec<Tag> = Vec::new();
    for piece in PIECE.captures_iter(markup) {
        let mut parts = piece.iter().skip(1).flatten().map(|part| part.as_str());
        let (name, value) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        match tags.last_mut() {
            Some(tag) if !name.starts_with('@') => tag.attributes.push((name, value)),
            _ => tags.push(Tag { name, attributes: Vec::new() }),
        }
    }
    tags
}

impl Tag<'_> {
    fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| *name == attribute).map(|(_, value)| *value)
    }

    /// None for a replacement that needs more of Java's regular expressions than this knows.
    fn apply(&self, line: String) -> Option<String> {
        if self.name != "@replace" {
            return Some(line);
        }
        let replacement = self.get("replacement").filter(|text| !text.contains(['$', '\\']))?;
        Some(match (self.get("substring"), self.get("regex")) {
            (Some(substring), _) => line.replace(substring, replacement),
            (_, Some(regex)) => {
                Regex::new(regex).ok()?.replace_all(&line, NoExpand(replacement)).into_owned()
            }
            _ => replacement.into(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_is_applied_and_other_comments_stay() {
        let lines = [
            (r#"f(1) = 2 // @highlight substring="@end" type=bold"#, "f(1) = 2"),
            ("f(2) = 4 // roughly // @link target=A#f", "f(2) = 4 // roughly"),
            (r#"// @replace substring="7" replacement="6" :"#, ""),
            ("f(3) = 7", "f(3) = 6"),
            (r#"f(4) = 7 // @replace region=dots regex='\d+ *$' replacement="...""#, "f(4) = ..."),
            ("f(5) = 7 // @end region=dots", "f(5) = ..."),
            (r#"f(6) = 7 // @replace regex="(?<=x)7" replacement="""#, ""),
            ("f(7) = 7 // @linked", "f(7) = 7 // @linked"),
        ];
        let shown = shown_lines(&lines.map(|(written, _)| written).join("\n"));
        assert_eq!(shown.iter().map(|line| line.trim()).collect::<Vec<_>>(), lines.map(|(_, shown)| shown));
    }
}
