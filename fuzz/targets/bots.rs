#![no_main]

use docoracle::fuzz::BOTS;

libfuzzer_sys::fuzz_target!(init: BOTS.prepare(), |input: &[u8]| (BOTS.check)(input));
