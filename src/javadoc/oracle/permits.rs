//! What a model's Java may call: the project's public API, and the parts of the JDK that only compute.
//!
//! A comment is anybody's text, and may tell a model what to write. What the model wrote ends in tests, which run
//! outside the sandbox. So this lists what is allowed, and all else is refused.

use crate::javadoc::java::{Class, ClassName, Member, Symbols, Type, Visibility};

/// With the packages under them.
const PURE_PACKAGES: [&str; 8] = [
    "java/awt/geom",
    "java/math",
    "java/nio/charset",
    "java/text",
    "java/time",
    "java/util/function",
    "java/util/regex",
    "java/util/stream",
];

/// By package. Their nested classes are pure too, and so is every exception.
const PURE_CLASSES: [(&str, &str); 9] = [
    (
        "java/io",
        "BufferedInputStream BufferedOutputStream BufferedReader BufferedWriter PushbackReader \
         ByteArrayInputStream ByteArrayOutputStream CharArrayReader CharArrayWriter Closeable DataInput \
         DataInputStream DataOutput DataOutputStream FilterInputStream FilterOutputStream Flushable InputStream \
         InputStreamReader OutputStream OutputStreamWriter Reader Serializable StringReader StringWriter Writer",
    ),
    (
        "java/lang",
        "AbstractStringBuilder Appendable AutoCloseable Boolean Byte CharSequence Character Class Cloneable Comparable \
         Double Enum Float Integer Iterable Long Math Number Object Readable Record Runnable Short StrictMath String \
         StringBuffer StringBuilder System Void",
    ),
    (
        "java/nio",
        "Buffer ByteBuffer ByteOrder CharBuffer DoubleBuffer FloatBuffer IntBuffer LongBuffer ShortBuffer",
    ),
    ("java/net", "URI"),
    ("java/security", "MessageDigest"),
    ("java/util/zip", "Adler32 CRC32 Checksum"),
    ("java/sql", "Date Time Timestamp"),
    (
        "java/util",
        "AbstractCollection AbstractList AbstractMap AbstractQueue AbstractSequentialList AbstractSet ArrayDeque \
         ArrayList Arrays Base64 BitSet Calendar Collection Collections Comparator Currency Date Deque Dictionary \
         DoubleSummaryStatistics EnumMap EnumSet Enumeration GregorianCalendar HashMap HashSet Hashtable HexFormat \
         IdentityHashMap IntSummaryStatistics Iterator LinkedHashMap LinkedHashSet LinkedList List ListIterator Locale \
         LongSummaryStatistics Map NavigableMap NavigableSet Objects Optional OptionalDouble OptionalInt OptionalLong \
         PrimitiveIterator PriorityQueue Properties Queue SequencedCollection SequencedMap SequencedSet Set SortedMap \
         SortedSet Spliterator Stack StringJoiner StringTokenizer TimeZone TreeMap TreeSet UUID Vector",
    ),
    (
        "java/util/concurrent",
        "Callable ConcurrentMap TimeUnit atomic/AtomicBoolean atomic/AtomicInteger atomic/AtomicLong atomic/AtomicReference",
    ),
];

/// Of these classes, only these members are pure.
const ONLY: [(&str, &str); 3] = [
    (
        "java/lang/Class",
        "cast getCanonicalName getComponentType getEnclosingClass getEnumConstants getInterfaces getName getPackageName \
         getSimpleName getSuperclass getTypeName isAnonymousClass isArray isAssignableFrom isEnum isInstance isInterface \
         isMemberClass isPrimitive",
    ),
    ("java/lang/System", "arraycopy lineSeparator"),
    ("java/util/stream/StreamSupport", ""),
];

/// The starts of the names of members that wait, use threads, chance or the clock, or read or set what is global.
const IMPURE: &str = "dateNow notify now parallel printStackTrace random registerProvider setDefault shuffle sleep system \
                      tick timed wait java/lang/Boolean.getBoolean java/lang/Integer.getInteger java/lang/Long.getLong \
                      java/util/Calendar.getInstance java/util/Properties.loadFromXML";

