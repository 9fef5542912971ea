//! Puts statements and their results together as a sample, and refuses one that a test must not run.

use super::scan::{has_word, sets_condition};
use super::shown::{Ending, Marker, ending, marked};
use crate::english::split_identifier;
use crate::javadoc::java::{
    Class, ClassKind, ClassName, Flaw, Line, Literal, Method, Program, Role, Snippet, Symbols, Type,
    Visibility,
};
use crate::javadoc::oracle::{Claim, Reason, Sample, Show, Shown, Step};
use crate::javadoc::translate::claims::said::Said;
use crate::javadoc::translate::language::{Lexicon, List};

/// The sandbox would stop most of these. But a comment is anybody's text, and a test made of it runs outside the
/// sandbox, where it could do what it did not do inside.
const OUTSIDE: [&str; 17] = [
    "java.io.Console",
    "java.io.File",
    "java.io.RandomAccessFile",
    "java.lang.Class.forName",
    "java.lang.ClassLoader",
    "java.lang.Process",
    "java.lang.Runtime.",
    "java.lang.System.",
    "java.lang.Thread",
    "java.lang.foreign.",
    "java.lang.invoke.",
    "java.lang.reflect.",
    "java.net.",
    "java.nio.channels.",
    "java.nio.file.",
    "java.sql.Driver",
    "java.util.concurrent.Executors",
];
const HARMLESS: [&str; 5] = [
    "java.lang.System.arraycopy",
    "java.lang.System.lineSeparator",
    "java.lang.System.err",
    "java.lang.System.out",
    "java.net.URI",
];

/// The class in whose comments the examples stand.
#[derive(Clone, Copy)]
pub struct Maker<'a> {
    pub symbols: &'a Symbols,
    pub lexicon: &'a Lexicon,
    pub class: &'a Class,
}

/// A sample that is being read.
pub struct Draft<'a> {
    maker: Maker<'a>,
    pub program: Program<'a>,
    steps: Vec<Step>,
    /// Some comment says that it shows a result, and that could not be read.
    is_partial: bool,
    pub may_throw: bool,
    pub is_loose: bool,
}

impl<'a> Maker<'a> {
    pub fn draft(self) -> Draft<'a> {
        let program = Program::new(self.symbols, self.class, self.has_stand_in());
        Draft {
            maker: self,
            program,
            steps: Vec::new(),
            is_partial: false,
            may_throw: false,
            is_loose: false,
        }
    }

    /// Whether all the class's objects are alike: it has only a constructor without parameters, and no state.
    pub fn has_stand_in(self) -> bool {
        let Class { kind, modifiers, methods, name, .. } = self.class;
        let mut constructors = methods.iter().filter(|own| own.is_constructor());
        let is_stateless = || {
            self.symbols.supertypes(name).iter().flat_map(|class| &class.fields).all(|field| {
                let is_plain =
                    matches!(field.ty, Type::Primitive(_)) || field.ty.is_class("java/lang/String");
                field.modifiers.is_static || field.modifiers.is_final && is_plain
            })
        };
        *kind == ClassKind::Class
            && !modifiers.is_abstract
            && (name.outer().is_none() || modifiers.is_static)
            && constructors
                .all(|own| own.parameters.is_empty() && own.modifiers.visibility > Visibility::Private)
            && is_stateless()
    }
}

