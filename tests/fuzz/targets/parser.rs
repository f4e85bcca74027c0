//! Every format's parser and the tokenizer, with no scoring, which makes it far faster than
//! `document`. The first byte picks the format.
#![no_main]

use acress::prose::{Blocks, Format, Scopes};
use acress::text::{sentences, tokens};
use ropey::Rope;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [format, source @ ..] = data else { return };
    let names: Vec<&str> = Format::names().collect();
    let format = Format::named(names[usize::from(*format) % names.len()]).unwrap();
    let (source, mut start) = (String::from_utf8_lossy(source), 0);
    let scopes = Scopes { comments: true, strings: true, identifiers: true };
    for block in Blocks::new(&Rope::from(&*source), 0, format, scopes) {
        let own = &source[start..start + block.len];
        for passage in &block.passages {
            let tokens = tokens(&passage.text);
            for sentence in sentences(&passage.text, &tokens) {
                for token in &tokens[sentence.judged] {
                    assert!(own.get(block.locate(passage, token.range.clone())).is_some());
                }
            }
        }
        start += block.len;
    }
    assert_eq!(start, source.len());
});
