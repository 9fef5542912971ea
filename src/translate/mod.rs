//! Turns documentation into oracles: ground, rank, veto. Never reads a method body.
