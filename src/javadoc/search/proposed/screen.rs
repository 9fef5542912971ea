//! Holds a compiled property to what a model's Java may call. It reads the class files, since only javac knows for
//! sure what each name means.

use std::fs;
use std::path::Path;

use crate::javadoc::java::{ClassName, Member, Symbols, Type, Use, Uses};
use crate::javadoc::oracle::permits::{
    OUTSIDE, innermost_class, leads_outside, objection_to_call, objection_to_class, objection_to_member,
};

pub const ASSUMPTIONS: &str = "docoracle.property.Assumptions";
const ASSERTIONS: &str = "docoracle.replay.Assertions";
/// javac links a lambda through it. No code can call it without a lookup, which none may make.
const LAMBDAS: &str = "java.lang.invoke.LambdaMetafactory";

/// The search would draw a file or a thread for a variable of such a type.
pub fn objection_to_variables(property: &Member, symbols: &Symbols) -> Option<String> {
    let objection = |ty: &Type| {
        let class = innermost_class(ty)?;
        Some(format!("it takes a `{class}`, which {}", objection_to_class(class, symbols)?))
    };
    property.parameters.iter().find_map(|own| objection(&own.ty))
}

/// Why the code in this class, which was compiled into the folder, may not run as a property of the subject.
pub fn objection_to_code(
    class: &ClassName,
    folder: &Path,
    subject: &Member,
    symbols: &Symbols,
) -> Option<String> {
    let Some(files) = class_files(class, folder) else {
        return Some("its class files cannot be read".into());
    };
    let holder = class.outermost().binary() + "$";
    let mut pending: Vec<_> = files.iter().flat_map(|file| file.used.iter().cloned()).collect();
    pending.reverse();
    while let Some(used) = pending.pop() {
        // javac keeps the tables of `switch` in a class with a number.
        let is_table = used.owner.strip_prefix(&holder).is_some_and(|rest| rest.parse::<u32>().is_ok());
        if let Some(own) = files.iter().find(|file| file.name == used.owner) {
            let parents = own.parents.iter().filter(|_| !own.declared.contains(&used));
            pending.extend(parents.map(|parent| Use { owner: parent.clone(), ..used.clone() }));
        } else if let Some(why) = objection(&used, subject, symbols).filter(|_| !is_table) {
            return Some(why);
        }
    }
    let mut named = files.iter().flat_map(|file| &file.classes).map(|name| class_named(name, symbols));
    if let Some(class) = named.find(|own| leads_outside(own, symbols)) {
        return Some(format!("it names `{class}`, which {OUTSIDE}"));
    }
    let main = files.iter().find(|file| file.name == class.binary())?;
    (!main.used.iter().any(|used| is_call_of(used, subject))).then(|| {
        format!("it never calls `{}` itself, which is the member that it is about", subject.signature())
    })
}

/// Those of the class, and of all the classes in it.
fn class_files(class: &ClassName, folder: &Path) -> Option<Vec<Uses>> {
    let stem = class.without_package().replace('.', "$");
    let paths = fs::read_dir(folder.join(class.package_path())).ok()?.flatten().map(|entry| entry.path());
    let is_own = |path: &Path| {
        let rest = path.file_name().and_then(|name| name.to_str()?.strip_prefix(&stem));
        rest.is_some_and(|rest| rest.starts_with(['.', '$']))
    };
    let mut paths: Vec<_> = paths.filter(|path| is_own(path)).collect();
    paths.sort();
    let files: Vec<_> = paths.iter().map(|path| Uses::read(&fs::read(path).ok()?)).collect::<Option<_>>()?;
    files.iter().any(|file| file.name == class.binary()).then_some(files)
}

fn objection(used: &Use, subject: &Member, symbols: &Symbols) -> Option<String> {
    let is_exact =
        used.name == "assertEquals" && used.parameters.as_deref().is_some_and(|own| own == ["double"; 2]);
    if used.owner == ASSERTIONS && is_exact {
        return Some(
            "it compares real numbers with no tolerance; write assertEquals(expected, actual, delta)".into(),
        );
    } else if [ASSERTIONS, ASSUMPTIONS, LAMBDAS].contains(&&*used.owner) || used.owner.starts_with('[') {
        return None;
    }
    let owner = class_named(&used.owner, symbols);
    let unknown =
        || Some(format!("it uses `{owner}.{}`, which is not in the project's public API", used.name));
    let Some(parameters) = &used.parameters else {
        let Some((class, field)) = symbols.field(&owner, &used.name) else { return unknown() };
        return objection_to_member(&class, &field.name, field.modifiers.visibility, symbols);
    };
    let mut callees: Vec<_> = match used.name == "<init>" {
        true => symbols.class(&owner).iter().flat_map(|class| class.members()).collect(),
        false => symbols.methods(&owner).to_vec(),
    };
    callees.retain(|own| *own.name == used.name);
    if callees.iter().any(|own| takes(own, parameters)) {
        callees.retain(|own| takes(own, parameters));
    } else if callees.is_empty() {
        return unknown();
    }
    callees.iter().find_map(|own| objection_to_call(own, &owner, subject, symbols))
}

/// A dollar sign may be part of a class's own name.
fn class_named(binary: &str, symbols: &Symbols) -> ClassName {
    let whole = ClassName::new(&binary.replace('.', "/"));
    if binary.contains('$') && symbols.file_of(&whole).is_some() {
        whole
    } else {
        ClassName::from_binary(binary)
    }
}

/// The constructor of an inner class takes the outer object first.
fn takes(member: &Member, parameters: &[String]) -> bool {
    let is_inner =
        member.is_constructor() && member.class.name.outer().is_some() && !member.class.modifiers.is_static;
    member
        .parameters
        .iter()
        .map(|own| own.ty.binary_name())
        .eq(parameters.iter().skip(is_inner.into()).cloned())
}

/// As the harness's `Intercepting` tells it.
fn is_call_of(used: &Use, member: &Member) -> bool {
    *member.name == used.name
        && (member.has_receiver() || used.owner == member.class.name.binary())
        && used.parameters.as_ref().is_some_and(|own| takes(member, own))
}
