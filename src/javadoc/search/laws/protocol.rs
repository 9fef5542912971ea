//! What the harness is told of the laws, and what it replies. The package `docoracle.wire` has the same types.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::javadoc::oracle::Excuse;
use crate::javadoc::search::code::Code;
use crate::javadoc::search::reach::Reach;

/// `laws.json` in the folder of plans.
#[derive(Serialize)]
pub struct LawPlan<'a> {
    pub families: Vec<FamilyPlan<'a>>,
    /// The binary names of the project's top-level classes.
    pub own: &'a [String],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FamilyPlan<'a> {
    pub holder: String,
    pub is_on: bool,
    pub methods: Vec<Text<'a>>,
}

#[derive(Serialize)]
pub struct Text<'a> {
    pub method: &'a str,
    pub variables: &'a [String],
    pub names: Vec<&'a str>,
    /// The lines on which it assumes something.
    pub assumptions: Vec<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LawRequest {
    /// The class's binary name.
    pub subject: String,
    /// The package whose hidden members may be used. A public class is built as its users would build it.
    pub test_package: Option<String>,
    pub is_unmodifiable: bool,
    /// The signatures of members and laws that have ended a JVM.
    pub banned: Vec<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LawReport {
    /// None if no law is about the class.
    pub reach: Option<Reach>,
    pub exercised: Vec<LawName>,
    pub excused: Vec<ExcuseCount>,
    pub cases: Vec<LawCase>,
    /// The harness itself failed on this class.
    #[serde(skip)]
    pub fault: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LawName {
    pub holder: String,
    pub method: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExcuseCount {
    pub law: LawName,
    pub excuse: Excuse,
    pub count: usize,
}

/// Values on which a law held or was broken.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct LawCase {
    pub law: LawName,
    /// Declares the law's variables.
    pub setup: Vec<Code>,
    /// What each of its type variables stands for.
    pub types: BTreeMap<String, String>,
    pub uses_folder: bool,
    pub throws_anything: bool,
    pub culprit: Culprit,
    pub breach: Option<LawBreach>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Culprit {
    /// The names of the calls that lead from the class's object to the receiver.
    pub views: Vec<String>,
    /// The binary name of its class.
    pub receiver: String,
    /// None if the law is about the type as a whole.
    pub method: Option<MethodName>,
}

/// Its classes have their binary names.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MethodName {
    pub declarer: String,
    pub name: String,
    pub parameters: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct LawBreach {
    /// In the law's file, of the statement that failed; 0 if it is not known.
    pub line: usize,
    pub observed: String,
    /// An exception that the law did not expect.
    pub thrown: Option<String>,
    /// The project's innermost method on its stack, as `Class#method`.
    pub origin: Option<String>,
    /// Whether it expected some other one.
    pub expected_another: bool,
    /// Whether only oddly built objects crash, which may be for being so.
    pub is_doubtful: bool,
    /// Whether a null is among its values.
    pub has_null: bool,
    /// Those whose documentation may explain the breach.
    pub classes: Vec<String>,
    pub methods: Vec<MethodName>,
}