/// Each is the present moment, unless it is made from numbers.
const CLOCKS: [&str; 2] = ["java/util/Date", "java/util/GregorianCalendar"];

/// The starts of the names of types that lead outside. A member of the project that takes or gives one is no way in.
const WAYS_OUT: &str = "java/io/Console java/io/File java/io/RandomAccessFile java/lang/ClassLoader java/lang/Process \
                        java/lang/Runtime java/lang/Thread java/lang/reflect/ java/net/ java/nio/channels/ \
                        java/nio/file/ java/util/concurrent/Executor";
const HARMLESS: &str = "java/net/URI java/lang/reflect/Type";

/// Why a proposal about `subject` may not call this method or constructor on the class `owner`.
pub fn objection_to_call(
    callee: &Member,
    owner: &ClassName,
    subject: &Member,
    symbols: &Symbols,
) -> Option<String> {
    // A subclass of the proposal's own must call one.
    let is_inherited = callee.is_constructor()
        && callee.class.modifiers.is_abstract
        && callee.modifiers.visibility == Visibility::Protected;
    let is_own = callee == subject && !symbols.is_in_jdk_package(&callee.class.name);
    let visibility = if is_inherited || is_own { Visibility::Public } else { callee.modifiers.visibility };
    let is_clock = callee.is_constructor()
        && CLOCKS.contains(&callee.class.name.path())
        && callee.parameters.first().is_none_or(|own| own.ty.is_reference());
    let types = callee.parameters.iter().map(|own| &own.ty).chain([&callee.returns]);
    let way_out = types.filter_map(innermost_class).find(|own| leads_outside(own, symbols));
    let shown = shown(&callee.class, &callee.name);
    // What a class of the project inherits from a library is part of its API.
    let is_adopted = visibility == Visibility::Public
        && !symbols.is_in_jdk_package(&callee.class.name)
        && symbols.file_of(owner).is_some()
        && symbols.is_subclass(owner, &callee.class.name);
    objection_to_member(&callee.class, &callee.name, visibility, symbols)
        .filter(|_| !is_adopted)
        .or_else(|| is_clock.then(|| format!("it uses `{shown}`, which reads the clock")))
        .or_else(|| way_out.map(|own| format!("it uses `{shown}`, whose `{own}` {OUTSIDE}")))
}

/// Of an array, that of its elements.
pub fn innermost_class(ty: &Type) -> Option<&ClassName> {
    match ty {
        Type::Array(element) => innermost_class(element),
        other => other.class_name(),
    }
}

/// Even to name such a class is refused, since the project may have a way to call into it.
pub fn leads_outside(class: &ClassName, symbols: &Symbols) -> bool {
    WAYS_OUT.split_whitespace().any(|start| class.path().starts_with(start))
        && !lists(HARMLESS, class.path())
        && !symbols.is_subclass(class, &ClassName::new("java/lang/Throwable"))
}

fn shown(class: &Class, member: &str) -> String {
    if member == "<init>" { format!("new {}", class.name) } else { format!("{}.{member}", class.name) }
}

/// The class is the one that declares the member.
pub fn objection_to_member(
    class: &Class,
    name: &str,
    visibility: Visibility,
    symbols: &Symbols,
) -> Option<String> {
    let why = match objection_to_class(&class.name, symbols) {
        Some(why) => why,
        None if symbols.is_in_jdk_package(&class.name) && !is_pure(&class.name, name) => OUTSIDE,
        None if visibility < Visibility::Public => "is not public",
        None => return None,
    };
    Some(format!("it uses `{}`, which {why}", shown(class, name)))
}

pub const OUTSIDE: &str = "is not among the pure parts of the JDK: no reflection, files, sockets, processes, threads, clocks or chance";

