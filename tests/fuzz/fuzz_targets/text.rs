//! Every text format and link, as it is told from its content. The seeds decide which one is explored.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| cagescan_fuzz::check_text(bytes));
