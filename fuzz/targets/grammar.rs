#![no_main]

use docoracle::fuzz::GRAMMAR;

libfuzzer_sys::fuzz_target!(init: GRAMMAR.prepare(), |input: &[u8]| (GRAMMAR.check)(input));
