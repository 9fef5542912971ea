//! The forms of comment, one method at a time.

use super::*;

fn with_comment(comment: &str) -> Symbols {
    read(&format!(
        "import java.util.List; class A {{ static final int MAX = 1 << 4; static final String NAME = \"a\\\"b\"; int size() {{ return 0; }}
{comment}
<T, X extends Exception> int f(int n, T t) throws X, java.text.ParseException {{ return 0; }} }}"
    ))
}

#[track_caller]
fn check(comment: &str, expected: &[&str]) {
    assert_eq!(sections(&with_comment(comment), "p/A", "f"), expected, "{comment}");
}

#[track_caller]
fn check_text(cases: &[(&str, &str)]) {
    for (written, expected) in cases {
        check(&format!("/** {written} */"), &[&format!("text: {expected}")]);
    }
}

#[test]
fn tags_come_in_order_with_their_mistakes() {
    check(
        "/** Text, a@b.c.
          * @throws IllegalStateException first
          * @param <T> no value
          * @param n, the count
          *   goes on
          * @param old stale
          * @see #size
          * @param n again
          * @returns it
          * @exception {@link Error} second
          * @param t
          **/",
        &[
            "text: Text, a@b.c.",
            "throws IllegalStateException: first",
            "param n#0: the count goes on",
            "param old: stale",
            "param n#0: again",
            "return: it",
            "throws Error: second",
            "param t#1: ",
        ],
    );
}

#[test]
fn inline_return_is_a_summary_and_a_tag() {
    check(
        "/** {@return the set {@code {a}} } More. */",
        &["text: Returns the set «{a}». More.", "return: the set «{a}»"],
    );
}

#[test]
fn notes_are_not_contract() {
    check("/** A.\n@apiNote B.\n@implSpec C.\n@implNote D.\n@deprecated E. */", &["text: A.", "text: C."]);
}

#[test]
fn only_the_last_comment_before_a_declaration_counts() {
    check("/** First. */ /** Second. */ // note\n/* other */ /**/", &["text: Second."]);
    check("/** First. */ @Deprecated /** Second. */", &["text: First."]);
    check("@Deprecated /** Late. */", &[]);
    check("/** Block. */ { }", &[]);
    check("/** Field. */ int x; /// trailing", &[]);
    check("/** First. */\n/// Second.", &["text: Second."]);
    check("/// First.\n\n/// Second.", &["text: Second."]);
    check("/** Real. */\n////////////", &["text: Real."]);
}

#[test]
fn mathematics_survives() {
    check_text(&[
        ("0 &lt;= n &le; 2<sup>31</sup>&nbsp;&minus; 1 ≥ &#120;&#x79;", "0 <= n ≤ 2^31 − 1 ≥ xy"),
        ("2<sup>{@code n} - 1</sup>, a<sub>i</sub>, n<sup>th</sup>", "2^(n - 1), a_i, nth"),
        ("{@code a &lt; b} <code>a &lt; 2<sup>n</sup></code> {@literal a<b>c}", "«a &lt; b» «a < 2^n» a<b>c"),
        ("a<b and c>d, i<n, a && b, &unknown;", "a<b and c>d, i<n, a && b, &unknown;"),
        ("List<String> or Function<A> or un<B>usual</B>", "List<String> or Function<A> or unusual"),
    ]);
}

#[test]
fn html_gives_structure_even_when_unclosed() {
    check_text(&[
        ("<p>One.</p>\n<P>Two<br/>three <a href=\"x>y\">four</a><!-- no --><p>", "One. ¶ Two three four"),
        ("If:<ul><li><p>a</li> <li>b</ul>Then.", "If: • a • b ¶ Then."),
        ("<table border><tr><td>a<td>b</table>", "a ¶ b"),
        ("is<tt> null </tt>or <b>empty", "is «null» or empty"),
        ("<code>null<code> or <code>empty, at last", "«null» or «empty», at last"),
        ("<code>{@link #size()} == 0</code> <code>{@link List}</code>", "«size() == 0» ⟦List⟧"),
    ]);
    check("/** {@code null\n@param n a } b\n@return c */", &["text: null", "param n#0: a } b", "return: c"]);
}

#[test]
fn examples_keep_their_lines_and_their_at_signs() {
    let symbols =
        with_comment("/** Rows:\n * <pre>\n * f(1) = &quot;a&quot;\n *  f(*) = <b>2</b>\n * </pre> */");
    let spans = &symbols.sections(&symbols.expect_member("p/A", "f"))[0].spans;
    assert_eq!(
        (&spans[1].kind, &*spans[1].text),
        (&SpanKind::Preformatted, "\n f(1) = \"a\"\n  f(*) = 2\n ")
    );

    check("/** <pre>\n@Override a</pre> b\n@return c */", &["text: ⌈@Override a⌋ b", "return: c"]);
    check("/** <pre>{@code\n@param x <b>\n}</pre>\n@return c */", &["text: ⌈@param x <b>⌋", "return: c"]);
    check("/** {@snippet lang=java :\n@return {a}\n} b */", &["text: ⌈@return {a}⌋ b"]);
    check("/** <pre>open\n@return c */", &["text: ⌈open⌋", "return: c"]);
}

