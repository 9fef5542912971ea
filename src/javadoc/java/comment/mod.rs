//! The syntax of doc comments, traditional and Markdown. Knows no class: it asks its caller.

mod blocks;
mod html;
mod markdown;
mod markup;
mod snippet;
mod writer;

pub use blocks::{Block, Body, Tag, of_page};
pub use markup::{Surroundings, Target, spans};
pub use snippet::shown_lines;
