#![no_main]

use docoracle::fuzz::COMMENTS;

libfuzzer_sys::fuzz_target!(init: COMMENTS.prepare(), |input: &[u8]| (COMMENTS.check)(input));
