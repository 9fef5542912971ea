//! The Java that a project is written in, which may be older than the JDK that runs it.

/// The oldest release that every JDK from 17 on compiles for.
const OLDEST_RELEASE: u32 = 8;
const FIRST_WITH_MARKDOWN: u32 = 23;

/// By default, all that the JDK at hand has but its preview features.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dialect {
    /// As javac's `--release`: it limits both the language and the API.
    pub release: Option<u32>,
    /// As javac's `-source`: it limits only the language.
    pub source: Option<u32>,
    pub has_preview: bool,
}

/// Which comments document a declaration.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DocComments {
    Traditional,
    #[default]
    AlsoMarkdown,
}

impl Dialect {
    /// From `17`, `17.0.2` or `1.8`.
    pub fn version_of(written: &str) -> Option<u32> {
        let written = written.trim();
        written
            .strip_prefix("1.")
            .unwrap_or(written)
            .split(|c: char| !c.is_ascii_digit())
            .next()?
            .parse()
            .ok()
    }

    /// What these settings of a build come to. A release overrides the source level, and a JDK has no API after its own.
    /// A release that only the toolchain implies keeps a source level beside it, which [`Self::lenient`] goes by.
    pub fn under(self, toolchain: Option<u32>) -> Self {
        match self.release {
            Some(_) => Self { source: None, ..self },
            None => Self { release: toolchain, source: self.source.or(toolchain), ..self },
        }
    }

    /// Without its release, if only the toolchain implies that. The build then compiles without `--release`, which
    /// hides classes such as those of `sun.misc`.
    pub fn lenient(self) -> Self {
        Self { release: self.release.filter(|_| self.source.is_none()), ..self }
    }

    pub fn language(self) -> Option<u32> {
        self.source.or(self.release)
    }

    pub fn doc_comments(self, jdk: u32) -> DocComments {
        match self.language().unwrap_or(jdk) >= FIRST_WITH_MARKDOWN {
            true => DocComments::AlsoMarkdown,
            false => DocComments::Traditional,
        }
    }

    /// For code that only uses the project's classes, and may be in any Java that can.
    pub fn unlimited(self) -> Self {
        Self { has_preview: self.has_preview, ..Self::default() }
    }

    /// For the javac of this JDK. A later release than its own is tried as its own.
    pub fn javac_options(self, jdk: u32) -> Vec<String> {
        let older =
            |version: Option<u32>| version.filter(|own| *own < jdk).map(|own| own.max(OLDEST_RELEASE));
        match (older(self.release), older(self.source)) {
            _ if self.has_preview => vec!["--enable-preview".into(), "-source".into(), jdk.to_string()],
            (Some(release), _) => vec!["--release".into(), release.to_string()],
            (None, Some(source)) => vec!["-source".into(), source.to_string()],
            (None, None) => Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn javac_gets_what_the_build_would_give_it() {
        let options = |release, source, toolchain| {
            Dialect { release, source, has_preview: false }.under(toolchain).javac_options(21).join(" ")
        };
        assert_eq!(options(Some(11), Some(8), Some(25)), "--release 11");
        assert_eq!(options(None, Some(8), Some(21)), "-source 8");
        assert_eq!(options(None, Some(11), Some(11)), "--release 11");
        assert_eq!(options(Some(6), None, None), "--release 8");
        assert_eq!(options(Some(25), Some(8), None), "");
        let preview = Dialect { release: Some(21), source: None, has_preview: true };
        assert_eq!(preview.javac_options(21), ["--enable-preview", "-source", "21"]);
    }
}