#[test]
fn links_and_values_are_resolved() {
    let symbols = with_comment(
        "/** {@link #size()} {@linkplain List#add(int, Object o) adding {@code it}} {@link java.base/java.util.Map.Entry}
          {@link Gone#x} {@link Integer.MAX_VALUE} {@value #MAX} {@value %d Long#MAX_VALUE} {@value NAME} {@value #GONE} */",
    );
    let spans = &symbols.sections(&symbols.expect_member("p/A", "f"))[0].spans;
    assert_eq!(
        marked(spans),
        r#"⟦size()⟧ ⟦adding it⟧ ⟦java.base/java.util.Map.Entry⟧ ⟦Gone.x⟧ ⟦Integer.MAX_VALUE⟧ ⟨16⟩ ⟨9223372036854775807L⟩ ⟨"a\"b"⟩ ⟨GONE⟩"#
    );
    let links = spans.iter().filter_map(|span| match &span.kind {
        SpanKind::Link(Reference { class, member, parameters, has_label }) => {
            Some(format!("{:?} {member:?} {parameters:?} {has_label}", class.as_ref().map(ClassName::path)))
        }
        _ => None,
    });
    assert_eq!(
        links.collect::<Vec<_>>(),
        [
            r#"Some("p/A") Some("size") Some([]) false"#,
            r#"Some("java/util/List") Some("add") Some(["int", "Object"]) true"#,
            r#"Some("java/util/Map.Entry") None None false"#,
            r#"None Some("x") None false"#,
            r#"Some("java/lang/Integer") Some("MAX_VALUE") None false"#,
        ]
    );
}

#[test]
fn exceptions_resolve_without_an_import() {
    let symbols = Symbols::of_sources(&[
        (
            "p/A.java",
            "package p; class A { /**\n@throws ParseException\n@throws X\n@throws Own\n@throws Twice\n@throws IOException\n*/
             <X extends Error> void f() throws java.text.ParseException {} }",
        ),
        ("q/Own.java", "package q; public class Own extends Error {}"),
        ("q/Twice.java", "package q; public class Twice extends Error {}"),
        ("r/Twice.java", "package r; public class Twice extends Error {}"),
    ]);
    let expected = ["ParseException", "X:Error", "Own", "unresolved Twice", "IOException"];
    assert_eq!(sections(&symbols, "p/A", "f"), expected.map(|name| format!("throws {name}: ")));
}

#[test]
fn markdown_is_read() {
    check(
        "/// # Title
         /// Is `a < b`, ``x`y``, **very** _much_, a*b*c, MAX_VALUE, \\*, t[i], [0, n], [gone].
         /// See [List#add(int\\[\\])], [the size][#size()], [web](http://a.b) and `{@code @x}`.
         ///
         /// - one
         /// 2. two
         ///
         /// ```java
         /// @param n literal
         /// ```
         ///
         ///     @return literal
         ///
         /// @param n not `null`
         /// @return {@code 0}",
        &[
            "text: Title ¶ Is «a < b», «x`y», very much, a*b*c, MAX_VALUE, *, t[i], [0, n], [gone]. \
             See ⟦List.add(int[])⟧, ⟦the size⟧, web and «{@code @x}». • one • two ¶ \
             ⌈@param n literal⌋ ¶ ⌈@return literal⌋",
            "param n#0: not «null»",
            "return: «0»",
        ],
    );
    check("/// | a | b |\n/// |---|---|\n/// | 1 | 2 |", &["text: a ¶ b ¶ 1 ¶ 2"]);
    check("/// An open ` tick\n/// @param n `x`", &["text: An open ` tick", "param n#0: «x»"]);
}

#[test]
fn every_word_is_on_its_line() {
    let symbols = with_comment(
        "/**\n * w3 <a\n * href=x>w4</a> {@code\n * w5} w5\n * w6\n * @param n\n *   w8 {@link A\n * w8} w9\n */",
    );
    let sections = symbols.sections(&symbols.expect_member("p/A", "f"));
    assert_eq!(sections.iter().map(|section| section.place.line).collect::<Vec<_>>(), [3, 7]);
    let mut lines = Vec::new();
    for span in sections.iter().flat_map(|section| &section.spans) {
        for (text, line) in span.text.split('\n').zip(span.place.line..) {
            lines.extend(text.split_whitespace().map(|_| line));
        }
    }
    // A link starts where its target does.
    assert_eq!(lines, [3, 4, 5, 5, 6, 8, 8, 9]);
}

#[test]
fn classes_and_packages_have_descriptions() {
    let symbols = Symbols::of_sources(&[
        ("p/A.java", "/** Licence. */ package p; /** No {@code null}.\n@since 1 */ @Deprecated class A {}"),
        (
            "p/package-info.java",
            "/** Never {@link A}. */ @NullMarked package p; import org.jspecify.annotations.NullMarked;",
        ),
    ]);
    let class = symbols.expect_class("p/A");
    assert_eq!(marked(&symbols.class_description(&class)), "No «null».");
    assert_eq!(marked(&symbols.package_description(&class.name)), "Never ⟦A⟧.");
    assert_eq!(symbols.package_annotations(&class.name), ["org.jspecify.annotations.NullMarked".into()]);
    assert_eq!(symbols.package_description(&ClassName::new("java/util/List")), []);
}

#[test]
fn no_break_spaces_do_not_hide_a_tag() {
    let read = |comment: &str| sections(&with_comment(comment), "p/A", "f").join("\n").replace('\u{A0}', " ");
    let plain = "/** Text.\n * @param n the count\n * @throws Error if not\n */";
    assert_eq!(read(&plain.replace(' ', "\u{A0}")), read(plain));
}
