//! Symbol tables for tests, in any layer.

use std::sync::Arc;

use super::{Class, ClassName, Jdk, Member, SourceFile, Symbols};

impl Symbols {
    /// These files, as `(name, text)`, over the machine's JDK. Their folders need not match their packages.
    pub fn of_sources(sources: &[(&str, &str)]) -> Symbols {
        let files: Vec<_> =
            sources.iter().map(|(name, text)| SourceFile::in_memory(name, text.as_bytes())).collect();
        Self::of_files(&files)
    }

    pub fn of_files(files: &[Arc<SourceFile>]) -> Symbols {
        let jdk = Jdk::find(None).expect("the tests need a JDK");
        let symbols = Symbols::open(files, Vec::new(), &[], &jdk.home).expect("the JDK can be read");
        symbols.declared_in(files);
        symbols
    }

    /// The class `java/util/Map.Entry`, say.
    #[track_caller]
    pub fn expect_class(&self, path: &str) -> Arc<Class> {
        self.class(&ClassName::new(path)).unwrap_or_else(|| panic!("no class {path}: {:?}", self.warnings()))
    }

    /// The first method of this name that the class declares.
    #[track_caller]
    pub fn expect_member(&self, path: &str, name: &str) -> Member {
        let member = self.expect_class(path).members().find(|member| &*member.name == name);
        member.unwrap_or_else(|| panic!("no method {name} in {path}: {:?}", self.warnings()))
    }
}
