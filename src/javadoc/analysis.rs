//! Reads a project and translates its documentation: options in, contracts out. Prints nothing, and knows
//! nothing of what the contracts are for.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::java::{Class, Member, Visibility, Warning};
use super::oracle::{Contract, Statement};
use super::project::{self, Description, Project};
use super::proposals::{Binder, Shelf};
use super::report::statements::describe;
use super::settings::Settings;
use super::translate::{Correction, Corrections, Explanation, Language, Translator, check_stated_oracles};
use crate::models::{self, Mode, Models};
use crate::system::notice::{Notice, Tell};
use crate::system::platform::RealPath;
use crate::system::reading::load_text;
use crate::system::terminal::printable;

#[derive(Clone)]
pub struct Options {
    pub project: project::Options,
    /// The least visible members to read.
    pub least: Visibility,
    /// The user's grammar files, each with the name that errors give it.
    pub grammars: Vec<(String, PathBuf)>,
    pub corrections: Vec<Correction>,
    /// The folder of the proposals to use.
    pub proposals: Option<PathBuf>,
    pub models: models::Settings,
    /// Whether to find out why each statement was not read, and what would be. That takes several more readings.
    pub advises: bool,
    /// Whether to find the rival readings and the hedges. Only a search has a use for them.
    pub doubts: bool,
}

pub struct Analysis {
    pub project: Project,
    /// The least visible members that were read.
    pub least: Visibility,
    /// Those of the members that have a tag or an oracle.
    pub contracts: Vec<Contract>,
    /// Those that are only unread sentences of a description, each with how many of `contracts` come before it.
    /// They count in coverage, and there is nothing in them to search or to emit.
    unread: Vec<(usize, Contract)>,
    /// The models' names; none if it ran without.
    pub models: Vec<String>,
    language: Language,
    corrections: Corrections,
}

impl Options {
    /// For the project in the working folder, as the settings have it.
    pub fn new(settings: &Settings, models: models::Settings) -> Self {
        let named = |path: &PathBuf| (path.display().to_string(), settings.locate(path));
        Self {
            project: project::Options {
                paths: Vec::new(),
                classpath: settings.classpath(),
                build: settings.build,
                build_arguments: settings.build_arguments.clone(),
                classes: settings.classes.clone(),
                factories: Vec::new(),
                properties: None,
                jdk: settings.jdk(),
                ..project::Options::default()
            },
            least: settings.visibility.into(),
            grammars: settings.grammars.iter().map(named).collect(),
            corrections: settings.corrections.clone(),
            proposals: Some(settings.proposals()),
            models,
            advises: false,
            doubts: true,
        }
    }

    /// For the module that a build has described. All who run that build must get the same results, so the models are
    /// not used merely because a machine has them.
    pub fn describe(&mut self, description: Description, settings: &Settings) {
        let folder =
            settings.file.as_deref().and_then(|file| Some(file.real_path().ok()?.parent()?.to_owned()));
        self.project.shares_settings = folder.is_some_and(|own| own != description.folder);
        self.project.description = Some(description);
        if self.models.mode == Mode::Auto {
            self.models.mode = Mode::Off;
        }
    }

    /// For a job that searches. No other needs the factories or the properties, which may cost a run of the build.
    pub fn with_factories(mut self, settings: &Settings) -> Self {
        self.project.factories = settings.search.factories.clone();
        self.project.properties = Some(settings.search.property_classes.clone());
        self
    }

    fn language(&self, project: &Project) -> Result<Language> {
        let additions = self.grammars.iter().map(|(name, path)| Ok((name.clone(), load_text(path)?)));
        let language = Language::new(&additions.collect::<Result<Vec<_>>>()?)?;
        check_stated_oracles(&language, &project.symbols, describe)?;
        Ok(language)
    }

    fn shelf(&self) -> Result<Shelf> {
        Ok(self.proposals.as_deref().map(Shelf::open).transpose()?.unwrap_or_default())
    }
}

