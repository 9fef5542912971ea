#![no_main]

use docoracle::fuzz::ENGLISH;

libfuzzer_sys::fuzz_target!(init: ENGLISH.prepare(), |input: &[u8]| (ENGLISH.check)(input));
