//! Test files for a user's project. Renders; decides nothing.
