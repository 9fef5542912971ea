//! The jar of ASM, with which the harness rewrites class files. Knows nothing of the harness.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

use crate::system::files;

const VERSION: &str = env!("DOCORACLE_ASM_VERSION");
pub const CHECKSUM: &str = env!("DOCORACLE_ASM_SHA256");
const VARIABLE: &str = "DOCORACLE_ASM_JAR";
/// Empty if the build could not get it.
const EMBEDDED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/asm.jar"));

/// Says which ASM a search would use, or fails with what to do.
pub fn probe_asm() -> Result<String> {
    jar().map(|_| format!("ASM {VERSION}"))
}

pub fn write_jar(folder: &Path) -> Result<PathBuf> {
    let path = folder.join("asm.jar");
    files::write_scratch(&path, &jar()?)?;
    Ok(path)
}

fn jar() -> Result<Cow<'static, [u8]>> {
    let named = std::env::var_os(VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from);
    choose(EMBEDDED, named.as_deref()).with_context(|| {
        format!(
            "this docoracle was built without ASM, which the search needs; set {VARIABLE} to the path of \
             asm-{VERSION}.jar (org.ow2.asm:asm:{VERSION}), or install Maven and build afresh"
        )
    })
}

fn choose<'a>(embedded: &'a [u8], named: Option<&Path>) -> Result<Cow<'a, [u8]>> {
    if !embedded.is_empty() {
        return Ok(embedded.into());
    }
    let path = named.with_context(|| format!("{VARIABLE} is not set"))?;
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let checksum: String = Sha256::digest(&bytes).iter().map(|byte| format!("{byte:02x}")).collect();
    ensure!(checksum == CHECKSUM, "{} is not that jar: its SHA-256 differs", path.display());
    Ok(bytes.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_without_the_jar_takes_the_named_one_if_it_is_the_pinned_one() {
        let folder = tempfile::tempdir().unwrap();
        let path = write_jar(folder.path()).unwrap();
        assert_eq!(choose(&[], Some(&path)).unwrap(), jar().unwrap());

        std::fs::write(&path, "another jar").unwrap();
        assert!(choose(&[], Some(&path)).unwrap_err().to_string().contains("its SHA-256 differs"));
        assert_eq!(choose(&[], None).unwrap_err().to_string(), "DOCORACLE_ASM_JAR is not set");
        assert_eq!(*choose(b"embedded", Some(&path)).unwrap(), *b"embedded");
    }
}
