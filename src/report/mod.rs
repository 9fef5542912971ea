//! Results as text and as JSON Lines. Renders; decides nothing.
