use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const TEXT: [Column; 1] = [Column::new("text", &["text", "sentence"])];
const QUESTIONS: [Column; 3] = [
    Column::new("question", &["question"]),
    Column::new("context", &["context"]),
    Column::new("answers", &["answers"]).optional(),
];

fn table(extension: &str, bytes: impl AsRef<[u8]>, columns: &[Column], choices: &[&str]) -> Result<Table> {
    let options = Options { format: None, choices: choices.iter().map(|&choice| choice.into()).collect() };
    parse(bytes.as_ref().to_vec(), extension, &options, columns)
}

#[track_caller]
fn texts(extension: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    table(extension, bytes, &TEXT, &[]).unwrap().rows.iter().map(|row| row.text(0).into()).collect()
}

#[track_caller]
fn error(extension: &str, text: &str) -> String {
    table(extension, text, &TEXT, &[]).unwrap_err().to_string()
}

#[test]
fn every_way_to_save_a_table_gives_the_same_texts() {
    for (extension, file) in [
        ("txt", "It is good, I say.\r\nIt is not bad.\r\n"),
        ("csv", "\u{FEFF}id,text\n1,\"It is good, I say.\"\n2,It is not bad."),
        ("csv", "ID; Text ;;\n1;It is good, I say.;;\n;;;\n2;It is not bad.;;\n"),
        ("csv", "sep=|\nid|text\n1|It is good, I say.\n2|It is not bad.\n"),
        ("csv", "Reviews,\n\nid,text\n1, \"It is good, I say.\"\nid,text\n2,It is not bad.\n"),
        ("csv", "text\nIt is good, I say.\n\"It is not bad.\"\n"),
        ("csv", "It is good, I say.\nIt is not bad.\n"),
        ("csv", "no,body\n1,\"It is good, I say.\"\n2,It is not bad.\n"),
        ("tsv", "1\tIt is good, I say.\n0\tIt is not bad.\n"),
        ("txt", "label\tsentence\n1\tIt is good, I say.\n0\tIt is not bad.\n"),
        ("", "{\"Text\": \"It is good, I say.\"}\n\n{\"text\": \"It is not bad.\"}\n"),
        ("jsonl", "```json\n\"It is good, I say.\"\n\"It is not bad.\"\n```\n"),
        ("jsonl", "\"It is good, I say.\"\n\"It is not bad.\"\n"),
        ("json", "[\n\"It is good, I say.\",\n\"It is not bad.\"\n]"),
        ("json", r#"{"data": [{"body": "It is good, I say.", "id": "a"}, {"body": "It is not bad."}]}"#),
        ("json", r#"{"text": {"2": "It is good, I say.", "10": "It is not bad."}}"#),
        ("json", r#"{"reviews": ["It is good, I say.", "It is not bad."]}"#),
        ("json", r#"[["id", "text"], [1, "It is good, I say."], [2, "It is not bad."]]"#),
    ] {
        assert_eq!(texts(extension, file), ["It is good, I say.", "It is not bad."], "{file}");
    }
}

#[test]
fn encodings() {
    let wide: Vec<u8> = "\u{FEFF}text\r\nIt’s café".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(texts("csv", wide), ["It’s café"]);
    assert_eq!(texts("txt", b"It\x92s caf\xE9"), ["It’s café"]);
}

#[test]
fn a_bare_quote_in_tsv_swallows_no_row() {
    assert_eq!(texts("tsv", "id\ttext\n1\t\"Open\n2\tshut\"\n"), ["\"Open", "shut\""]);
    assert_eq!(texts("tsv", "id\ttext\n1\t\"Jaws\"\n2\ta 5\" disk\n"), ["\"Jaws\"", "a 5\" disk"]);
    assert_eq!(texts("tsv", "id\ttext\n1\t\"two\nlines \"\"here\"\"\"\n"), ["two\nlines \"here\""]);
}

#[test]
fn a_sentence_that_opens_with_a_column_name_is_no_header() {
    assert_eq!(texts("txt", "Text, but not too much.\nFine, thanks.\n").len(), 2);
    assert_eq!(texts("txt", "text\nword\n").len(), 2);
}

#[test]
fn a_sentence_is_not_cut_at_its_own_comma_or_tab() {
    assert_eq!(texts("csv", "Good, but long.\nBad, and short."), ["Good, but long.", "Bad, and short."]);
    assert_eq!(texts("txt", "It is good\nIt is\tbad"), ["It is good", "It is\tbad"]);
    assert!(error("csv", &("1,It is good\n".repeat(20) + "0,bad,I say")).starts_with("line 21 has 3 fields"));
}

#[test]
fn empty_items_keep_their_places() {
    let read = table("csv", "id,text\n1,\"a\nb\"\n\n3,\n", &TEXT, &[]).unwrap();
    assert_eq!(read.blank, [Place::Line(4)]);
    assert_eq!((read.rows[1].place, read.rows[1].text(0)), (Place::Line(5), ""));
    assert_eq!(texts("jsonl", "{\"text\": null}\n{\"id\": 2}\n{\"text\": 7}"), ["", "", "7"]);
}

#[test]
fn pythons_numbers_are_null_and_half_a_character_costs_its_row_alone() {
    let file = r#"{"text": "NaN is \"NaN\"", "score": NaN, "range": [-Infinity, Infinity]}
{"text": "cut \ud83d"}
{"text": "whole \ud83d\ude00 \\ud83d", "unused": "\ude00\ud83d"}
{"text": NaN}"#;
    for extension in ["jsonl", "txt"] {
        let mut read = table(extension, file, &TEXT, &[]).unwrap();
        read.drop_damaged();
        let texts: Vec<_> = read.rows.iter().map(|row| row.text(0)).collect();
        assert_eq!(texts, ["NaN is \"NaN\"", "whole 😀 \\ud83d", ""]);
        assert_eq!(read.damaged, [Place::Line(2)]);
    }
    assert_eq!(texts("json", "[\n{\"text\": \"a\",\n\"x\": NaN}]"), ["a"]);
}

#[test]
fn nested_rows_inherit_their_ancestors_fields() {
    let file = r#"{"data": [{"paragraphs": [{"context": "C", "qas": [
        {"question": "Q1", "answers": [{"text": "A"}, {"text": "B"}]}, {"question": "Q2", "answers": []}]}]}]}"#;
    let rows = table("json", file, &QUESTIONS, &[]).unwrap().rows;
    assert_eq!((rows[1].place, rows[1].text(0), rows[1].text(1)), (Place::Item(2), "Q2", "C"));
    assert_eq!((rows[0].list(2), rows[1].list(2)), (vec!["A".into(), "B".into()], vec![]));
}

