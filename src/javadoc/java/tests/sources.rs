//! Declarations, encodings and broken files.

use super::*;

#[track_caller]
fn sound(text: &str) -> Symbols {
    let symbols = read(text);
    assert_eq!(symbols.warnings(), []);
    symbols
}

#[test]
fn reads_every_form_of_signature() {
    let symbols = sound(
        "import java.util.*;
        abstract class A<K extends Comparable<K> & Cloneable> {
            protected A(final int a[], String... rest) throws Exception {}
            <U extends V, V extends Number> U[] pick(Map<? super K, ? extends List<V>> map, List<?>[][] all) { return null; }
            int old(A<K> this, long b[][])[] { return null; }
            abstract Class<?>[] classes(Class c, java.util.Map.Entry<K, int[]> e);
            native void record(int sealed, int permits, int when, int yield, int $a_£);
            static { } { } ;
            class Inner<T> { Inner(A<K> A.this, T t) {} A<K>.Inner<String> self(K k) { return null; } }
        }",
    );
    assert_eq!(
        signatures(&symbols.expect_class("p/A")),
        [
            "void <init>(int[] a,String[] rest...)",
            "U:Number[] pick(Map<? super K:Comparable,? extends List<V:Number>> map,List<?>[][] all)",
            "int[] old(long[][] b)",
            "Class<?>[] classes(Class c,Entry<K:Comparable,int[]> e)",
            "void record(int sealed,int permits,int when,int yield,int $a_£)",
        ]
    );
    let inner = ["void <init>(T:Object t)", "Inner<String> self(K:Comparable k)"];
    assert_eq!(signatures(&symbols.expect_class("p/A.Inner")), inner);
}

#[test]
fn reads_the_syntax_that_the_grammar_lacks() {
    let symbols = sound(
        r#"import module java.sql;
        sealed class A permits A.B {
            A(int n) { if (n < 0) throw new Error("}"); super(); }
            Logger f(Object o, String @Deprecated ... a) {
                char c = '}'; /* } */ // }
                String s = """
                    } " \""" }""";
                class Local { void hidden() {} }
                return switch (o) { case java.awt.P(int x) -> null; case final String t -> null; case B _, A _ -> null; };
            }
            non-sealed class B extends A { B() { super(1); } }
        }"#,
    );
    let class = symbols.expect_class("p/A");
    assert_eq!(signatures(&class), ["void <init>(int n)", "Logger f(Object o,String[] a...)"]);
    assert_eq!(class.nested, [ClassName::new("p/A.B")]);
}

#[test]
fn a_compact_source_file_declares_a_class() {
    let text = "String name = \"\";\nList<String> all() { return null; }\nrecord R() {}\nvoid main() {}";
    let symbols = Symbols::of_sources(&[("Hello.java", text)]);
    assert_eq!(
        signatures(&symbols.expect_class("Hello")),
        ["List<String> all()", "void main()", "void <init>()"]
    );
    assert_eq!(symbols.expect_class("Hello.R").kind, ClassKind::Record);
    assert_eq!(symbols.warnings(), []);
}

#[test]
fn adds_implicit_members() {
    let symbols = sound(
        "public class A {
            enum E { @Deprecated X(1) { }, Y, ; E() {} E(int n) {} }
            protected record R<T>(T first, int... rest) { public T first() { return first; } R(T t) { this(t, 0); } }
            record Compact(int n) { Compact { } }
            @interface N { int[] sizes() default {1, 2}; String value(); }
        }",
    );
    let of = |path| signatures(&symbols.expect_class(path));
    assert_eq!(symbols.expect_member("p/A", "<init>").modifiers.visibility, Visibility::Public);
    assert_eq!(
        of("p/A.E"),
        ["void <init>()", "void <init>(int n)", "E[] values()", "E valueOf(String name)"]
    );
    assert_eq!(join(symbols.expect_class("p/A.E").fields.iter().map(|field| field.name.to_string())), "X,Y");
    let record = [
        "T:Object first()",
        "void <init>(T:Object t)",
        "void <init>(T:Object first,int[] rest...)",
        "int[] rest()",
    ];
    assert_eq!(of("p/A.R")[..4], record);
    assert_eq!(of("p/A.Compact")[..2], ["void <init>(int n)", "int n()"]);
    assert_eq!(of("p/A.N"), ["int[] sizes()", "String value()"]);
}

