use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::swap::replaced;
use super::*;

#[test]
fn typos_spare_names_short_words_and_addresses() {
    let mut rng = fastrand::Rng::with_seed(1);
    assert_eq!(typos("I am not Robert, see www.example.org or @support", 5, &mut rng), [""; 0]);
    let texts = typos("a great day", 100, &mut rng);
    assert!(texts.len() > 8 && texts.iter().all(|text| text.starts_with("a g") && text.ends_with("t day")));
    assert!(!texts.contains(&"a great day".into()) && !texts.contains(&"a grit day".into()));
    assert!(!typos("a trial", 100, &mut rng).contains(&"a trail".into()));
}

#[test]
fn typos_spare_a_name_that_opens_a_sentence() {
    let first_words = |text: &str| {
        let texts = typos(text, 20, &mut fastrand::Rng::with_seed(1));
        texts.iter().filter(|own| own.split(' ').next() != text.split(' ').next()).count()
    };
    for text in [
        "Alice went home.",
        "Zorbix sells it.",
        "Apple sold it.",
        "Frank, the cook, left.",
        "Chase sent a card.",
        "Great Lakes Air is late.",
        "Molly is here.",
        "LONDON IS WET",
        "robert and i left",
    ] {
        assert_eq!(first_words(text), 0, "{text}");
    }
    assert_eq!(typos("I left. Walker did not.", 5, &mut fastrand::Rng::with_seed(1)), [""; 0]);
    for text in ["Terrible.", "Sadly, it is so.", "Where is it?", "Cancel my card.", "Great food"] {
        assert!(first_words(text) > 0, "{text}");
    }
}

#[test]
fn an_addition_closes_an_open_sentence() {
    assert_eq!(Addition::Praise.to("It is fine")[0], "It is fine. I loved it.");
    assert_eq!(Addition::AfterQuestion.to("who is it")[0], "who is it? Thanks.");
    assert_eq!(Addition::Praise.to("See http://a.b/c")[0], "See http://a.b/c I loved it.");
}

#[test]
fn other_languages_are_told_from_odd_english() {
    for text in [
        "Der Film ist sehr gut.",
        "Je n'ai pas aimé ce film.",
        "La comida estaba deliciosa.",
        "Servizio pessimo, cibo freddo",
        "Zeer goed hotel met een mooi uitzicht",
        "Jedzenie było pyszne",
        "Фильм был хорош",
        "这部电影很好",
    ] {
        assert!(is_foreign(text), "{text}");
    }
    for text in [
        "Great pizza",
        "Leonardo da Vinci, Rio de Janeiro",
        "The crème brûlée was a tour de force",
        "lol ok",
        "5",
    ] {
        assert!(!is_foreign(text), "{text}");
    }
}

/// Each line of `cases.txt` is a change, a text, and what becomes of it, if anything.
#[test]
fn swaps_and_denials_give_what_their_cases_state() {
    for line in include_str!("cases.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let [change, text, expected] = *line.split('|').map(str::trim).collect::<Vec<_>>() else {
            panic!("{line}")
        };
        let rng = &mut fastrand::Rng::with_seed(1);
        let shown = |swap: Swap| {
            let numbered = swap.words.iter().zip(1..);
            let changed = swap.apply(text).filter(|changed| changed != text)?;
            Some(numbered.fold(changed, |text, ((_, new), number)| text.replace(new, &format!("<{number}>"))))
        };
        let changed = match change {
            "name" => Swap::names(&[text], 1, rng).pop().and_then(shown),
            "place" => Swap::places(&[text], 1, rng).pop().and_then(shown),
            "gender" => Swap::gender(&[text], rng).and_then(shown),
            "antonym" => antonyms(text).pop().map(|own| own.text),
            "denial" => negated(text),
            "praise" | "blame" => {
                let first = denials(text).into_iter().next();
                first
                    .inspect(|own| assert_eq!(own.was_praise, change == "praise", "{line}"))
                    .map(|own| own.text)
            }
            _ => panic!("{line}"),
        };
        assert_eq!(changed.unwrap_or_default(), expected, "{line}");
    }
}

#[test]
fn a_new_name_keeps_the_sex_unless_that_is_what_is_swapped() {
    for seed in 0..20 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let new = |swap: Swap| swap.words[0].1.to_lowercase();
        assert!(lexicon::lists("woman", &new(Swap::names(&["Ask Laura."], 1, rng).remove(0))));
        assert!(lexicon::lists("man", &new(Swap::gender(&["Ask Laura."], rng).unwrap())));
        assert!(lexicon::lists("country", &new(Swap::places(&["Made in Peru."], 1, rng).remove(0))));
    }
}