/// What follows "which".
pub fn objection_to_class(class: &ClassName, symbols: &Symbols) -> Option<&'static str> {
    if !symbols.is_in_jdk_package(class) {
        return symbols.file_of(class).is_none().then_some("is a library's, and not the project's own");
    }
    let top = class.outermost();
    let under = |package: &str| top.path().strip_prefix(package)?.strip_prefix('/');
    let is_listed = PURE_PACKAGES.iter().any(|package| under(package).is_some())
        || PURE_CLASSES.iter().any(|(package, names)| under(package).is_some_and(|own| lists(names, own)))
        || symbols.is_subclass(class, &ClassName::new("java/lang/Throwable"));
    (!is_listed).then_some(OUTSIDE)
}

fn is_pure(class: &ClassName, member: &str) -> bool {
    let qualified = format!("{}.{member}", class.path());
    let is_impure = |start: &str| member.starts_with(start) || qualified == start;
    ONLY.iter().all(|(own, members)| *own != class.path() || lists(members, member))
        && !IMPURE.split_whitespace().any(is_impure)
}

fn lists(words: &str, word: &str) -> bool {
    words.split_whitespace().any(|own| own == word)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_permitted(class: &str, method: &str) -> bool {
        let own = "public class Own extends Thread { public void open() {} void hidden() {} \
                   public java.io.File[] homes() {} public void load(java.lang.reflect.Type type) {} void subject() {} }";
        let symbols = Symbols::of_sources(&[("Own.java", own)]);
        let find = |class: &str, name: &str| {
            let class = symbols.class(&ClassName::new(class)).unwrap();
            let all = class.members().chain(symbols.methods(&class.name).to_vec());
            all.into_iter().find(|own| &*own.name == name).unwrap()
        };
        objection_to_call(&find(class, method), &ClassName::new(class), &find("Own", "subject"), &symbols)
            .is_none()
    }

    #[test]
    fn the_public_api_and_what_only_computes_are_permitted() {
        for (class, method) in [
            ("Own", "open"),
            ("Own", "subject"),
            ("Own", "load"),
            ("java/lang/StringBuilder", "length"),
            ("java/lang/Class", "getName"),
            ("java/lang/System", "arraycopy"),
            ("java/nio/ByteBuffer", "getLong"),
            ("java/time/format/DateTimeFormatter", "ofPattern"),
            ("java/util/Map.Entry", "getKey"),
            ("java/util/concurrent/atomic/AtomicInteger", "get"),
            ("java/io/IOException", "getMessage"),
        ] {
            assert!(is_permitted(class, method), "{class}.{method}");
        }
    }

    #[test]
    fn nothing_that_reaches_outside_is_permitted_even_through_a_class_of_the_project() {
        for (class, method) in [
            ("Own", "hidden"),
            ("Own", "homes"),
            ("java/net/URI", "toURL"),
            ("java/util/Date", "<init>"),
            ("Own", "start"),
            ("Own", "wait"),
            ("java/io/FileWriter", "<init>"),
            ("java/io/PrintWriter", "<init>"),
            ("java/io/ObjectInputStream", "readObject"),
            ("java/lang/Class", "forName"),
            ("java/lang/Class", "getMethod"),
            ("java/lang/Integer", "getInteger"),
            ("java/lang/ProcessBuilder", "start"),
            ("java/lang/Runtime", "exec"),
            ("java/lang/System", "getenv"),
            ("java/lang/invoke/MethodHandles", "lookup"),
            ("java/net/Socket", "<init>"),
            ("java/nio/file/Files", "write"),
            ("java/time/Instant", "now"),
            ("java/util/Formatter", "<init>"),
            ("java/util/List", "parallelStream"),
            ("java/util/Locale", "setDefault"),
            ("java/util/Timer", "<init>"),
            ("java/util/concurrent/TimeUnit", "sleep"),
        ] {
            assert!(!is_permitted(class, method), "{class}.{method}");
        }
    }
}