#[test]
fn tells_declarators_from_type_arguments() {
    let symbols = sound(
        "import java.util.*;
        class A { Object a = new HashMap<String, List<int[]>>(), b, c[] = {1, 2}, d = 1 < 2, e = Map.<A, A>of(); int f; }",
    );
    let fields = symbols
        .expect_class("p/A")
        .fields
        .iter()
        .map(|f| format!("{} {}", show(&f.ty), f.name))
        .collect::<Vec<_>>();
    assert_eq!(fields, ["Object a", "Object b", "Object[] c", "Object d", "Object e", "int f"]);
}

#[test]
fn keeps_annotations_that_are_about_the_whole_value() {
    let symbols = sound(
        "import org.jspecify.annotations.Nullable; import javax.annotation.Nonnull;
        @Unknown(a = {\")\"}) class A {
            @Deprecated public <T> @Nullable T f(
                @Nonnull String[] a, @Nullable String[] b, String @Nullable [] c, java.util.List<@Nullable T> d,
                java.lang.@Nullable String e, String[] @Nullable [] f, String @Nullable ... g) { return null; }
        }",
    );
    let names = |all: &[Name]| join(all.iter().map(Name::to_string));
    let (method, nullable) = (symbols.expect_member("p/A", "f"), "org.jspecify.annotations.Nullable");
    assert_eq!(names(&method.class.annotations), "Unknown");
    assert_eq!(names(&method.annotations), format!("java.lang.Deprecated,{nullable}"));
    let of_parameters: Vec<_> =
        method.parameters.iter().map(|parameter| names(&parameter.annotations)).collect();
    assert_eq!(of_parameters, ["javax.annotation.Nonnull", "", nullable, "", nullable, "", nullable]);
}

#[test]
fn unknown_constants_have_no_value() {
    let symbols = sound(
        "class A { static final int A = B, B = A, C = 1 / 0, D = f(), E = 1 > 0 ? 1 : 2, F = G; static int G = 1; }",
    );
    assert!(symbols.expect_class("p/A").fields.iter().all(|field| field.constant.is_none()));
}

#[test]
fn reads_every_encoding_with_its_lines() {
    let text = "class A {\n/** caf\u{e9} */\nvoid f() {}\n}";
    let utf16 = |bom: &str, bytes: fn(u16) -> [u8; 2]| {
        (bom.to_owned() + text).encode_utf16().flat_map(bytes).collect()
    };
    let files: [Vec<u8>; 9] = [
        text.into(),
        format!("\u{FEFF}{text}\u{1A}").into(),
        text.chars().map(|c| c as u8).collect(),
        utf16("\u{FEFF}", u16::to_le_bytes),
        utf16("\u{FEFF}", u16::to_be_bytes),
        utf16("", u16::to_le_bytes),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replace('é', "\\uu00e9").replace("void f", "// \\u000a void \\u0066").into(),
    ];
    for bytes in files {
        let symbols = Symbols::of_files(&[SourceFile::in_memory("A.java", &bytes)]);
        assert_eq!(sections(&symbols, "A", "f"), ["text: café"], "{bytes:?}");
        assert_eq!(symbols.expect_member("A", "f").place.as_ref().unwrap().line, 3);
        assert_eq!(symbols.warnings(), []);
    }
}

#[test]
fn an_escaped_backslash_starts_no_escape() {
    let symbols = sound(r"class A { /** \\u0041 \u005Cu0041 \uD83D\uDE00 \uD83D C:\users */ void f() {} }");
    assert_eq!(sections(&symbols, "p/A", "f"), [r"text: \\u0041 \u0041 😀 \uD83D C:\users"]);
}

#[test]
fn a_broken_declaration_costs_one_warning_and_only_itself() {
    for broken in [
        "public void bad(int) {}",
        "public void bad( {}",
        "public int bad = 1",
        "public int bad = ;",
        "public int bad",
        "private",
        "public bad() {}",
        "public void bad() # {}",
        "return x;",
        "public class Bad extends { void lost() {} }",
        "public java.util.List<String bad() {}",
    ] {
        let symbols = read(&format!(
            "class A {{\n/** One. */ void one() {{}}\n/** Bad. */ {broken}\npublic void two() {{}}\n\
             /** Three. */ void three() {{}}\n{broken}\n}}"
        ));
        assert_eq!(
            symbols.warnings().iter().map(|warning| warning.place.line).collect::<Vec<_>>(),
            [3],
            "{broken}"
        );
        let texts = ["one", "two", "three"].map(|name| sections(&symbols, "p/A", name).concat());
        assert_eq!(texts, ["text: One.", "", "text: Three."], "{broken}");
        assert_eq!(symbols.expect_class("p/A").methods.len(), 4, "{broken}");
    }
}

#[test]
fn unmatched_braces_move_no_member_to_another_class() {
    let text = |body| {
        format!(
            "\nclass A {{\n  class B {{\n    void one() {{}}\n    void two() {{\n      {body}\n    }}\n  }}\n  void three() {{}}\n}}"
        )
    };
    for body in ["if (true) {", "}"] {
        let symbols = read(&text(body));
        assert_eq!(symbols.warnings().iter().map(|warning| warning.place.line).collect::<Vec<_>>(), [5]);
        assert_eq!(signatures(&symbols.expect_class("p/A.B")), ["void one()", "void two()", "void <init>()"]);
    }
}

#[test]
fn says_where_a_file_goes_wrong() {
    for (text, line, what) in [
        ("class A {\n/* open\n}", 2, "comment is never closed"),
        ("class A {\nvoid f() {\nString s = \"open;\n}\n}", 3, "quote is never closed"),
        ("class A {\nvoid f() {", 2, "the file ends"),
        ("class A {}\n}", 2, "closes nothing"),
        ("class A {}\nvoid f() {}", 2, "outside any class"),
        ("class A {}\nclass A {}", 2, "declared twice"),
        ("\nimport java.util.List\nclass A {}", 2, "import"),
    ] {
        let symbols = read(text);
        let [warning] = &symbols.warnings()[..] else { panic!("{text}: {:?}", symbols.warnings()) };
        assert!(warning.place.line == line && warning.message.contains(what), "{text}: {warning:?}");
        symbols.expect_class("p/A");
    }
}

#[test]
fn deep_nesting_is_a_warning_or_no_matter() {
    let nest = |open: &str, close: &str| open.repeat(10_000) + &close.repeat(10_000);
    for (member, warnings) in [
        (nest("class B { ", "} "), 1),
        (format!("{} x;", nest("B<", ">")), 1),
        (format!("int{} x;", nest("[]", "")), 1),
        (format!("{}B x;", nest("b.", "")), 1),
        (format!("void g{} {{}}", nest("(", ")")), 1),
        (format!("<{}T> void g() {{}}", nest("T extends T, ", "")), 1),
        (format!("void g() {}", nest("{", "}")), 0),
        (format!("static final int X = {}1{};", "(-".repeat(1000), ")".repeat(1000)), 0),
    ] {
        let symbols =
            read(&format!("class A {{ {member} /** {} */ void f() {{}} }}", nest("{@link A <sup>", "}")));
        assert_eq!(sections(&symbols, "p/A", "f").len(), 1);
        assert_eq!(symbols.warnings().len(), warnings);
    }
}
