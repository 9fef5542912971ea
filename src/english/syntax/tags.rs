//! Parts of speech: the tagger's, corrected where a word's neighbours or capitals rule them out.

use english_pos_tagger::Token;

use super::lexicon::{TAGGER, can_be_adjective, can_be_noun, can_be_verb, lemma};
use super::verbs::{has_form, plain_form};
use super::word::split;
use super::{Tag, Word};

/// The words of a text, each with its part of speech.
pub fn tag(text: &str) -> Vec<Word> {
    let mut words = split(text);
    words.split_inclusive_mut(|word| matches!(&*word.text, "." | "?" | "!")).for_each(tag_sentence);
    words
}

fn tag_sentence(words: &mut [Word]) {
    let token = |(at, word): (usize, &Word)| match word.tag {
        Tag::Mark => Token::new(word.text.as_str(), "punctuation"),
        Tag::Number => Token::new(word.text.as_str(), "number"),
        Tag::Owner => Token::new("'s", "word"),
        // The tagger takes every capitalised noun or adjective for a name.
        _ if at == 0 => Token::new(word.lower.as_str(), "word"),
        _ => Token::new(word.text.as_str(), "word"),
    };
    let tagged = TAGGER.tag(words.iter().enumerate().map(token).collect());
    for (word, token) in words.iter_mut().zip(tagged) {
        if word.tag == Tag::Noun {
            word.tag = from_penn(token.pos.as_deref().unwrap_or("NN"));
        }
    }
    for at in 0..words.len() {
        words[at].tag = by_spelling(words, at);
    }
    for at in 0..words.len() {
        words[at].tag = by_neighbours(words, at);
    }
}

fn from_penn(penn: &str) -> Tag {
    match penn {
        "NNS" => Tag::Plural,
        "NNP" | "NNPS" => Tag::Name,
        "PRP" => Tag::Pronoun,
        "PRP$" => Tag::Possessive,
        "DT" | "PDT" => Tag::Determiner,
        "CD" => Tag::Number,
        "JJ" | "JJR" | "JJS" => Tag::Adjective,
        "RB" | "RBR" | "RBS" | "RP" | "UH" => Tag::Adverb,
        "VB" | "VBP" => Tag::Verb,
        "VBZ" => Tag::Third,
        "VBD" => Tag::Past,
        "VBN" => Tag::Participle,
        "VBG" => Tag::Gerund,
        "MD" => Tag::Modal,
        "IN" => Tag::Preposition,
        "TO" => Tag::To,
        "CC" => Tag::Conjunction,
        "WDT" | "WP" | "WP$" | "WRB" => Tag::Wh,
        "EX" => Tag::There,
        _ => Tag::Noun,
    }
}

fn by_spelling(words: &[Word], at: usize) -> Tag {
    let word = &words[at];
    let is_open =
        word.tag.is_noun() || word.tag.is_verb() || matches!(word.tag, Tag::Adjective | Tag::Adverb);
    let opens = at == 0 || (words[at - 1].tag == Tag::Mark && !words[at - 1].is(","));
    let before_name = words.get(at + 1).is_some_and(|next| next.is_capital() && !next.is("i"));
    let last_part = word.lower.rsplit('-').next().unwrap_or_default();
    match word.tag {
        _ if word.is("&") => Tag::Conjunction,
        Tag::Owner if at > 0 && matches!(words[at - 1].tag, Tag::Wh | Tag::Pronoun) => Tag::Third,
        Tag::Mark | Tag::Owner => word.tag,
        Tag::Adverb if word.is_capital() && word.is_in("month") => Tag::Name,
        _ if word.text == "US" || (word.text == "May" && !opens) => Tag::Name,
        _ if word.is("i") && (opens || words[at - 1].tag != Tag::Name) => Tag::Pronoun,
        _ if word.is_in("auxiliary") && is_open => word.tag,
        Tag::Wh if word.is_capital() && !opens && words[at - 1].tag == Tag::Name && at > 1 => Tag::Name,
        tag if tag.is_verb()
            && tag != Tag::Verb
            && word.is_capital()
            && plain_form(&word.lower).is_none() =>
        {
            Tag::Name
        }
        Tag::Noun | Tag::Plural | Tag::Adjective if word.is_capital() && before_name => Tag::Name,
        _ if word.is_capital() && !opens && (is_open || word.is("i") || word.tag == Tag::Modal) => Tag::Name,
        _ if word.is_capital() && word.text.chars().skip(1).any(char::is_uppercase) && is_open => Tag::Name,
        // The tagger calls every word that it does not know a name.
        Tag::Name if word.text.starts_with(char::is_lowercase) => match last_part {
            _ if last_part.ends_with("ly") && last_part.len() > 6 => Tag::Adverb,
            _ if last_part.ends_with("ed") && word.text.contains('-') => Tag::Adjective,
            _ if last_part.ends_with("ed") => Tag::Participle,
            _ if last_part.ends_with("ing") && !word.text.contains('-') => Tag::Gerund,
            _ if word.text.contains('-')
                && (can_be_adjective(last_part) || lemma(last_part, "JJS").is_some()) =>
            {
                Tag::Adjective
            }
            _ if crate::english::is_plural(last_part) => Tag::Plural,
            _ => Tag::Noun,
        },
        // It guesses from the ending alone for rarer words: "festival", "valve", "pudding".
        Tag::Adjective if can_be_adjective(&word.lower) => Tag::Adjective,
        Tag::Adjective if word.lower.ends_with(['l', 'c', 'e', 'y', 'h']) && can_be_noun(&word.lower) => {
            if word.is("more") {
                Tag::Adjective
            } else {
                Tag::Noun
            }
        }
        Tag::Adjective if word.lower.ends_with("ier") && lemma(&word.lower, "JJR").is_none() => Tag::Noun,
        Tag::Noun
            if word.text.contains('-') && lemma(last_part, "JJS").is_some() && !can_be_noun(last_part) =>
        {
            Tag::Adjective
        }
        Tag::Noun if word.is_in("preposition") && !can_be_noun(&word.lower) => Tag::Preposition,
        Tag::Noun | Tag::Verb
            if !can_be_noun(&word.lower)
                && !can_be_verb(&word.lower)
                && has_form(&word.lower, Tag::Participle) =>
        {
            Tag::Participle
        }
        Tag::Noun if !word.is_capital() && !can_be_noun(&word.lower) && can_be_adjective(&word.lower) => {
            Tag::Adjective
        }
        Tag::Gerund if !has_form(&word.lower, Tag::Gerund) => Tag::Noun,
        Tag::Verb if !can_be_verb(&word.lower) && can_be_noun(&word.lower) => Tag::Noun,
        _ if word.is_in("plural") => Tag::Plural,
        tag => tag,
    }
}