impl Draft<'_> {
    /// Adds a statement, with the note that may show its result. True if it does.
    pub fn add(&mut self, line: Line, note: Option<&str>) -> bool {
        let lexicon = self.maker.lexicon;
        let variable = if let Role::Variable(name) = &line.role { Some(&**name) } else { None };
        let (marker, text) = marked(note.unwrap_or_default(), variable, lexicon);
        let fits = marker != Marker::Prints || matches!(line.role, Role::Print(_));
        let ending = ending(text, marker, &mut self.program, lexicon).filter(|_| fits);
        // Beside `stack.push(3)`, a bare 3 may be the result, the top or the size.
        let verb = line.call.as_deref().map(split_identifier).and_then(|words| words.into_iter().next());
        let may_change = !line.stands_alone && verb.is_some_and(|verb| lexicon.has(List::Mutator, &verb));
        let is_void = |own: &Method| own.returns == Type::Void && Some(&*own.name) == line.call.as_deref();
        let is_remark = self.maker.class.methods.iter().any(is_void) || may_change && marker == Marker::None;
        let is_printed = matches!(line.role, Role::Print(_));
        let show = |value, shown, otherwise, is_loose| {
            Step::Show(Show { value, shown, otherwise, is_loose, is_printed })
        };
        match (line.role, ending) {
            (Role::Expression { value, .. } | Role::Print(value), Some(Ending::Throws(exception))) => {
                let (exception, value) = (Snippet::class(&exception), value.spell(&Snippet::class));
                self.steps.push(Step::Do(Snippet::marked(&format!(
                    "assertThrows({exception}.class, () -> {value});"
                ))));
            }
            (Role::Expression { value, is_command }, Some(Ending::Value(shown))) => {
                self.steps.push(show(value, shown, is_command.then_some(line.code), is_remark));
            }
            (Role::Print(value), Some(Ending::Value(shown))) => {
                self.steps.push(show(value, shown, Some(line.code), false));
            }
            (Role::Variable(name), Some(Ending::Value(shown))) => {
                self.steps.extend([Step::Do(line.code), show(Snippet::marked(&name), shown, None, false)]);
            }
            (role, ending) => {
                self.is_partial |= marker != Marker::None || ending.is_some();
                self.may_throw |= marker == Marker::Throws || matches!(ending, Some(Ending::Throws(_)));
                let is_statement = !matches!(role, Role::Expression { is_command: false, .. });
                self.steps.extend(is_statement.then_some(Step::Do(line.code)));
                return false;
            }
        }
        true
    }

    /// A sample of one expression. None unless the note shows its result.
    pub fn of_row(mut self, code: &str, note: &str) -> Option<Said> {
        match self.program.read(code) {
            Ok(mut lines) => {
                let only = lines.pop().filter(|line| lines.is_empty() && line.stands_alone)?;
                self.add(only, Some(note)).then(|| self.finish())
            }
            Err(flaw) => Some(fragment(&flaw)),
        }
    }

    pub fn finish(mut self) -> Said {
        let Maker { symbols, lexicon, class } = self.maker;
        let snippets = || {
            self.steps.iter().flat_map(|step| match step {
                Step::Do(code) => vec![code],
                Step::Show(Show { value, shown: Shown::Java(other), .. }) => vec![value, other],
                Step::Show(show) => vec![&show.value],
            })
        };
        let is_own = |name: ClassName| symbols.file_of(&name).is_some();
        let calls_own =
            class.methods.iter().any(|own| self.program.calls.iter().any(|call| *call == *own.name));
        if !snippets().flat_map(Snippet::classes).any(is_own) && !calls_own || self.steps.is_empty() {
            return Said::lost(Reason::NoClaim);
        }
        let code: String = snippets().map(|own| own.spell(&ClassName::qualified)).collect();
        let tight =
            HARMLESS.iter().fold(code.replace(char::is_whitespace, ""), |code, name| code.replace(name, ""));
        if let Some(name) = OUTSIDE.iter().find(|name| tight.contains(*name)) {
            return Said::stuck(Reason::Unsafe, name.trim_end_matches('.'));
        }
        let calls = |list| {
            self.program
                .calls
                .iter()
                .flat_map(|own| split_identifier(own))
                .any(|word| lexicon.has(list, &word))
        };
        if calls(List::SampleNetwork) || code.contains("://") && calls(List::SampleOutside) {
            return Said::stuck(Reason::Unsafe, "the network");
        }
        let is_loose = self.is_loose || calls(List::SampleChance) || self.has_callouts();
        let may_throw = self.may_throw || is_loose || calls(List::SampleOutside);
        for step in &mut self.steps {
            if let Step::Show(Show { shown, is_loose: own, .. }) = step {
                let names_variable = |text: &str| {
                    text.split(|own: char| !own.is_alphanumeric()).any(|word| self.program.has_variable(word))
                };
                *own |= is_loose
                    || matches!(shown, Shown::Text(text) if names_variable(text) || !code.contains(is_literal_part));
            }
        }
        let has_placeholder = code.contains("...") || self.program.has_null_variable;
        let sample = Sample { steps: self.steps, may_throw: may_throw || has_placeholder };
        let mut said = Said { lost: self.is_partial.then_some(Reason::NoParse), ..Said::default() };
        said.claim(Claim::Sample(sample), false);
        said
    }

    /// Whether its results are 1, 2, 3 and so on, which more likely number the lines.
    fn has_callouts(&self) -> bool {
        let shown = self
            .steps
            .iter()
            .filter_map(|step| if let Step::Show(own) = step { Some(&own.shown) } else { None });
        let is_next = |(number, own): (i32, &Shown)| *own == Shown::Literal(Literal::Int(number));
        shown.clone().count() > 1 && (1..).zip(shown).all(is_next)
    }

    /// Takes note of the words around the sample: those that lead up to it, and any others.
    pub fn hear(&mut self, lead_in: &str, others: &str) {
        let lexicon = self.maker.lexicon;
        self.may_throw |= [lead_in, others].iter().any(|text| {
            has_word(List::SampleFailure, text, lexicon) || lexicon.is_mentioned(List::MentionThrowing, text)
        });
        self.is_loose |= sets_condition(lead_in, lexicon);
    }
}

/// Code with no literal takes its values from somewhere else, such as the clock.
fn is_literal_part(letter: char) -> bool {
    letter.is_ascii_digit() || letter == '"' || letter == '\''
}

pub fn fragment(flaw: &Flaw) -> Said {
    match flaw {
        Flaw::NotJava => Said::lost(Reason::Fragment),
        Flaw::Undeclared(name) => Said::stuck(Reason::Fragment, name),
    }
}
