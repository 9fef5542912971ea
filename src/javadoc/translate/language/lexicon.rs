//! The word lists that the translator reads itself. The files in `grammars/` hold their words, and say
//! what each list is for.

use anyhow::{Context, Result, bail};
use compact_str::CompactString;
use rustc_hash::FxHashMap;

use crate::english::{Grammar, Token, Vocabulary, WordList};

macro_rules! lists {
    ($($variant:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, Debug)]
        pub enum List { $($variant),* }

        /// In the order of `List`.
        const NAMES: &[&str] = &[$($name),*];
    };
}

lists! {
    Article = "article",
    Preposition = "preposition",
    Auxiliary = "auxiliary",
    Finite = "finite",
    NounStop = "noun_stop",
    Given = "given",
    Filler = "filler",
    AnyParameter = "any_parameter",
    AnyParameters = "any_parameters",
    AnyValue = "any_value",
    AnyElement = "any_element",
    NotReceiver = "not_receiver",
    Container = "container",
    Sort = "sort",
    Slice = "slice",
    SliceLength = "slice.length",
    SliceEnd = "slice.end",
    GaugeCue = "gauge.cue",
    GaugeOther = "gauge.other",
    NounExtent = "noun.extent",
    NounMagnitude = "noun.magnitude",
    NounReceiver = "noun.receiver",
    NounBit = "noun.bit",
    NounBuilder = "noun.builder",
    CompanionLoose = "companion.loose",
    CompanionNarrowing = "companion.narrowing",
    CompanionFinding = "companion.finding",
    LimitDoubt = "limit.doubt",
    NounLeast = "noun.least",
    CompanionAsking = "companion.asking",
    CompanionSet = "companion.set",
    CompanionAny = "companion.any",
    CompanionElsewhere = "companion.elsewhere",
    CompanionDoubt = "companion.doubt",
    CompanionFresh = "companion.fresh",
    CompanionPlace = "companion.place",
    CompanionCounted = "companion.counted",
    CompanionTaking = "companion.taking",
    CompanionSort = "companion.sort",
    IndexPrefix = "index.prefix",
    MentionNoFile = "mention.no_file",
    NounLevel = "noun.level",
    OrderUnits = "order.units",
    OrderBare = "order.bare",
    NumberWords = "word.numbers",
    ResultLeadIn = "result.lead_in",
    CalledArray = "called_array",
    CalledText = "called_text",
    CalledNumber = "called_number",
    CalledWholeNumber = "called_whole_number",
    CalledCharacter = "called_character",
    CalledBoolean = "called_boolean",
    CalledCollection = "called_collection",
    CalledFunction = "called_function",
    Synonyms = "synonyms",
    Spellings = "spellings",
    Opposites = "opposites",
    Mutator = "mutator",
    MutatorPart = "mutator_part",
    Query = "query",
    ValueClass = "value_class",
    Hedge = "hedge",
    AsideHedge = "aside_hedge",
    Binding = "binding",
    ParamCue = "param_cue",
    ReturnCue = "return_cue",
    ClaimCue = "claim_cue",
    Excepting = "excepting",
    ProseCue = "prose_cue",
    Conditional = "conditional",
    Qualifying = "qualifying",
    Paraphrases = "paraphrases",
    Settled = "settled",
    OtherThing = "other_thing",

    TextPlainInCode = "text.plain_in_code",
    TextCodeSuffix = "text.code_suffix",
    TextPrefix = "text.prefix",
    TextException = "text.exception",
    TextBeforeBounds = "text.before_bounds",
    TextBeforeInterval = "text.before_interval",
    TextOperand = "text.operand",
    TextAsideJoins = "text.aside_joins",
    TextAsideBinds = "text.aside_binds",
    WordNull = "word.null",
    WordBoolean = "word.boolean",
    WordIf = "word.if",
    WordCase = "word.case",
    WordIs = "word.is",
    WordDenial = "word.denial",
    WordSign = "word.sign",
    WordLoosening = "word.loosening",
    WordOf = "word.of",
    WordBy = "word.by",
    WordPurpose = "word.purpose",
    WordCurrent = "word.current",
    WordPast = "word.past",
    WordEndMark = "word.end_mark",
    RestatedNamely = "restated.namely",
    RestatedFault = "restated.fault",
    DenialOfClause = "denial.of_clause",
    DenialOfRange = "denial.of_range",
    NounRange = "noun.range",
    NounRule = "noun.rule",
    NounStandIn = "noun.stand_in",
    NounYardstick = "noun.yardstick",
    NounEarlier = "noun.earlier",
    NounOriginal = "noun.original",
    NounInput = "noun.input",
    NounInstance = "noun.instance",
    NounAddress = "noun.address",
    NounValue = "noun.value",
    NounDefault = "noun.default",
    NounIndex = "noun.index",
    NounArray = "noun.array",
    NounMapKey = "noun.map_key",
    NounMapValue = "noun.map_value",
    NounIterable = "noun.iterable",
    NounState = "noun.state",
    NounStore = "noun.store",
    NounAnyHeld = "noun.any_held",
    NounAnyKey = "noun.any_key",
    NounFunds = "noun.funds",
    NounStock = "noun.stock",
    NounQuantity = "noun.quantity",
    NounAllowance = "noun.allowance",
    NounUnit = "noun.unit",
    WordLeft = "word.left",
    IndexPlain = "index.plain",
    IndexStart = "index.start",
    IndexOwnRule = "index.own_rule",
    MethodWhole = "method.whole",
    MethodAsking = "method.asking",
    MethodKeyed = "method.keyed",
    MethodCollecting = "method.collecting",
    MethodAddedAnyhow = "method.added_anyhow",
    MethodOfSupply = "method.of_supply",
    MethodSpending = "method.spending",
    MethodAtElement = "method.at_element",
    MethodAtGap = "method.at_gap",
    MethodAnyElement = "method.any_element",
    MethodDividing = "method.dividing",
    MethodAbility = "method.ability",
    AffixAgent = "affix.agent",
    TextSpan = "text.span",
    MethodListed = "method.listed",
    NounLonger = "noun.longer",
    NounOther = "noun.other",
    NounMost = "noun.most",
    MethodAtRange = "method.at_range",
    NounBroader = "noun.broader",
    NounObject = "noun.object",
    IndexMarker = "index.marker",
    NounOrdinal = "noun.ordinal",
    NounFurther = "noun.further",
    NounFurtherTest = "noun.further_test",
    ResultCue = "result.cue",
    ResultGiving = "result.giving",
    ResultOpening = "result.opening",
    ResultSumming = "result.summing",
    ResultAsking = "result.asking",
    ResultMaking = "result.making",
    ResultNotNull = "result.not_null",
    ResultFresh = "result.fresh",
    ResultEmpty = "result.empty",
    ResultPartOfText = "result.part_of_text",
    WordOrBoth = "word.or_both",
    ResultPlaces = "result.places",
    ResultLowerCase = "result.lower_case",
    ResultUpperCase = "result.upper_case",
    ResultSignedUnit = "result.signed_unit",
    ResultSentinel = "result.sentinel",
    ResultSigned = "result.signed",
    ResultCharacter = "result.character",
    ResultByte = "result.byte",
    ResultOtherUnit = "result.other_unit",
    ResultByAge = "result.by_age",
    ResultByMeasure = "result.by_measure",
    NearestCue = "nearest.cue",
    VerbAdd = "verb.add",
    SecondPresence = "second.presence",
    MethodEitherWay = "method.either_way",
    MentionEmptiness = "mention.emptiness",
    WordForemost = "word.foremost",
    Adverb = "adverb",
    BoundCue = "bound.cue",
    BoundDoubt = "bound.doubt",
    BoundSubject = "bound.subject",
    BoundJoint = "bound.joint",
    ResultFewer = "result.fewer",
    SummaryCopying = "summary.copying",
    ExampleOpening = "example.opening",
    EffectOverwriting = "effect.overwriting",
    PlaceLeading = "place.leading",
    PlaceFirst = "place.first",
    PlaceDoubt = "place.doubt",
    AmountEnough = "amount.enough",
    StateBirth = "state.birth",
    ClassJoint = "class.joint",
    ClassOrdering = "class.ordering",
    MethodTrying = "method.trying",
    NounPrice = "noun.price",
    NounSupply = "noun.supply",
    VerbAssign = "verb.assign",
    EffectReplacing = "effect.replacing",
    NounCounter = "noun.counter",
    NounHowMany = "noun.how_many",
    WordNought = "word.nought",
    NounWhen = "noun.when",
    VerbClear = "verb.clear",
    EffectTakingAway = "effect.taking_away",
    MentionNarrowing = "mention.narrowing",
    MethodUnfinished = "method.unfinished",
    SummaryTelling = "summary.telling",
    MethodTakingOut = "method.taking_out",
    MentionActing = "mention.acting",
    MethodPuttingIn = "method.putting_in",
    SummaryTakingOut = "summary.taking_out",
    SummaryParting = "summary.parting",
    WordParting = "word.parting",
    NounKeyNumber = "noun.key_number",
    SecondCue = "second.cue",
    SecondDoubt = "second.doubt",
    StateArriving = "state.arriving",
    StateDwelling = "state.dwelling",
    StateNow = "state.now",
    StateDoubt = "state.doubt",
    StateLeaving = "state.leaving",
    MethodWatching = "method.watching",
    MethodCrediting = "method.crediting",
    MethodDebiting = "method.debiting",
    AmountDoubt = "amount.doubt",
    EffectUnharmed = "effect.unharmed",
    OrderInTime = "order.in_time",
    WordOr = "word.or",
    VerbRemove = "verb.remove",
    MentionStructure = "mention.structure",
    MentionEmpty = "mention.empty",
    MentionRoom = "mention.room",
    StateVacant = "state.vacant",
    ResultSigns = "result.signs",
    MentionAlphabet = "mention.alphabet",
    ResultOtherOrder = "result.other_order",
    ResultSearch = "result.search",
    ResultSorting = "result.sorting",
    ResultStep = "result.step",
    ResultKeyed = "result.keyed",
    ResultHolding = "result.holding",
    ResultExcepting = "result.excepting",
    QuantityTop = "quantity.top",
    QuantityBottom = "quantity.bottom",
    QuantityAmount = "quantity.amount",
    QuantityUnit = "quantity.unit",
    QuantityCurrency = "quantity.currency",
    QuantityAdding = "quantity.adding",
    QuantityOperator = "quantity.operator",
    QuantityInexact = "quantity.inexact",
    QuantityRounding = "quantity.rounding",
    QuantityOverflow = "quantity.overflow",
    RangeLow = "range.low",
    RangeHigh = "range.high",
    RangeFiller = "range.filler",
    RangeOrder = "range.order",
    RangeName = "range.name",
    RangeInclusive = "range.inclusive",
    RangeExclusive = "range.exclusive",
    RangeHalfOpen = "range.half_open",
    RangeClosed = "range.closed",
    RangeEndless = "range.endless",
    RangeDayUnit = "range.day_unit",
    RangeWholeUnit = "range.whole_unit",
    MethodFiller = "method.filler",
    MethodCount = "method.count",
    MethodTest = "method.test",
    MethodState = "method.state",
    MethodPossession = "method.possession",
    MethodMembership = "method.membership",
    MethodSupport = "method.support",
    MethodSupported = "method.supported",
    MethodContainment = "method.containment",
    MethodSetter = "method.setter",
    MethodDenials = "method.denials",
    MethodChance = "method.chance",
    MethodCopying = "method.copying",
    MethodLeaving = "method.leaving",
    ResultAnother = "result.another",
    ResultAfterType = "result.after_type",
    NounDerived = "noun.derived",
    NounRow = "noun.row",
    MethodTaking = "method.taking",
    AffixDenying = "affix.denying",
    AffixAddedDenying = "affix.added_denying",
    AffixParticiple = "affix.participle",
    AffixGerund = "affix.gerund",
    AffixThirdPerson = "affix.third_person",
    MentionNull = "mention.null",
    MentionOptional = "mention.optional",
    MentionThrowing = "mention.throwing",
    MentionUnsigned = "mention.unsigned",
    ClaimAny = "claim.any",
    ClaimNone = "claim.none",
    EffectStop = "effect_stop",
    UnsharedStop = "unshared_stop",
    TripPatterned = "trip.patterned",
    EffectJoint = "effect.joint",
    MethodLookingUp = "method.looking_up",
    EffectBreak = "effect.break",
    EffectFraming = "effect.framing",
    EffectBinding = "effect.binding",
    MethodFinding = "method.finding",
    EffectOpening = "effect.opening",
    EffectSharing = "effect.sharing",
    EffectCue = "effect.cue",
    EffectVerb = "effect.verb",
    EffectOpensCase = "effect.opens_case",
    EffectCalling = "effect.calling",
    EffectRepeating = "effect.repeating",
    EffectStates = "effect.states",
    MethodTelling = "method.telling",
    MethodObserving = "method.observing",
    MethodMeasuring = "method.measuring",
    MethodTrimming = "method.trimming",
    MethodPlainTrimming = "method.plain_trimming",
    NounLocation = "noun.location",
    MethodOwnElements = "method.own_elements",
    MethodRenewing = "method.renewing",
    MethodStoring = "method.storing",
    MethodPlacing = "method.placing",
    MethodMaking = "method.making",
    MethodFetching = "method.fetching",
    MethodDeriving = "method.deriving",
    MethodAdding = "method.adding",
    MethodSubtracting = "method.subtracting",
    NounAmount = "noun.amount",
    NounStep = "noun.step",
    NounOwnElement = "noun.own_element",
    NounEndMark = "noun.end_mark",
    NounNeighbour = "noun.neighbour",
    NounHint = "noun.hint",
    EffectOpensGoal = "effect.opens_goal",
    EffectNotAsGiven = "effect.not_as_given",
    NounQualifier = "noun.qualifier",
    SummaryMaking = "summary.making",
    SummaryStoring = "summary.storing",
    SummaryChanging = "summary.changing",
    TagItself = "tag.itself",
    AgreementCue = "agreement.cue",
    AgreementDefaulting = "agreement.defaulting",
    AgreementEquals = "agreement.equals",
    TripCue = "trip.cue",
    TripNames = "trip.names",
    TripForward = "trip.forward",
    TripText = "trip.text",
    ClassCue = "class.cue",
    ClassSubject = "class.subject",
    ReplacementCue = "replacement.cue",
    ClaimOutcome = "claim.outcome",
    ClaimTie = "claim.tie",
    ClaimConsequence = "claim.consequence",
    ClaimReturning = "claim.returning",
    ClaimAdvice = "claim.advice",
    ClaimNoParticiple = "claim.no_participle",
    CorrectionDemand = "correction.demand",
    TagAllowsNull = "tag.allows_null",
    TagListsCauses = "tag.lists_causes",
    TagAddsCause = "tag.adds_cause",
    TableArrow = "table.arrow",
    TableThrows = "table.throws",
    ExampleOpener = "example.opener",
    ExampleLeadIn = "example.lead_in",
    ExampleGives = "example.gives",
    ExampleIs = "example.is",
    ExampleResultNoun = "example.result_noun",
    ExampleSubject = "example.subject",
    ExampleConverts = "example.converts",
    ExampleInto = "example.into",
    ExampleFor = "example.for",
    ExampleEmpty = "example.empty",
    ExampleAnd = "example.and",
    ExampleJoiner = "example.joiner",
    ExampleBecause = "example.because",
    ExampleThrows = "example.throws",
    ExampleParser = "example.parser",
    ExampleParsing = "example.parsing",
    ExampleSuchAs = "example.such_as",
    ExampleOr = "example.or",
    ExamplePart = "example.part",
    TableDash = "table.dash",
    TableResult = "table.result",
    TableEither = "table.either",
    SampleGives = "sample.gives",
    SamplePrints = "sample.prints",
    SampleFailure = "sample.failure",
    SampleCondition = "sample.condition",
    SampleNetwork = "sample.network",
    SampleOutside = "sample.outside",
    SampleChance = "sample.chance",
    WordBefore = "word.before",
    WordAfterwards = "word.afterwards",
    NounCoin = "noun.coin",
    NounLowerLimit = "noun.lower_limit",
    NounUpperLimit = "noun.upper_limit",
    MethodTallying = "method.tallying",
    MethodUnordered = "method.unordered",
    MethodEntire = "method.entire",
    MentionEntire = "mention.entire",
    ResultLength = "result.length",
    ResultPronoun = "result.pronoun",
    ResultSubject = "result.subject",
    ResultInvariant = "result.invariant",
    NounFresh = "noun.fresh",
    VerbIncrease = "verb.increase",
    VerbCredit = "verb.credit",
    OrderEquality = "order.equality",
    OrderTurning = "order.turning",
    OrderEitherWay = "order.either_way",
    OrderBackwards = "order.backwards",
    AgreementIgnoring = "agreement.ignoring",
    AgreementIgnored = "agreement.ignored",
    NounMoment = "noun.moment",
    OrderLoosening = "order.loosening",
    StateAkin = "state.akin",
    ResultLeavingOut = "result.leaving_out",
    ResultBounds = "result.bounds",
}