#[test]
fn columns_are_chosen_by_name_or_number() {
    let file = "before,after\nIt was good.,It is bad.\n";
    assert!(error("csv", file).contains("--column text=NAME"));
    for choice in ["after", "text=After", "2"] {
        assert_eq!(table("csv", file, &TEXT, &[choice]).unwrap().rows.last().unwrap().text(0), "It is bad.");
    }
    assert!(table("csv", file, &TEXT, &["later"]).unwrap_err().to_string().contains("no column \"later\""));
}

#[test]
fn what_cannot_be_read_names_its_line() {
    assert!(error("csv", "id,text\n1,good, I say\n2,bad\n").starts_with("line 2 has 3 fields"));
    assert!(error("csv", "id,text\n1,fine\n2,\"open\n3,shut\n").contains("line 3 is not closed"));
    assert!(error("jsonl", "{\"text\": \"a\"}\n{\"text\": \n").starts_with("line 2 is not JSON"));
    assert!(error("json", &"[".repeat(5000)).contains("recursion limit"));
    assert!(error("xlsx", "PK\x03\x04").contains("not text"));
    assert!(error("csv", "id,label\n1,good\n2,bad\n").contains("holds the text?"));
    assert_eq!(error("csv", "id,text\n"), "it has no rows of data");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn quoted_fields_come_back(
        rows in prop::collection::vec(prop::collection::vec("[a é,;\"\n]{0,6}", 1..4), 1..6),
        separator in prop::sample::select(&[',', ';', '\t'][..]),
    ) {
        let quote = |field: &String| format!("\"{}\"", field.replace('"', "\"\""));
        let line = |row: &Vec<String>| row.iter().map(quote).collect::<Vec<_>>().join(&separator.to_string());
        let file = rows.iter().map(line).collect::<Vec<_>>().join("\n");
        let records = delimited::split(&file, separator, usize::MAX).unwrap();
        prop_assert_eq!(records.into_iter().map(|record| record.fields).collect::<Vec<_>>(), rows);
    }

    #[test]
    fn any_text_gives_rows_in_order_or_an_error(
        file in "(text|question|sep=|[é1,;\t\n\"\\\\{}\\[\\]: ]){0,24}",
        extension in prop::sample::select(&["txt", "csv", "tsv", "json"][..]),
    ) {
        for read in [&TEXT[..], &QUESTIONS].iter().flat_map(|columns| table(extension, &file, columns, &[])) {
            prop_assert!(!read.rows.is_empty() && read.rows.is_sorted_by_key(|row| row.place));
        }
    }
}
