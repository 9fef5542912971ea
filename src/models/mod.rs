//! The client for models. Knows nothing of Java or of what the texts are for.
