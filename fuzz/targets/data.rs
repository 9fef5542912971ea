#![no_main]

use docoracle::fuzz::DATA;

libfuzzer_sys::fuzz_target!(init: DATA.prepare(), |input: &[u8]| (DATA.check)(input));
