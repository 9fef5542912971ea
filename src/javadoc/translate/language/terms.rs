//! The terms that a rule's meaning may use. Knows their names and arguments, and not how they ground.
//!
//! A new term is one line in `terms!` below, and one arm where its group is grounded.

use std::ops::Range;

use anyhow::{Result, bail};

use super::start::Start;
use super::template::Template;
use crate::english::{self, Argument, Vocabulary};

pub type Term = english::Term<Head>;

/// Any term.
type Part<'t> = &'t Term;
/// All the arguments that remain, however many.
type Parts<'t> = &'t [Term];

/// Tokens of the sentence. An optional part that was absent has none.
#[derive(Clone, Copy)]
pub struct Words<'t>(pub Option<&'t Range<usize>>);

/// Java in backticks, to which the term gives its operands.
#[derive(Clone, Copy)]
pub struct Java<'t>(&'t Term);

/// Declares `Head`, which a term holds, and `Form`, which grounding matches on.
macro_rules! terms {
    ($($(#[$doc:meta])* $name:literal => $variant:ident $(($($argument:ident),+))?,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Head { $($variant),* }

        /// A term with its arguments.
        #[derive(Clone, Copy)]
        pub enum Form<'t> {
            /// `none`, or an optional part that was absent.
            None,
            /// Tokens where a meaning was wanted.
            Span,
            /// Java in backticks, with its operands.
            Java(&'t Template, Parts<'t>),
            $($(#[$doc])* $variant $(($($argument<'t>),+))?,)*
        }

        /// In the order of `Head`.
        const SIGNATURES: &[Signature] = &[
            $(Signature { head: Head::$variant, name: $name, arguments: &[$($(<$argument>::KIND),+)?] },)*
        ];

        impl Term {
            pub fn form(&self) -> Form<'_> {
                match self {
                    Term::None => Form::None,
                    Term::Span(_) => Form::Span,
                    Term::Code(template, operands) => Form::Java(template, operands),
                    Term::Apply(head, arguments) => {
                        let rest = &mut arguments.as_slice();
                        match head {
                            $(Head::$variant => Form::$variant $(($(<$argument>::take(rest)),+))?,)*
                        }
                    }
                }
            }
        }
    };
}

terms! {
    // Choices, among things or among conditions.
    /// The first that grounds.
    "first" => First(Parts),
    /// The second if the subject has the type, or else the third.
    "for" => For(Java, Part, Part),

    // Things: `ground/nouns.rs`.
    /// What the predicate in hand is said of.
    "it" => It,
    /// "It" or "they" in the text.
    "pronoun" => Pronoun,
    /// What "its" points to.
    "owner" => Owner,
    /// The subject of a clause that has none.
    "implicit" => Implicit,
    /// The tag's own parameter, or its elements if the words are plural.
    "headed" => Headed(Words),
    /// The first parameter that is an object.
    "input" => Input,
    /// The one object that the member takes, if nothing else could supply it.
    "sole_input" => SoleInput,
    "result" => TheResult,
    /// A literal, a name or Java in the comment.
    "value" => Value(Words),
    "constant" => Constant(Words),
    "this" => This(Words),
    /// A parameter, the receiver, one of its attributes, or a constant.
    "the" => The(Words),
    "given" => Given(Words),
    /// A parameter that only its description can tell.
    "described" => Described(Words),
    /// The parameters that fit, or else one parameter's elements.
    "several" => Several(Words),
    /// The thing's elements, which the words must be a fair name for.
    "elements" => Elements(Words, Part),
    /// The same, if the words are plural.
    "plural" => Plural(Words, Part),
    /// An attribute, and its owner.
    "of" => Of(Part, Part),
    "attribute" => Attribute(Words),
    "count" => Count(Words),
    /// The two things that "either" ranges over.
    "pair" => Pair(Part),
    "any" => Any(Part),
    "all" => All(Part),
    "either" => Either(Parts),
    "both" => Both(Parts),

    // Conditions: `ground/predicates.rs`.
    /// A thing, and what is said of it.
    "is" => Is(Part, Part),
    "and" => And(Part, Part),
    "or" => Or(Part, Part),
    /// An "or" that an "and" beside it may bind more tightly than.
    "choice" => Choice(Part, Part),
    "not" => Not(Part),
    /// A "not" whose reach over "and" or "or" is unsure.
    "deny" => Deny(Part),
    /// Enough to make the wording true, though other things may be too.
    "loosely" => Loosely(Part),
    /// Unknown, unless all of it is read.
    "wholly" => Wholly(Part),
    /// A condition, with the words to ask the models about if it does not ground.
    "clause" => Clause(Words, Part),
    /// The same for a predicate.
    "worded" => Worded(Words, Part),
    /// A condition in parentheses.
    "group" => Group(Part),
    /// A condition, and the same in other words.
    "restated" => Restated(Part, Part),
    "apply" => Apply(Java, Parts),
    /// Java in the comment, as a condition.
    "holds" => Holds(Part),
    /// A condition, if it bounds the subject on both sides.
    "interval" => Interval(Part),
    /// A relation among the subject's members.
    "mutual" => Mutual(Java),
    /// Two bounds, and what is said of the ends after them.
    "range" => Range(Part, Part, Part),
    "bound" => Bound(Part, Part),
    "inclusive" => Inclusive,
    "exclusive" => Exclusive,
    "unknown" => Unknown,
    /// Text that is not understood.
    "unknown" => Unread(Part),

    // Predicates that need the subject's members: `ground/qualities.rs`.
    "state" => State(Words),
    "has" => Has(Words),
    "within" => Within(Part),
    "contains" => Contains(Part),
    /// It has such a thing as a parameter names.
    "holds_one" => HoldsOne(Words),
    "supports" => Supports(Words),
    "overflows" => Overflows(Words),
    "relation" => Relation(Words, Part),
    "instance" => Instance(Words),
    /// The same, but that it says nothing of null.
    "kind" => Kind(Words),
    "invalid" => Invalid,
    /// The result is this thing.
    "equals" => Equals(Part),

    // Everyday things and predicates: `ground/everyday.rs`.
    /// How many things the subject holds.
    "fill" => Fill,
    /// How much is in it.
    "level" => Level,
    /// How much of this the subject has left.
    "supply" => Supply(Words),
    /// The parameter that holds several of these.
    "many" => Many(Words),
    /// The attribute that the subject is, of this other owner.
    "likewise" => Likewise(Part),
    /// A number, if the subject is counted in this unit.
    "in_units" => InUnits(Part, Words),
    /// A size, unless the words name only some of what it counts.
    "counting" => Counting(Words, Part),
    /// The most of these that the receiver may hold.
    "most" => Most(Words),
    /// The least of this that the subject asks for.
    "least" => Least(Words),
    /// What has none of these if it is empty: the one sequence that is given, or the receiver.
    "in_sight" => InSight(Words),
    /// The number that its `@param` calls so, as "the amount owed".
    "quantity_that_is" => QuantityThatIs(Words),
    /// What the receiver has in the place of the subject, which is an argument.
    "incumbent" => Incumbent(Words),
    /// The parameter that counts these.
    "count_given" => CountGiven(Words),
    "the_index" => TheIndex,
    "divisor" => Divisor,
    "sole_argument" => SoleArgument,
    /// The member's only parameter, if that is a number.
    "sole_number" => SoleNumber,
    /// The parameters that are called a lower and an upper limit.
    "lower_limit" => LowerLimit,
    "upper_limit" => UpperLimit,
    /// Unknown, except in the guard of an exception.
    "throwing" => Throwing(Part),
    /// The receiver holds it.
    "in_receiver" => InReceiver,
    /// A condition, if the words are the member's own verb.
    "doing" => Doing(Words, Part),
    /// The same, if it is all that the member takes.
    "sole_key" => SoleKey,
    /// How often this has been done to the subject.
    "times" => Times(Words),
    /// How often it may be done.
    "most_times" => MostTimes(Words),
    /// The receiver's amount of this name has no room for the member's.
    "outgrows" => Outgrows(Words),
    /// Two objects are equal.
    "same_as" => SameAs(Part, Part),
    /// It holds such a thing under this key.
    "holds_key" => HoldsKey(Words, Part),
    "missing" => Missing,
    /// It is in the state that the summary starts from.
    "at_source" => AtSource,
    /// It has less of this than the call asks for.
    "lacks" => Lacks(Words),
    /// The same, if the member takes what it is given away.
    "runs_out" => RunsOut(Words),
    /// A thing that is no parameter, and a state that a test tells from the arguments.
    "state_at" => StateAt(Words, Words),
    "able" => Able(Words),
    /// It breaks the bounds of its `@param`: both, the lower or the upper.
    "out_of_bounds" => OutOfBounds,
    "too_small" => TooSmall,
    "too_large" => TooLarge,
    /// It is within "1-12".
    "in_span" => InSpan(Words),
    /// Each takes the members of a class of characters, as strings in backticks, or `not` of them.
    "every_character" => EveryCharacter(Part),
    "some_character" => SomeCharacter(Part),
    "first_character" => FirstCharacter(Part),
    "last_character" => LastCharacter(Part),
    /// It matches the regular expression in the comment.
    "matching" => Matching(Words),
    /// It has the separators of the format that the comment pictures, such as `HH:mm`.
    "shaped" => Shaped(Words),
    /// It is a function, and gives null for these inputs.
    "gives_null" => GivesNull(Part),
    /// The first, with the second as its rival where it is said of a result.
    "or_laxly" => OrLaxly(Part, Part),

    // What a tag leaves to the declaration: `ground/exceptions.rs` and `ground/slices.rs`.
    /// A condition, if the tag's exception has this type.
    "raising" => Raising(Java, Part),
    /// True, of a member that has a body and a comment of its own.
    "refused" => Refused,
    /// A condition, if the member gives the next of something.
    "stepping" => Stepping(Part),
    /// A condition, unless the comment says what happens where there is no file.
    "needs_file" => NeedsFile(Part),
    /// Someone whom the class does not know has done this to the receiver.
    "done_by" => DoneBy(Words, Words),
    /// A quality, if it is said of a getter's value and not of a parameter.
    "own_part" => OwnPart(Part),
    /// It is in the state that a call of this method brings about.
    "called" => Called(Words),
    /// The class that the words name, as a `Class` object.
    "class_named" => ClassNamed(Words),
    /// The two parameters that mark a part of an array or a text.
    "slice" => Slice,
    /// It has the size that a word such as "16-byte" gives.
    "compound_size" => CompoundSize(Words),

    // What only a result can be said to equal: `ground/outcomes.rs`.
    "itself" => Itself(Words),
    /// The receiver, if these words are a name for it and the member hands it on.
    "handed_on" => HandedOn(Words),
    /// The same, if the words are only its class's name, and it is a builder or the member changes it.
    "fluent" => Fluent(Words),
    /// A parameter's name, alone.
    "bare" => Bare(Words),
    /// Words that may name a parameter, or may only describe.
    "mentioned" => Mentioned(Words),
    /// A parameter as it was given, or else what that parameter was made from.
    "original" => Original(Words),

    // What a result is like: `ground/results/depiction.rs`.
    /// A phrase for the result where no case applies, and what it says.
    "usual" => Usual(Words, Part),
    /// Words that only say what kind of thing it is.
    "depicted" => Depicted(Words),
    /// A quality, if the words are a name for the result.
    "of_result" => OfResult(Words, Part),
    /// A reading, and its weaker rival.
    "likely" => Likely(Part, Part),
    /// The quality, unless the sentence speaks of only a part of the text.
    "throughout" => Throughout(Part),
    /// The quality, unless the member takes a primitive, which may steer what it does.
    "unsteered" => Unsteered(Part),
    /// The quality, if the member takes nothing.
    "unprompted" => Unprompted(Part),
    /// The first if the comment says "lower case", the second if "upper case", and else the third.
    "cased" => Cased(Part, Part, Part),
    /// It counts or measures, and so is not negative.
    "tally" => Tally,
    /// It has this type, which its declaration does not promise.
    "narrower" => Narrower(Words),
    /// It is another object than the receiver, of which it is a copy.
    "apart" => Apart,
    /// It is this parameter, which has been worked on.
    "handed_back" => HandedBack(Words),

    // Numbers: `ground/results/reckoning.rs`.
    /// The member's one argument.
    "argument" => TheArgument,
    /// Of the receiver and its argument, or of two arguments.
    "former" => Former,
    "latter" => Latter,
    /// An exact formula, and its operands.
    "reckon" => Reckon(Java, Parts),
    /// A sequence, and the attribute of its elements that is summed.
    "total" => Total(Part, Part),
    "measure" => Measure(Part),
    "amounts_to" => AmountsTo(Part),
    /// The same, of a result that is another object like the receiver.
    "turns_into" => TurnsInto(Part),
    /// It is within a thousandth of the number, or of 1 if that is more.
    "near" => Near(Part),
    /// The parameters that are called a numerator and a denominator, as one number.
    "parts" => GivenParts,
    "adds_up_to" => AddsUpTo(Part),
    "reduced" => Reduced,
    "ordered" => Ordered(Java, Part, Part),
    /// A value, and two bounds or a range.
    "clamped" => Clamped(Part, Part, Part),

    // Ranges: `ground/results/ranges.rs`.
    "encloses" => Encloses(Part, Part),
    "overlaps" => Overlaps(Part, Part),
    "precedes" => Precedes(Part, Part),
    "abuts" => Abuts(Part, Part),
    /// One ends at the very value at which the other starts.
    "meets" => Meets(Part, Part),
    "touches" => Touches(Part, Part),
    "starts" => Starts(Java, Part, Part),
    "ends" => Ends(Java, Part, Part),
    "hollow" => Hollow(Part),
    "common" => Common(Part, Part),
    "spanning" => Spanning(Part, Part),
    /// A unit, and the range that has so many.
    "extent" => Extent(Words, Part),

    // Sequences: `ground/results/sequences.rs` and `searches.rs`. A source of `none` is the only one in sight.
    /// A getter of the receiver, as a source.
    "kept" => Kept(Words),
    /// A comparison, a number, and what it counts.
    "sized" => Sized(Java, Part, Words),
    /// Sorted, by this attribute if there is one.
    "rising" => Rising(Part),
    "falling" => Falling(Part),
    /// It is an array of so many bytes.
    "octets" => Octets(Part),
    /// A source, as a thing.
    "sole" => Sole(Part),
    "distinct" => Distinct,
    "each" => Each(Part),
    /// It has all of these things that have the quality.
    "selection" => Selection(Words, Part),
    "reversed" => Reversed(Part),
    "in_order" => InOrder(Part),
    "holding" => Holding(Part),
    /// How it stands to the other elements, their source, and the attribute that is compared.
    "extreme" => Extreme(Java, Part, Part),
    /// It is the index of what is sought, and stands so to any other.
    "position" => Position(Java),
    "found" => Found,
    /// A source and an index, which is -1 for the last.
    "element_at" => ElementAt(Part, Part),
    /// An attribute, and the argument that it equals.
    "having" => Having(Part, Part),

    // What it is made of: `ground/results/makeup.rs`.
    /// It has only the characters of these classes, which are strings in backticks.
    "spelt" => Spelt(Part),
    /// It is an element of this source.
    "drawn" => Drawn(Part),
    /// The union of two collections, and their intersection.
    "pooled" => Pooled,
    "shared" => Shared,
    /// It counts the receiver's things, or those with this quality.
    "count_of" => Counted(Words, Part),
    "days_apart" => DaysApart(Part, Part),
    /// A date, and how many days after it the result is.
    "days_on" => DaysOn(Part, Part),

    // What the receiver holds: `ground/results/held.rs`.
    "earlier" => Earlier(Words),
    "later" => Later(Words),
    /// It has the argument as a key.
    "held" => Held,
    /// The member's companion says that there is no such thing: `ground/companions.rs`.
    "unset" => Unset(Words),
    /// How its size stands to that before the call.
    "resized_by" => Resized(Java),

    // Any tag.
    "then" => Then(Parts),
    "when" => When(Part),

    // `@throws`: `claims/throws.rs`.
    "may" => May(Part),
    /// It is thrown by a second call.
    "on_repeat" => OnRepeat,
    /// It is thrown where the demand of the description is not met.
    "unmet" => Unmet,

    // `@param`: `claims/param.rs`.
    "require" => Require(Part),
    /// A formula that is a demand only if it speaks of the parameter.
    "related" => Related(Part),
    /// A condition, and the demand or consequence that it brings.
    "provided" => Provided(Part, Part),
    /// An input, and the result for it.
    "permit" => Permit(Part, Part),
    /// Words that permit an input, and may go on to say what it brings about.
    "consequent" => Consequent(Words),
    /// A thing, and an input that it may be.
    "permit_of" => PermitOf(Part, Part),

    // `@return`: `claims/returns.rs`.
    /// A `when`, `iff` or `only`, and the result in that case.
    "guarded" => Guarded(Part, Part),
    "iff" => Iff(Part),
    "only" => Only(Part),
    "otherwise" => Otherwise(Part),
    "plain" => Plain(Part),
    "remark" => Remark(Part),
    "perhaps" => Perhaps(Part),

    // The description: `claims/prose.rs` and `claims/calls.rs`.
    "returns" => Returns(Part),
    /// The consequence that the result is so.
    "result" => ResultIs(Part),
    /// The same, with the promise that nothing is thrown.
    "safely" => Safely(Part),
    /// The same as `result`, if that is understood. What is not may be an error.
    "yields" => Yields(Part),
    "throws" => Throws(Words),
    "afterwards" => Afterwards(Part),
    /// An expression, and how the text writes a call of the member itself.
    "equivalent" => Equivalent(Part, Part),
    /// One of the next three, and a call.
    "order" => Order(Part, Part),
    "after" => After,
    "not_after" => NotAfter,
    "not_before" => NotBefore,

    /// A method that takes one argument more, and that argument.
    "equivalent_with" => EquivalentWith(Part, Part),

    // `claims/nearest.rs`.
    /// How the result stands to the candidates, how those stand to the bound, and the bound.
    "nearest" => Nearest(Java, Java, Part),

    // Agreement: `claims/agreement/`.
    "negation" => Negation(Part),
    /// The words that call an order consistent with `equals`.
    "consistent" => Consistent(Words),
    /// What an overload's further parameter is called, and the argument for it.
    "defaulted" => Defaulted(Words, Part),
    /// The keys by which `compareTo` orders, each a `key`.
    "ranks" => Ranks(Part),
    /// An attribute, and how the earlier object's stands to the later one's, if that is said.
    "key" => Key(Words, Java),
    /// How the earlier object stands to the later one, in an order that names no key.
    "runs" => Runs(Java),
    /// The keys that `equals` compares.
    "identified" => Identified(Part),
    /// A change to the text, in spacing or in case, that makes no difference to the result.
    "spaced" => Spaced(Java),
    "recased" => Recased,

    // Effects: `claims/effects/`.
    /// Words such as "after closing", and the effect that they introduce.
    "following" => Following(Words, Part),
    /// A state that the verb brings about, which the rest of the comment may limit.
    "becomes" => Becomes(Part),
    /// What the new object is called, and its quality.
    "made" => Made(Words, Part),
    /// The member's own verb, and the receiver.
    "enters" => Enters(Words, Part),
    /// What is held, and by what.
    "emptied" => Emptied(Words, Part),
    "added" => Added(Words, Part),
    "removed" => Removed(Words, Part),
    /// An amount, and the step.
    "increased" => Increased(Part, Part),
    "decreased" => Decreased(Part, Part),
    /// What this object amounts to is zero.
    "zeroed" => Zeroed(Part),
    /// A step, where it comes from, and where it goes.
    "moved" => Moved(Part, Part, Part),
    /// As a step: the one parameter that can be added up.
    "sole_amount" => SoleAmount,
    /// What the receiver has no longer, or has from an argument.
    "released" => Released(Words),
    "assigned" => Assigned(Words),
    /// What a call that throws leaves as it was.
    "spared" => Spared(Part),
    /// The receiver and the argument may change places.
    "symmetric" => Symmetric,
    /// The words for a second call, which undoes the first.
    "undone" => Undone(Words),
    /// The result follows later changes to the receiver.
    "live" => Live,
    "untouched" => Untouched(Part),
    /// The case in which the call does nothing.
    "idle" => Idle(Part),
    /// The same, if the words name the call, or else if it takes one argument.
    "idle_on" => IdleOn(Words, Part),
    /// A date, and by how many days it moves on.
    "postponed" => Postponed(Part, Part),
    /// The words for a second call, and anything but `none` if that changes nothing.
    "repeatable" => Repeatable(Words, Part),
    /// The result cannot be changed.
    "sealed" => Sealed,
    /// The result is a copy, of this if the text says of what.
    "copy" => Copy(Part),
    /// This argument is copied.
    "detached" => Detached(Part),
    /// The result is a live view of this.
    "backed" => Backed(Part),
    /// What a call that returns false leaves as it was.
    "declined" => Declined(Part),
    /// The receiver's part of this name is as it was.
    "retained" => Retained(Words),
    /// The same is nothing afterwards: absent, empty or zero.
    "wiped" => Wiped(Words),
    /// An argument, and the part of the receiver that it becomes.
    "installed" => Installed(Part, Words),
    /// A test of the receiver's gives the other answer.
    "toggled" => Toggled(Words),
    /// A text that is given, and a quality of it as it is stored.
    "stored_as" => StoredAs(Part, Part),

    // What a second call does: `claims/effects/seconds.rs`.
    /// A thing has been put in, or has had this done to it.
    "duplicate" => Duplicate(Part, Words),
    /// It is not there to be taken out.
    "gone" => Gone(Part),
    /// The result tells whether the member did what it is for.
    "achieved" => Achieved,
    /// The same, and this is the only case in which it does not.
    "achieved_unless" => AchievedUnless(Part),
    /// Nothing changes in this case, which is a `duplicate` or `gone`.
    "idle_again" => IdleAgain(Part),
    /// What is held under the key stays.
    "unreplaced" => Unreplaced,
    /// Nothing that the receiver holds is equal to the argument.
    "purged" => Purged,
}

impl Term {
    /// The alternatives of a `first`, or the term alone.
    pub fn readings(&self) -> &[Term] {
        if let Form::First(readings) = self.form() { readings } else { std::slice::from_ref(self) }
    }

    pub fn likeliest(&self) -> &Term {
        if let Form::First([first, ..]) = self.form() { first.likeliest() } else { self }
    }
}

impl<'t> Java<'t> {
    pub fn template(self) -> Option<&'t Template> {
        if let Term::Code(template, _) = self.0 { Some(template) } else { None }
    }

    pub fn is_absent(self) -> bool {
        self.0.is_none()
    }
}

struct Signature {
    head: Head,
    name: &'static str,
    /// None stands for any number of terms, and comes last.
    arguments: &'static [Option<Argument>],
}

impl Signature {
    fn takes(&self, count: usize) -> bool {
        match self.arguments {
            [fixed @ .., None] => count > fixed.len(),
            fixed => count == fixed.len(),
        }
    }

    fn arity(&self) -> String {
        let count = self.arguments.len();
        if self.takes(count + 1) { format!("{count} or more") } else { count.to_string() }
    }
}

impl Vocabulary for Head {
    type Code = Template;

    fn head(name: &str, count: usize) -> Result<Head> {
        let named = || SIGNATURES.iter().filter(|signature| signature.name == name);
        if let Some(signature) = named().find(|signature| signature.takes(count)) {
            return Ok(signature.head);
        }
        match named().map(Signature::arity).collect::<Vec<_>>().join(" or ").as_str() {
            "" => bail!("`{name}` means nothing; put Java in backticks"),
            "1" => bail!("`{name}` takes 1 argument, not {count}"),
            arity => bail!("`{name}` takes {arity} arguments, not {count}"),
        }
    }

    fn pack(name: &str) -> Result<Head> {
        match SIGNATURES.iter().find(|signature| signature.name == name && signature.arguments == [None]) {
            Some(signature) => Ok(signature.head),
            None => bail!("`{name}` cannot pack a category's readings; write `first`"),
        }
    }

    fn name(&self) -> &str {
        SIGNATURES[*self as usize].name
    }

    fn argument(&self, position: usize) -> Argument {
        SIGNATURES[*self as usize].arguments.get(position).copied().flatten().unwrap_or(Argument::Any)
    }

    fn takes_as_code(category: &str) -> bool {
        category == Start::Computation.category()
    }
}

/// A type that an argument has in `Form`.
trait Taken<'t> {
    const KIND: Option<Argument>;

    /// Takes it from the front of the arguments, whose number was checked when the grammar loaded.
    fn take(rest: &mut &'t [Term]) -> Self;
}

impl<'t> Taken<'t> for Part<'t> {
    const KIND: Option<Argument> = Some(Argument::Any);

    fn take(rest: &mut &'t [Term]) -> Self {
        let [first, others @ ..] = *rest else { return &Term::None };
        *rest = others;
        first
    }
}

impl<'t> Taken<'t> for Parts<'t> {
    const KIND: Option<Argument> = None;

    fn take(rest: &mut &'t [Term]) -> Self {
        rest
    }
}

impl<'t> Taken<'t> for Words<'t> {
    const KIND: Option<Argument> = Some(Argument::Words);

    fn take(rest: &mut &'t [Term]) -> Self {
        Words(if let Term::Span(span) = Part::take(rest) { Some(span) } else { None })
    }
}

impl<'t> Taken<'t> for Java<'t> {
    const KIND: Option<Argument> = Some(Argument::Code);

    fn take(rest: &mut &'t [Term]) -> Self {
        Java(Part::take(rest))
    }
}
