//! Looks for calls that exercise oracles, in a sandboxed JVM. Knows no English.
