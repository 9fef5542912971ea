//! The categories that the translator parses a text as. Knows nothing of their rules.

#[derive(Clone, Copy, Debug)]
pub enum Start {
    Throws,
    Param,
    Return,
    Prose,
    Duties,
    Effects,
    Lasting,
    Birth,
    ArgumentEffect,
    Nearest,
    Gauge,
    Agreement,
    Inverse,
    Replacement,
    Summary,
    Corrected,
    Blanket,
    NoNulls,
    NullPermitted,
    SupportedList,
    OthersUnsupported,
    Computation,
    Gloss,
    Verbal,
}

impl Start {
    pub fn category(self) -> &'static str {
        match self {
            Start::Throws => "Throws",
            Start::Param => "Param",
            Start::Return => "Return",
            Start::Prose => "Prose",
            Start::Duties => "Duties",
            Start::Effects => "Effects",
            Start::Lasting => "Lasting",
            Start::Birth => "Birth",
            Start::ArgumentEffect => "ArgumentEffect",
            Start::Nearest => "Nearest",
            Start::Gauge => "Gauge",
            Start::Agreement => "Agreement",
            Start::Inverse => "Inverse",
            Start::Replacement => "Replacement",
            Start::Summary => "Summary",
            Start::Corrected => "Corrected",
            Start::Blanket => "Blanket",
            Start::NoNulls => "NoNulls",
            Start::NullPermitted => "NullPermitted",
            Start::SupportedList => "SupportedList",
            Start::OthersUnsupported => "OthersUnsupported",
            Start::Computation => "Computation",
            Start::Gloss => "Gloss",
            Start::Verbal => "Verbal",
        }
    }
}