fn by_neighbours(words: &[Word], at: usize) -> Tag {
    let word = &words[at];
    let before = at.checked_sub(1).map(|before| &words[before]);
    let next = words.get(at + 1).map_or(Tag::Mark, |next| next.tag);
    let in_phrase = before
        .is_some_and(|before| before.is_in("article") || matches!(before.tag, Tag::Possessive | Tag::Owner));
    let after_modifier =
        before.is_some_and(|before| before.tag == Tag::Adjective || before.is_in("preposition"));
    let before_noun = next.is_noun() || next == Tag::Adjective;
    let helper = words[..at].iter().rev().take(3).find(|word| word.tag != Tag::Adverb);
    let is_helped =
        helper.is_some_and(|helper| helper.is_in("be") || helper.is_in("have") || helper.is("been"));
    match word.tag {
        _ if word.is_in("auxiliary") || word.is("be") => word.tag,
        Tag::Verb if (in_phrase || after_modifier) && can_be_noun(&word.lower) => Tag::Noun,
        Tag::Third if (in_phrase || after_modifier) && can_be_noun(&word.lower) => Tag::Plural,
        Tag::Past | Tag::Participle if in_phrase && before_noun => Tag::Adjective,
        Tag::Gerund if in_phrase => {
            if before_noun {
                Tag::Adjective
            } else {
                Tag::Noun
            }
        }
        Tag::Adjective
            if in_phrase
                && matches!(next, Tag::Preposition | Tag::Third | Tag::Modal)
                && !word.is("same")
                && can_be_noun(&word.lower) =>
        {
            Tag::Noun
        }
        Tag::Gerund
            if before.is_some_and(|before| before.tag == Tag::Adjective || before.is("of"))
                && can_be_noun(&word.lower)
                && (matches!(
                    next,
                    Tag::Mark | Tag::Adverb | Tag::Modal | Tag::Third | Tag::Past | Tag::Verb
                )) =>
        {
            Tag::Noun
        }
        Tag::Verb
            if at > 1
                && words[at - 1].tag == Tag::Wh
                && words[at - 2].is_in("preposition")
                && words[at - 1].is("which")
                && can_be_noun(&word.lower) =>
        {
            Tag::Noun
        }
        Tag::Adverb if word.is("most") && matches!(next, Tag::Noun | Tag::Plural) => Tag::Adjective,
        Tag::Past if is_helped && has_form(&word.lower, Tag::Participle) => Tag::Participle,
        Tag::Noun
            if before.is_some_and(|before| before.tag == Tag::To)
                && matches!(next, Tag::Determiner | Tag::Possessive | Tag::Pronoun)
                && can_be_verb(&word.lower) =>
        {
            Tag::Verb
        }
        tag => tag,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::super::spell;
    use super::*;

    fn tagged(text: &str) -> String {
        tag(text).iter().map(|word| format!("{}/{:?}", word.text, word.tag)).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn words_get_their_parts_of_speech() {
        assert_eq!(
            tagged("The old mill's wheel doesn't turn in May."),
            "The/Determiner old/Adjective mill/Noun 's/Owner wheel/Noun does/Third not/Adverb turn/Verb \
             in/Preposition May/Name ./Mark"
        );
    }

    #[test]
    fn what_prose_treats_as_one_word_is_one() {
        let words = tag("Dr. Ito's non-profit won 20–18, 12% of £5 in the U.S. for \"Blue Sky\".");
        assert_eq!(
            words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join("|"),
            "Dr.|Ito|'s|non-profit|won|20–18|,|12%|of|£5|in|the|U.S.|for|\"Blue Sky\"|."
        );
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn no_character_is_lost(text in "([ a-mA-Z0-9\"().,%–-]|non-|\\PC){0,40}") {
            prop_assume!(!text.contains(['\'', '’']));
            let words = tag(&text);
            prop_assert!(words.iter().all(|word| text[word.span.clone()] == word.text));
            let bare = |text: &str| text.split_whitespace().collect::<String>();
            prop_assert_eq!(bare(&spell(&words)), bare(&text));
        }
    }
}
