//! The name by which docoracle and the harness speak of a member.

use crate::javadoc::java::Member;

/// As the harness spells it: `a.Outer$Inner#<init>(int,java.lang.String[])`.
pub fn signature(member: &Member) -> String {
    let parameters: Vec<_> = member.parameters.iter().map(|parameter| parameter.ty.binary_name()).collect();
    format!("{}#{}({})", member.class.name.binary(), member.name, parameters.join(","))
}