/// The contracts of the chosen classes. There may be none.
pub fn analyse(options: &Options, tell: Tell) -> Result<Analysis> {
    let project = Project::open(&options.project, tell)?;
    let classes = classes(&project, tell)?;
    // Shared globs need not match in every module, but a mistyped one matches in none.
    if classes.is_empty() && !project.all_classes().is_empty() {
        tell(Notice::Warning(printable(&format!(
            "no class of this module matches {}, so none is checked; mend `classes` or --class, or leave the \
             module out",
            options.project.classes.join(" or ")
        ))));
    }
    let shelf = options.shelf()?;
    let (language, corrections) = (options.language(&project)?, Corrections::new(&options.corrections));
    let translator =
        Translator { doubts: options.doubts, ..Translator::new(&project.symbols, &language, &corrections) };
    let (mut all, models) = with_models(&translator, options, tell, |translator| {
        let mut contracts = translator.translate(&classes, options.least)?;
        if options.advises {
            translator.advise(&mut contracts);
        }
        Ok(contracts)
    })?;
    let unused = corrections.unused(all.iter().map(|contract| &contract.member));
    unused.filter(|_| !project.shares_settings).map(Notice::Warning).for_each(tell);
    let failed = corrections.failed();
    ensure!(failed.is_empty(), "{}", failed.iter().map(|own| printable(own)).collect::<Vec<_>>().join("\n"));
    if !shelf.is_empty() {
        Binder { translator: &translator, classes: &classes, least: options.least }
            .bind(&mut all, &shelf, tell);
    }
    let (contracts, unread) = Default::default();
    let mut analysis =
        Analysis { project, least: options.least, contracts, unread, models, language, corrections };
    analysis.hold(all);
    Ok(analysis)
}

impl Analysis {
    /// Takes these in the place of the contracts that it has.
    pub fn hold(&mut self, all: Vec<Contract>) {
        (self.contracts, self.unread) = Default::default();
        for contract in all.into_iter().filter(|own| !self.project.has_properties(&own.member.class.name)) {
            match contract.statements.iter().all(Statement::is_unread_prose) {
                true => self.unread.push((self.contracts.len(), contract)),
                false => self.contracts.push(contract),
            }
        }
        let properties = self.project.properties().iter().flat_map(|own| &own.properties);
        self.contracts.extend(properties.map(|(member, text)| Contract::of_property(member, text)));
    }

    /// Without the models.
    pub fn translator(&self) -> Translator<'_> {
        Translator::new(&self.project.symbols, &self.language, &self.corrections)
    }

    /// Every member that has a statement, read or not, in the order of the sources.
    pub fn documented(&self) -> Vec<&Contract> {
        let (mut all, mut taken) = (Vec::new(), 0);
        for (position, contract) in &self.unread {
            all.extend(self.contracts[taken..*position].iter().chain([contract]));
            taken = *position;
        }
        all.extend(&self.contracts[taken..]);
        all
    }

    /// Whether it is a module of a build that has no oracle, or only those of abstract classes.
    pub fn may_be_idle(&self) -> bool {
        self.project.is_described && !self.contracts.iter().any(can_be_tried_alone)
    }

    /// As [`Self::ensure_claims`], for a job that also shows what was not read.
    pub fn ensure_statements(&self) -> Result<()> {
        if self.unread.is_empty() { self.ensure_claims() } else { Ok(()) }
    }

    pub fn ensure_claims(&self) -> Result<()> {
        let reads_all = self.least == Visibility::Private;
        let cure = if reads_all { "" } else { "; --visibility private reads the hidden members too" };
        ensure!(
            !self.contracts.is_empty() || self.project.is_described,
            "found nothing to analyse: no member of the {} classes read has a @param, @return, @throws or other claim that was read{cure}",
            self.project.classes()?.len()
        );
        Ok(())
    }
}

/// Whether it has an oracle that does not wait for a subclass, which another module may bring.
fn can_be_tried_alone(Contract { member, statements, .. }: &Contract) -> bool {
    statements.iter().any(|statement| !statement.oracles.is_empty())
        && (member.modifiers.is_static || !member.class.modifiers.is_abstract)
}

