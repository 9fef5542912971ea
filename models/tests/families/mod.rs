//! The families that rust-bert's encoders cannot vouch for, against what transformers 4.57 makes of the same folders.

use super::*;

/// Of lengths that share a padded group, and one beyond ModernBERT's reach and DeBERTa's exact distances.
const TEXTS: [&str; 3] = ["a b c a b c c b a a b c", "c a", "b"];

type Shapes = Vec<(String, Vec<i64>)>;

/// From lines of a name and its sizes. A `#` stands for the number of each of two layers.
fn shapes(table: &str) -> Shapes {
    let layer = |line: &str| {
        let (name, sizes) = line.trim().split_once(' ').unwrap();
        let sizes: Vec<_> = sizes.split(' ').map(|size| size.parse().unwrap()).collect();
        let numbers = if name.contains('#') { &["0", "1"][..] } else { &[""] };
        numbers.iter().map(|number| (name.replace('#', number), sizes.clone())).collect::<Shapes>()
    };
    table.split(',').flat_map(layer).collect()
}

/// BERT's layers, under these names for the query, the key, the value, their mix and its norm.
fn layers(prefix: &str, [query, key, value, mix, norm]: [&str; 5]) -> String {
    let attention = format!("{query} 8 8, {key} 8 8, {value} 8 8, {mix} 8 8, {norm} 8");
    let attention = attention.split(", ").map(|part| format!("attention.{part}"));
    let rest = ["intermediate.dense 12 8", "output.dense 8 12", "output.LayerNorm 8"].map(str::to_owned);
    attention.chain(rest).map(|part| format!("{prefix}.encoder.layer.#.{part}")).collect::<Vec<_>>().join(",")
}

/// `wanted` is the first label's score for each text.
fn compare(mut config: Value, table: &str, wanted: [f64; 3]) {
    let common = json!({
        "hidden_size": 8, "intermediate_size": 12, "num_attention_heads": 2, "num_hidden_layers": 2,
        "vocab_size": 9, "max_position_embeddings": 32, "pad_token_id": 1,
    });
    config.as_object_mut().unwrap().extend(common.as_object().unwrap().clone());
    let model = Tiny::of_shapes(&config, &shapes(table));
    for kernels in ["", "padded"] {
        let input = request("classify", &TEXTS).to_string();
        let output =
            run_as(Command::new(WORKER).env("DOCORACLE_KERNELS", kernels), model.path(), input.as_bytes());
        let found: Vec<_> = rows(&replies(&output)[0]).iter().map(|scores| scores[0]).collect();
        assert!(close(&found, &wanted), "{kernels}: {found:?}");
    }
}

#[test]
fn bart() {
    let config = json!({
        "model_type": "bart", "d_model": 8, "num_labels": 2, "encoder_layers": 2, "decoder_layers": 2,
        "encoder_attention_heads": 2, "decoder_attention_heads": 2, "encoder_ffn_dim": 12, "decoder_ffn_dim": 12,
    });
    let mut table =
        "model.shared 9 8, classification_head.dense 8 8, classification_head.out_proj 2 8".to_owned();
    for half in ["model.encoder", "model.decoder"] {
        table += &format!(",{half}.embed_positions 34 8, {half}.layernorm_embedding 8");
        table += &format!(
            ",{half}.layers.#.fc1 12 8, {half}.layers.#.fc2 8 12, {half}.layers.#.final_layer_norm 8"
        );
    }
    for name in ["encoder.layers.#.self_attn", "decoder.layers.#.self_attn", "decoder.layers.#.encoder_attn"]
    {
        table.extend(["q", "k", "v", "out"].map(|part| format!(",model.{name}.{part}_proj 8 8")));
        table += &format!(",model.{name}_layer_norm 8");
    }
    compare(config, &table, [0.343_093, 0.287_340, 0.422_397]);
}

#[test]
fn deberta() {
    let config = json!({
        "model_type": "deberta-v2", "relative_attention": true, "position_buckets": 8, "pos_att_type": "p2c|c2p",
        "share_att_key": true, "norm_rel_ebd": "layer_norm", "position_biased_input": false, "conv_kernel_size": 3,
        "pooler_hidden_size": 8,
    });
    let names = ["self.query_proj", "self.key_proj", "self.value_proj", "output.dense", "output.LayerNorm"];
    let table = layers("deberta", names)
        + ",deberta.embeddings.word_embeddings 9 8, deberta.embeddings.LayerNorm 8, pooler.dense 8 8, classifier 2 8,
        deberta.encoder.rel_embeddings 16 8, deberta.encoder.LayerNorm 8,
        deberta.encoder.conv.conv 8 8 3, deberta.encoder.conv.LayerNorm 8";
    compare(config, &table, [0.295_939, 0.318_463, 0.299_432]);
}

#[test]
fn electra() {
    let table = layers("electra", ["self.query", "self.key", "self.value", "output.dense", "output.LayerNorm"])
        + ",electra.embeddings.word_embeddings 9 4, electra.embeddings.position_embeddings 32 4,
        electra.embeddings.token_type_embeddings 2 4, electra.embeddings.LayerNorm 4, electra.embeddings_project 8 4,
        classifier.dense 8 8, classifier.out_proj 2 8";
    compare(json!({"model_type": "electra", "embedding_size": 4}), &table, [0.657_356, 0.653_442, 0.654_055]);
}

#[test]
fn modernbert() {
    let config = json!({
        "model_type": "modernbert", "local_attention": 4, "classifier_pooling": "mean",
        "attention_bias": true, "classifier_bias": true, "mlp_bias": true, "norm_bias": true,
    });
    let table = "model.embeddings.tok_embeddings 9 8, model.embeddings.norm 8, model.final_norm 8,
        model.layers.1.attn_norm 8, model.layers.#.attn.Wqkv 24 8, model.layers.#.attn.Wo 8 8,
        model.layers.#.mlp_norm 8, model.layers.#.mlp.Wi 24 8, model.layers.#.mlp.Wo 8 12,
        head.dense 8 8, head.norm 8, classifier 2 8";
    compare(config, table, [0.549_416, 0.604_106, 0.681_487]);
}

#[test]
fn mpnet() {
    let table = layers("mpnet", ["attn.q", "attn.k", "attn.v", "attn.o", "LayerNorm"])
        + ",mpnet.embeddings.word_embeddings 9 8, mpnet.embeddings.position_embeddings 32 8,
        mpnet.embeddings.LayerNorm 8, mpnet.encoder.relative_attention_bias 32 2,
        classifier.dense 8 8, classifier.out_proj 2 8";
    compare(json!({"model_type": "mpnet"}), &table, [0.712_869, 0.726_113, 0.697_719]);
}
