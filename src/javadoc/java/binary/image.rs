//! The JDK's own classes, read from `lib/modules` without a JVM.

use std::borrow::Cow;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use jimage_rs::JImage;
use rustc_hash::FxHashMap;

pub struct Image {
    image: JImage,
    /// By package, in the form `java/util`.
    modules: FxHashMap<String, String>,
}

impl Image {
    pub fn open(jdk: &Path) -> Result<Self> {
        let path = jdk.join("lib").join("modules");
        let failure = |error| {
            anyhow!(
                "cannot read the JDK's classes from {}: {error}; choose another JDK with --jdk",
                path.display()
            )
        };
        let image = JImage::open(&path).map_err(failure)?;
        let mut modules = FxHashMap::default();
        for resource in image.resource_names_iter() {
            let resource = resource.map_err(failure)?;
            if resource.extension == "class" && !modules.contains_key(&*resource.parent) {
                modules.insert(resource.parent.into_owned(), resource.module.into_owned());
            }
        }
        // Each module's `module-info.class` is in no package.
        modules.remove("");
        let object = image.find_resource("/java.base/java/lang/Object.class").map_err(failure)?;
        ensure!(object.is_some(), "{} lacks java.lang.Object; choose another JDK with --jdk", path.display());
        Ok(Self { image, modules })
    }

    pub fn module_of(&self, package: &str) -> Option<&str> {
        self.modules.get(package).map(String::as_str)
    }

    pub fn read(&self, module: &str, entry: &str) -> Option<Cow<'_, [u8]>> {
        self.image.find_resource(&format!("/{module}/{entry}")).ok()?
    }
}
