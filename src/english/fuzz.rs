//! What must hold of any English text and any grammar.

use super::changes::{self, Frame, Swap, Synonyms};
use super::questions::is_closed_by_quotation;
use super::{
    Existence, Grammar, Question, Reason, keywords, noun_phrases, sentences, tag, tokenize, word_spans,
};

/// A grammar is refused, or its parses come cheapest first and stay within the sentence. The sentences
/// are its own examples and rules.
pub fn grammar(text: &str) {
    let Ok(grammar) = <Grammar>::new(&[("g", text)]) else { return };
    for example in grammar.examples() {
        assert!(grammar.mismatch(example, &tokenize(&example.text)).is_none_or(|why| why.starts_with("g:")));
    }
    let categories = text.lines().filter_map(|line| Some(line.split_once(':')?.0)).take(4);
    for category in categories {
        for line in text.lines().filter(|line| line.starts_with(' ')).take(8) {
            let tokens = tokenize(line.trim_start_matches([' ', '+']));
            let parses = grammar.parse(category, &tokens);
            assert!(parses.is_sorted_by_key(|parse| parse.cost));
            assert!(parses.iter().all(|parse| parse.term.extent().end <= tokens.len()));
        }
    }
}

/// `input` is up to three texts with `|` between them: a question, its answer, and an answer to judge.
pub fn text(input: &str) {
    let mut parts = input.splitn(3, '|').map(str::trim);
    let [question, expected, answer] = std::array::from_fn(|_| parts.next().unwrap_or_default());
    words(question);
    rewritings(question);

    let judgement = Existence::rules().judge(question, expected, answer).unwrap();
    assert!((0.0..=1.0).contains(&judgement.score), "{judgement:?}");
    assert_eq!(judgement.exists, judgement.reason == Reason::Words, "{judgement:?}");

    let state =
        |read: Question| if expected == "yes" { Ok(read.affirmed()) } else { read.answered(expected) };
    if let Ok(statement) = Question::read(question).and_then(state) {
        assert!(statement.text().ends_with('.') || is_closed_by_quotation(&statement.text()));
        let asked = statement.targets().into_iter().map(|target| statement.ask_for(&target, "what"));
        assert!(asked.chain([statement.ask_whether()]).flatten().all(|question| question.ends_with('?')));
    }
}

/// Tokens, words and phrases are in order, and within the text.
fn words(text: &str) {
    let tokens = tokenize(text);
    assert!(tokens.is_sorted_by_key(|token| token.offset));
    assert!(tokens.iter().all(|token| text.is_char_boundary(token.offset)));
    assert!(sentences(&tokens).iter().map(|own| own.len()).sum::<usize>() <= tokens.len());
    let words = tag(text);
    assert!(words.is_sorted_by_key(|word| word.span.start));
    assert!(words.iter().all(|word| text.get(word.span.clone()).is_some()));
    assert!(noun_phrases(&words).iter().all(|phrase| !words[phrase.clone()].is_empty()));
    assert!(word_spans(text).into_iter().all(|span| !text[span].is_empty()));
    keywords(text);
}

/// A change is never the text itself.
pub(super) fn rewritings(text: &str) {
    let typos = changes::typos(text, 3, &mut fastrand::Rng::with_seed(1));
    let all = [typos, changes::cases(text), changes::punctuations(text), changes::contractions(text)];
    assert!(all.iter().flatten().all(|changed| changed != text));
    assert!(changes::negated(text).is_none_or(|changed| changed != text));
    assert!(
        changes::denials(text).iter().chain(&changes::antonyms(text)).all(|reversal| reversal.text != text)
    );
    let rng = &mut fastrand::Rng::with_seed(1);
    let swaps = [Swap::names(&[text], 2, rng), Swap::places(&[text], 2, rng)].concat();
    assert!(swaps.iter().all(|swap| swap.apply(text).is_some_and(|changed| changed != text)));
    _ = Swap::gender(&[text], rng).map(|swap| swap.apply(text));
    changes::is_foreign(text);
    if let Ok(frame) = Frame::parse(text) {
        let (sentence, span) = frame.fill("éa");
        assert_eq!(sentence[span].to_lowercase(), "éa");
    }
    _ = Synonyms::parse(text);
}