/// How the members that `Class#member` or `Class#member(int, String)` names were read, whichever classes
/// and visibility the options choose.
pub fn explain(options: &Options, written: &str, tell: Tell) -> Result<Vec<Explanation>> {
    let (class, member) = written
        .split_once('#')
        .with_context(|| format!("`{written}` names no member; write Class#member"))?;
    let project = Project::open(&project::Options { classes: Vec::new(), ..options.project.clone() }, tell)?;
    let classes = classes_named(classes(&project, tell)?, class);
    ensure!(
        !classes.is_empty(),
        "cannot find the class {class}; write its simple or its qualified name, such as Entry or java.util.Map.Entry"
    );
    let members: Vec<_> =
        classes.iter().flat_map(|class| class.members()).filter(|own| is_meant(own, member)).collect();
    ensure!(
        !members.is_empty(),
        "{class} declares no `{member}`; name the class that declares it, and write a constructor as <init>"
    );
    let (language, corrections) = (options.language(&project)?, Corrections::new(&options.corrections));
    let translator = Translator::new(&project.symbols, &language, &corrections);
    let (mut explanations, _) = with_models(&translator, options, tell, |translator| {
        members.iter().map(|member| translator.explain(member)).collect::<Result<Vec<_>>>()
    })?;
    // This is where a user finds out why a correction fails, so it does not stop the job.
    corrections.failed().iter().for_each(|own| tell(Notice::Warning(printable(own))));
    let mut contracts: Vec<_> = explanations.iter().map(|own| own.contract.clone()).collect();
    let binder = Binder { translator: &translator, classes: &classes, least: Visibility::Private };
    binder.bind(&mut contracts, &options.shelf()?, tell);
    for Explanation { contract, .. } in &mut explanations {
        contracts
            .iter()
            .find(|own| own.member == contract.member)
            .into_iter()
            .for_each(|own| contract.clone_from(own));
    }
    Ok(explanations)
}

pub fn notice_of(Warning { place, message }: Warning) -> Notice {
    Notice::Warning(printable(&format!("{}:{}: {message}", place.file, place.line)))
}

/// The warnings are told even if it fails, since they may say why.
fn classes(project: &Project, tell: Tell) -> Result<Vec<Arc<Class>>> {
    let classes = project.classes();
    project.warnings().into_iter().chain(project.skipped_markdown()).map(notice_of).for_each(tell);
    classes
}

/// Does the job with the models if they can be had, and gives their names too.
fn with_models<T>(
    translator: &Translator,
    options: &Options,
    tell: Tell,
    job: impl Fn(&Translator) -> Result<T>,
) -> Result<(T, Vec<String>)> {
    let helped = options.models.mode.attempt("the models", "", tell, || {
        let models = Models::open(&options.models)?;
        Ok((job(&Translator { models: Some(&models), ..*translator })?, models.names()))
    })?;
    helped.map_or_else(|| Ok((job(translator)?, Vec::new())), Ok)
}

/// The class with this qualified name, or else those whose names end in it.
fn classes_named(mut classes: Vec<Arc<Class>>, written: &str) -> Vec<Arc<Class>> {
    let written = written.replace('$', ".");
    let name = |class: &Arc<Class>| class.name.qualified().replace('$', ".");
    let is_qualified = written.contains('.') && classes.iter().any(|class| name(class) == written);
    let ending = format!(".{written}");
    classes.retain(|class| name(class) == written || (!is_qualified && name(class).ends_with(&ending)));
    classes
}

fn is_meant(member: &Member, written: &str) -> bool {
    let (name, types) = written
        .split_once('(')
        .map_or((written, None), |(name, types)| (name, Some(types.trim_end_matches(')'))));
    let simple =
        |ty: &str| ty.trim().replace("...", "[]").rsplit(['.', '$']).next().unwrap_or_default().to_string();
    let own = member.parameters.iter().map(|parameter| simple(&parameter.ty.erased_name()));
    (name == &*member.name || (member.is_constructor() && name == member.class.name.simple()))
        && types.is_none_or(|types| types.split(',').filter(|ty| !ty.trim().is_empty()).map(simple).eq(own))
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::fs;

    use super::*;

    #[test]
    fn it_gives_the_contracts_and_tells_of_a_file_that_it_cannot_read() {
        let folder = tempfile::tempdir().unwrap();
        let method = "/** @throws NullPointerException if name is null */ public void greet(String name) {}";
        fs::write(folder.path().join("Greeter.java"), format!("public class Greeter {{ {method} }}"))
            .unwrap();
        fs::write(folder.path().join("Torn.java"), "public class Torn { void (").unwrap();
        let mut options =
            Options::new(&Settings::default(), models::Settings::default().with(Some(Mode::Off), None));
        options.project.paths = vec![folder.path().into()];

        let told = RefCell::new(Vec::new());
        let analysis = analyse(&options, &|notice| told.borrow_mut().push(notice)).unwrap();
        let [contract] = &analysis.contracts[..] else { panic!("one member is documented") };
        assert_eq!((&*contract.member.name, contract.statements[0].oracles.len()), ("greet", 1));
        assert!(matches!(&told.into_inner()[..], [Notice::Warning(text)] if text.contains("Torn.java:1")));
    }
}