#[test]
fn case_and_punctuation() {
    assert_eq!(cases("see It at http://a.b/Cd")[1], "SEE IT AT http://a.b/Cd");
    assert_eq!(
        punctuations("Well, it's fine."),
        ["Well, it's fine", "Well , it's fine.", "Well, it’s fine."]
    );
    assert_eq!(punctuations("Slow , but fine"), ["Slow , but fine.", "Slow, but fine"]);
    assert_eq!(punctuations("is it made in the U.S."), [""; 0]);
}

#[test]
fn contractions_go_both_ways() {
    for (long, short) in [
        ("It is a mess.", "It's a mess."),
        ("Dogs do not bite.", "Dogs don't bite."),
        ("Sadly, we have been here.", "Sadly, we've been here."),
        ("Prices WILL NOT fall.", "Prices WON'T fall."),
    ] {
        assert_eq!((contractions(long), contractions(short)), (vec![short.into()], vec![long.into()]));
    }
    assert_eq!(
        contractions("He ca n't , and it 's a pity"),
        ["He cannot , and it 's a pity", "He ca n't , and it is a pity"]
    );
}

#[test]
fn doubtful_contractions_are_left() {
    for text in [
        "Don't you agree?",
        "It's been long.",
        "Most of it is dull.",
        "I have a car.",
        "So it is.",
        "Jo's a cat",
    ] {
        assert_eq!(contractions(text), [""; 0], "{text}");
    }
}

#[test]
fn replacements_take_whole_words() {
    assert_eq!(replaced("He said he held the helm", "he", "she").unwrap(), "She said she held the helm");
    assert_eq!(replaced("the helm", "he", "she"), None);
}

#[test]
fn a_frame_mends_its_article_and_capital() {
    let fill = |frame, word| Frame::parse(frame).unwrap().fill(word);
    assert_eq!(fill("A x took an x-ray.", "owl"), ("An owl took an x-ray.".into(), 3..6));
    assert_eq!(fill("x is an {}", "unit").0, "x is a unit");
    assert_eq!(fill("x bark.", "dogs").0, "Dogs bark.");
    assert!(Frame::parse("x and x").is_err() && Frame::parse("six").is_err());
}

#[test]
fn synonyms_keep_form_case_and_article_and_spare_names() {
    let offered =
        |text| Vec::from_iter(Synonyms::built_in().openings(text).iter().map(|own| own.words.join(" ")));
    assert_eq!(offered("They bought two films."), ["bought purchased", "films movies"]);
    assert_eq!(offered("It was a terrible day."), ["terrible horrible dreadful"]);
    assert_eq!(offered("The film is a movie."), [""; 0]);
    assert_eq!(offered("I met Big Joe at film school."), [""; 0]);
}

#[test]
fn a_list_of_synonyms_names_its_faulty_line() {
    assert!(Synonyms::parse("big large").unwrap_err().to_string().contains("line 1 is not under"));
    assert!(Synonyms::parse("[nouns]\ncar auto\nbus").unwrap_err().to_string().contains("line 3"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_sentence_is_changed_or_left(
        text in "((I|It|it's|is|does|not|n't|can't|very|an?|good|love|her|his|man|Laura|Hale|of|New|York|and|İ|é)[ ]?|[’'\".,!-] ?){1,12}",
    ) {
        crate::english::fuzz::rewritings(text.trim());
    }

    #[test]
    fn a_change_is_never_the_text_itself(
        text in "(it|is|not|n't|'s|İt|great|film|an?|x|\\{\\}|\\[nouns\\]\n|[ é’'.,;>\n]| ){1,14}",
    ) {
        let text = text.trim();
        let mut rng = fastrand::Rng::with_seed(1);
        let all = [typos(text, 3, &mut rng), cases(text), punctuations(text), contractions(text)].concat();
        prop_assert!(all.iter().chain(&replaced(text, "é", "e")).all(|changed| changed != text));
        if let Ok(frame) = Frame::parse(text) {
            let (sentence, span) = frame.fill("éa");
            prop_assert_eq!(sentence[span].to_lowercase(), "éa");
        }
        for opening in Synonyms::parse(text).unwrap_or_default().openings(text) {
            prop_assert_eq!(&text[opening.span], &opening.words[0]);
        }
    }
}
