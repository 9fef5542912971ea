//! Tokenizers in the forms in which transformers saves them.

use super::*;

impl Tiny {
    /// Replaces the vocabulary's own files with a `tokenizer.json` that would cut and pad a text.
    pub fn combine_vocabulary(&self) {
        let (mut combined, files) = match self.family {
            "roberta" => (
                json!({
                    "model": {"vocab": ids(&BYTE_PAIRS), "merges": ["Ġ a", "Ġ b", "Ġ c"], "unk_token": "<unk>"},
                    "pre_tokenizer": {"type": "ByteLevel", "add_prefix_space": false, "trim_offsets": true},
                    "post_processor": roberta_pattern(),
                    "added_tokens": specials(&BYTE_PAIRS),
                }),
                vec!["vocab.json", "merges.txt"],
            ),
            _ => (
                json!({
                    "model": {
                        "vocab": ids(&WORD_PIECES), "unk_token": "[UNK]",
                        "continuing_subword_prefix": "##", "max_input_chars_per_word": 100,
                    },
                    "pre_tokenizer": {"type": "BertPreTokenizer"},
                    "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 0], "sep": ["[SEP]", 2]},
                    "added_tokens": specials(&WORD_PIECES),
                }),
                vec!["vocab.txt"],
            ),
        };
        combined["truncation"] = json!({"max_length": 2, "strategy": "LongestFirst", "stride": 0});
        combined["padding"] = json!({
            "strategy": {"Fixed": 9}, "direction": "Right", "pad_id": 1, "pad_type_id": 0, "pad_token": "",
        });
        files.iter().for_each(|file| fs::remove_file(self.path().join(file)).unwrap());
        self.write("tokenizer.json", &combined);
    }

    /// SentencePiece's own file, a protocol buffer, for a few short pieces.
    pub fn write_pieces(&self, name: &str, pieces: &[&str]) {
        let field = |piece: &&str| {
            let length = piece.len() as u8;
            [&[0x0a, length + 7, 0x0a, length], piece.as_bytes(), &[0x15], &(-1_f32).to_le_bytes()].concat()
        };
        fs::write(self.path().join(name), pieces.iter().flat_map(field).collect::<Vec<_>>()).unwrap();
    }
}

/// A `tokenizer.json` as T5 and XLM-R have.
pub fn unigram(pieces: &[&str]) -> Value {
    let spaces = json!({"type": "Metaspace", "replacement": "▁", "add_prefix_space": true});
    let vocab: Vec<_> = pieces.iter().map(|piece| (piece, -1.0)).collect();
    json!({
        "model": {"type": "Unigram", "vocab": vocab, "unk_id": pieces.iter().position(|&piece| piece == "<unk>")},
        "pre_tokenizer": spaces,
        "decoder": spaces,
        "post_processor": roberta_pattern(),
        "added_tokens": specials(pieces),
    })
}

fn roberta_pattern() -> Value {
    json!({
        "type": "RobertaProcessing", "cls": ["<s>", 0], "sep": ["</s>", 2],
        "trim_offsets": true, "add_prefix_space": false,
    })
}

fn specials(tokens: &[&str]) -> Value {
    let added = |(id, token): (usize, &&str)| {
        json!({
            "id": id, "content": token, "special": true,
            "single_word": false, "lstrip": false, "rstrip": false, "normalized": false,
        })
    };
    tokens.iter().enumerate().filter(|(_, token)| token.starts_with(['<', '['])).map(added).collect()
}
