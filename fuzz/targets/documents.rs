#![no_main]

use docoracle::fuzz::DOCUMENTS;

libfuzzer_sys::fuzz_target!(init: DOCUMENTS.prepare(), |input: &[u8]| (DOCUMENTS.check)(input));
