//! Runs a BERT-like sentence model in ONNX format.

use std::path::Path;

use rayon::prelude::*;
use rten::Value;
use rten_text::Tokenizer;
use rten_text::tokenizer::EncodeOptions;

/// The length of text that such models are trained on.
const MOST_TOKENS: usize = 128;
/// More than that many tokens take up.
const MOST_BYTES: usize = 2048;
/// rten-text counts two bytes too many for each piece of a word, and panics if that passes the end of
/// the text. A word has at most 100 pieces, and spaces make no tokens.
const PADDING: usize = 256;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

pub(super) struct Runtime {
    tokenizer: Tokenizer,
    network: rten::Model,
}

impl Runtime {
    pub(super) fn load(weights: &Path, tokenizer: &Path) -> Result<Self> {
        std::thread::scope(|scope| {
            let network = scope.spawn(|| rten::Model::load_file(weights));
            let tokenizer = Tokenizer::from_file(tokenizer);
            let network = network.join().map_err(|_| "the weights are damaged")?;
            let tokenizer = tokenizer.map_err(|error| format!("in the tokenizer, {error}"))?;
            Ok(Self { tokenizer, network: network? })
        })
    }

    /// For each text, the sum of its tokens' vectors. Each is run alone, since in a quantized model
    /// the texts of a batch affect each other.
    pub(super) fn run(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
        let tokens = texts.iter().map(|text| self.tokens(text)).collect::<Result<Vec<_>>>()?;
        let network = &self.network;
        rten::thread_pool().run(|| tokens.into_par_iter().map(|it| pooled(network, it)).collect())
    }

    fn tokens(&self, text: &str) -> Result<Vec<i32>> {
        let options = EncodeOptions { max_chunk_len: Some(MOST_TOKENS), ..Default::default() };
        let text = text[..text.floor_char_boundary(MOST_BYTES)].to_owned() + &" ".repeat(PADDING);
        let encoded = self.tokenizer.encode(&text, Some(options)).map_err(|it| it.to_string())?;
        Ok(encoded.token_ids().iter().map(|id| id.cast_signed()).collect())
    }
}

fn pooled(network: &rten::Model, tokens: Vec<i32>) -> Result<Vec<f32>> {
    let length = tokens.len();
    let mut inputs = Vec::new();
    for (name, values) in [
        ("input_ids", tokens),
        ("attention_mask", vec![1; length]),
        ("token_type_ids", vec![0; length]),
    ] {
        if let Some(node) = network.find_node(name) {
            inputs.push((node, Value::from_shape([1, length], values)?.into()));
        }
    }
    let output = *network.output_ids().first().ok_or("it has no output")?;
    let [states] = network.run_n(inputs, [output], None)?;
    let ([_, _, width], states) = states.into_shape_vec::<f32, 3>()?;
    Ok((0..width).map(|column| states.iter().skip(column).step_by(width).sum()).collect())
}