pub struct Lexicon {
    lists: Vec<WordList>,
    phrases: Vec<Phrases>,
}

/// A list's entries by their first words, each with the words that follow.
type Phrases = FxHashMap<CompactString, Vec<Vec<String>>>;

fn phrases_of(list: &WordList) -> Phrases {
    let mut phrases = Phrases::default();
    for entry in list.entries() {
        let mut words = entry.split('_').map(String::from);
        phrases.entry(words.next().unwrap_or_default().into()).or_default().push(words.collect());
    }
    phrases
}

impl Lexicon {
    pub fn of(grammar: &Grammar<impl Vocabulary>) -> Result<Lexicon> {
        refuse_misspelt_lists(grammar)?;
        let list = |name: &&str| {
            grammar.word_list(name).cloned().with_context(|| format!("there is no word list `{name}`"))
        };
        let lists: Vec<_> = NAMES.iter().map(list).collect::<Result<_>>()?;
        Ok(Lexicon { phrases: lists.iter().map(phrases_of).collect(), lists })
    }

    pub fn has(&self, list: List, word: &str) -> bool {
        self.lists[list as usize].has(word)
    }

    pub fn words(&self, list: List) -> &[String] {
        self.lists[list as usize].entries()
    }

    /// The words that share an entry `a:b` of the list with this one.
    pub fn partners(&self, list: List, word: &str) -> &[String] {
        self.lists[list as usize].partners(word)
    }

