//! What must hold of any data file.

use super::{Column, Options, Place, parse};

/// It is refused, or has rows in order, on lines that it has.
pub fn file(bytes: &[u8]) {
    let text = [Column::new("text", &["text", "sentence"])];
    let questions = [
        Column::new("question", &["question"]),
        Column::new("context", &["context"]),
        Column::new("answers", &["answers"]).optional(),
    ];
    let last = Place::Line(1 + bytes.iter().filter(|byte| b"\r\n".contains(byte)).count());
    let by_number = Options { choices: vec!["2".into()], ..Options::default() };
    // Each input gets one extension, so that the fuzzer's time goes into new inputs.
    let extension = ["txt", "csv", "tsv", "json"][bytes.len() % 4];
    for (options, columns) in
        [(&Options::default(), &text[..]), (&Options::default(), &questions), (&by_number, &text)]
    {
        let Ok(table) = parse(bytes.to_vec(), extension, options, columns) else { continue };
        assert!(!table.rows.is_empty() && table.rows.is_sorted_by_key(|row| row.place));
        for row in &table.rows {
            assert!(matches!(row.place, Place::Item(_)) || row.place <= last, "{row:?}");
            assert!(row.list(columns.len() - 1).iter().all(|text| !text.is_empty()));
        }
    }
}
