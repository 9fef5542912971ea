//! The forms of verbs.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Tag;
use super::lexicon::{LISTS, lemma, lists};

/// The past and the participle, by plain form.
static IRREGULAR: LazyLock<FxHashMap<&str, (&str, &str)>> = LazyLock::new(|| {
    let forms = |entry: &'static String| {
        let (plain, rest) = entry.split_once('/')?;
        Some((plain, rest.split_once('/').unwrap_or((rest, rest))))
    };
    LISTS.list("irregular").iter().filter_map(forms).collect()
});

const FORMS: [Tag; 4] = [Tag::Third, Tag::Past, Tag::Participle, Tag::Gerund];

/// The plain forms of the irregular verbs, by their other forms.
static PLAIN: LazyLock<FxHashMap<String, &str>> = LazyLock::new(|| {
    IRREGULAR.keys().flat_map(|&plain| FORMS.map(|form| (inflect(plain, form), plain))).collect()
});

/// A lower-case plain verb in another form.
pub fn inflect(plain: &str, form: Tag) -> String {
    if let Some((prefix, verb)) = plain.rsplit_once('-') {
        return format!("{prefix}-{}", inflect(verb, form));
    }
    let ends = |endings: &[&str]| endings.iter().any(|ending| plain.ends_with(ending));
    let before_y = plain.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u']));
    match (form, IRREGULAR.get(plain), before_y) {
        (Tag::Third, ..) if plain == "be" => "is".into(),
        (Tag::Third, ..) if plain == "have" => "has".into(),
        (Tag::Third, _, Some(stem)) => format!("{stem}ies"),
        (Tag::Third, ..) if ends(&["s", "x", "z", "ch", "sh", "o"]) && !ends(&["oo"]) => format!("{plain}es"),
        (Tag::Third, ..) => format!("{plain}s"),
        (Tag::Past, Some((past, _)), _) => (*past).into(),
        (Tag::Participle, Some((_, participle)), _) => (*participle).into(),
        (Tag::Past | Tag::Participle, _, Some(stem)) => format!("{stem}ied"),
        (Tag::Past | Tag::Participle, ..) if ends(&["e"]) => format!("{plain}d"),
        (Tag::Past | Tag::Participle, ..) => with_ending(plain, "ed"),
        (Tag::Gerund, ..) if ends(&["ie"]) => format!("{}ying", &plain[..plain.len() - 2]),
        (Tag::Gerund, ..) if ends(&["e"]) && !ends(&["ee", "oe", "ye"]) && plain != "be" => {
            format!("{}ing", &plain[..plain.len() - 1])
        }
        (Tag::Gerund, ..) => with_ending(plain, "ing"),
        _ => plain.into(),
    }
}

/// Doubling depends on stress, which the spelling does not show: WordNet lists the verbs that double.
fn with_ending(plain: &str, ending: &str) -> String {
    let last = plain.chars().next_back().map_or('e', |last| if last == 'c' { 'k' } else { last });
    let doubled = format!("{plain}{last}{ending}");
    let may_double = !lists("never_doubles", plain) && (!"ls".contains(last) || lists("doubles_l", plain));
    if may_double && lemma(&doubled, "VBG").is_some_and(|lemma| lemma == plain) {
        doubled
    } else {
        format!("{plain}{ending}")
    }
}

/// The plain form of a lower-case inflected verb; `None` if it is no verb's inflection.
pub fn plain_form(word: &str) -> Option<String> {
    if let Some(plain) = PLAIN.get(word) {
        return Some((*plain).into());
    }
    let plain = lemma(word, "VBD")?;
    // WordNet's own rule finds "star" in "stared" and "us" in "uses".
    let longer = format!("{plain}e");
    let gives = |plain: &str| FORMS.iter().any(|&form| inflect(plain, form) == word);
    Some(if !gives(&plain) && gives(&longer) { longer } else { plain })
}

/// Whether a lower-case word is this form of some verb.
pub fn has_form(word: &str, form: Tag) -> bool {
    let is_regular = matches!(form, Tag::Past | Tag::Participle) && word.ends_with("ed");
    plain_form(word).is_some_and(|plain| is_regular || inflect(&plain, form) == word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_leads_back_to_its_verb() {
        let verbs = [
            ["stop", "stops", "stopped", "stopped", "stopping"],
            ["visit", "visits", "visited", "visited", "visiting"],
            ["occur", "occurs", "occurred", "occurred", "occurring"],
            ["travel", "travels", "traveled", "traveled", "traveling"],
            ["carry", "carries", "carried", "carried", "carrying"],
            ["hope", "hopes", "hoped", "hoped", "hoping"],
            ["die", "dies", "died", "died", "dying"],
            ["go", "goes", "went", "gone", "going"],
            ["begin", "begins", "began", "begun", "beginning"],
        ];
        for [plain, forms @ ..] in verbs {
            for (form, word) in FORMS.into_iter().zip(forms) {
                assert_eq!(inflect(plain, form), word);
                assert_eq!(plain_form(word).as_deref(), Some(plain));
            }
        }
        assert_eq!(plain_form("kitchens"), None);
    }
}