    pub fn has_any(&self, list: List, tokens: &[Token]) -> bool {
        tokens.iter().any(|token| self.has(list, &token.word))
    }

    /// Whether the text has one of the entries, as a word or inside one.
    pub fn is_mentioned(&self, list: List, text: &str) -> bool {
        self.words(list).iter().any(|entry| text.contains(entry))
    }

    pub fn starts(&self, list: List, word: &str) -> bool {
        self.words(list).iter().any(|start| word.starts_with(start))
    }

    pub fn ends(&self, list: List, word: &str) -> bool {
        self.words(list).iter().any(|ending| word.ends_with(ending))
    }

    /// Whether the tokens start with one of the phrases.
    pub fn opens(&self, list: List, tokens: &[Token]) -> bool {
        self.opening(list, tokens).is_some()
    }

    /// The number of words in that phrase.
    pub fn opening(&self, list: List, tokens: &[Token]) -> Option<usize> {
        let (first, rest) = tokens.split_first().filter(|(first, _)| !first.word.is_empty())?;
        let follows = |words: &&Vec<String>| {
            words.len() <= rest.len() && words.iter().zip(rest).all(|(word, token)| token.is(word))
        };
        self.phrases[list as usize]
            .get(first.word.as_str())?
            .iter()
            .find(follows)
            .map(|words| words.len() + 1)
    }

    pub fn has_phrase(&self, list: List, tokens: &[Token]) -> bool {
        (0..tokens.len()).any(|start| self.opens(list, &tokens[start..]))
    }
}

/// A line that names a new list starts one, so a slip in a name would otherwise go unseen.
fn refuse_misspelt_lists(grammar: &Grammar<impl Vocabulary>) -> Result<()> {
    let unread: Vec<_> =
        grammar.unused_lists().iter().filter(|(name, _)| !NAMES.contains(&name.as_str())).collect();
    let read: Vec<_> =
        grammar.list_names().filter(|name| unread.iter().all(|(own, _)| own != name)).collect();
    for (name, place) in unread {
        let slips = if name.len() < 8 { 1 } else { 2 };
        let distances = read.iter().map(|known| (strsim::osa_distance(name, known), known));
        if let Some((_, known)) = distances.filter(|(distance, _)| *distance <= slips).min() {
            bail!("{place}: nothing reads the word list `{name}`; did you mean `{known}`?");
        }
    }
    Ok(())
}
