//! English text: tokens, sentences, inflection and the grammar engine.
//! Knows nothing of Java or of chatbots.
