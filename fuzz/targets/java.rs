#![no_main]

use docoracle::fuzz::JAVA;

libfuzzer_sys::fuzz_target!(init: JAVA.prepare(), |input: &[u8]| (JAVA.check)(input));
