//! What a method's documentation takes from the methods that it overrides.

use super::*;

const BASE: &str = "
class B {
    /** Base.
     * @implSpec Only here.
     * @param x not null
     * @param y more than x
     * @return the sum
     * @throws IllegalArgumentException if x is odd
     * @throws IllegalArgumentException if y is odd
     * @throws java.io.IOException if closed
     */
    int f(Object x, int y) throws java.io.IOException { return 0; }
}";

fn overriding(comment: &str, throws: &str) -> Symbols {
    read(&format!(
        "{BASE}\nclass A extends B {{ {comment} int f(Object a, int b) {throws} {{ return 0; }} }}"
    ))
}

#[test]
fn no_comment_inherits_the_contract_with_the_parents_names() {
    let symbols = overriding("", "");
    assert_eq!(
        sections(&symbols, "p/A", "f"),
        [
            "text from B: Base.",
            "param a#0 from B: not null",
            "param b#1 from B: more than x",
            "return from B: the sum",
            "throws IllegalArgumentException from B: if x is odd",
            "throws IllegalArgumentException from B: if y is odd",
        ]
    );
    let second = &symbols.sections(&symbols.expect_member("p/A", "f"))[2];
    assert_eq!((second.place.line, &second.aliases[..]), (6, &[("x".into(), 0), ("y".into(), 1)][..]));
}

#[test]
fn a_checked_exception_is_inherited_where_it_can_be_thrown() {
    for (clause, is_inherited) in
        [("Exception", true), ("java.io.EOFException", true), ("InterruptedException", false)]
    {
        let all = sections(&overriding("", &format!("throws {clause}")), "p/A", "f");
        assert_eq!(all.contains(&"throws IOException from B: if closed".into()), is_inherited, "{clause}");
    }
}

#[test]
fn own_text_replaces_the_parents() {
    let symbols =
        overriding("/** Own.\n@param b any\n@throws IllegalArgumentException never\n@return 0 */", "");
    let expected = [
        "text: Own.",
        "param b#1: any",
        "throws IllegalArgumentException: never",
        "return: 0",
        "param a#0 from B: not null",
    ];
    assert_eq!(sections(&symbols, "p/A", "f"), expected);
}

#[test]
fn inherit_doc_works_in_the_middle_of_a_sentence() {
    let symbols = overriding(
        "/** {@return {@inheritDoc}, doubled} {@inheritDoc}\n@param a {@inheritDoc}\n@param b even and {@inheritDoc}
         @throws IllegalArgumentException {@inheritDoc} and big */",
        "",
    );
    assert_eq!(
        sections(&symbols, "p/A", "f"),
        [
            "text from B: Returns the sum, doubled. Base.",
            "return from B: the sum, doubled",
            "param a#0 from B: not null",
            "param b#1 from B: even and more than x",
            "throws IllegalArgumentException from B: if x is odd and big",
            "throws IllegalArgumentException from B: if y is odd and big",
        ]
    );
    let all = symbols.sections(&symbols.expect_member("p/A", "f"));
    assert_eq!([all[2].place.line, all[3].place.line], [5, 16]);
}

#[test]
fn the_search_is_depth_first_unless_a_type_is_named() {
    let symbols = read(
        "class A extends B implements J { public int f() {} /** {@inheritDoc J} */ public int g() {} }
         class B implements I { /** B, {@inheritDoc} */ public int f() {} /** B. */ public int g() {} }
         interface I { /** I.\n@return from I */ int f(); }
         interface J extends K { /** J.\n@return from J */ int f(); }
         interface K { /** K. */ int g(); }",
    );
    assert_eq!(sections(&symbols, "p/A", "f"), ["text from I: B, I.", "return from I: from I"]);
    assert_eq!(sections(&symbols, "p/A", "g"), ["text from K: K."]);
}

#[test]
fn object_is_searched_last() {
    let symbols = Symbols::of_sources(&[
        (
            "java/lang/Object.java",
            "package java.lang; public class Object { /** Object. */ public int hashCode() {} }",
        ),
        (
            "A.java",
            "class A implements I { public int hashCode() {} } interface I { /** I. */ int hashCode(); }",
        ),
    ]);
    assert_eq!(sections(&symbols, "A", "hashCode"), ["text from I: I."]);
}

#[test]
fn a_gap_that_cannot_be_filled_stays_visible() {
    let symbols = read(
        "class A { /** {@inheritDoc} Own.\n@return null if {@inheritDoc} */ public String toString() {} }",
    );
    assert_eq!(sections(&symbols, "p/A", "toString"), ["text: Own.", "return: null if {@inheritDoc}"]);
}

#[test]
fn inherited_links_resolve_where_they_were_written() {
    let symbols = Symbols::of_sources(&[
        ("p/A.java", "package p; import java.sql.Date; class A implements q.I { public void f() {} }"),
        (
            "q/I.java",
            "package q; import java.util.Date; public interface I { /** {@link Date} */ void f(); }",
        ),
    ]);
    let span = &symbols.sections(&symbols.expect_member("p/A", "f"))[0].spans[0];
    let SpanKind::Link(reference) = &span.kind else { panic!("{span:?}") };
    assert_eq!((&reference.class, &*span.place.file), (&Some(ClassName::new("java/util/Date")), "q/I.java"));
}

#[test]
fn a_records_parameters_belong_to_its_canonical_constructor() {
    let comment = "/** A pair.\n@param <T> any\n@param a first\n@param b second */";
    let symbols = read(&format!(
        "{comment} record A<T>(T a, int b) {{ }}
         {comment} record B<T>(T a, int b) {{ /** @param b own */ B {{ }} }}
         {comment} record C<T>(T a, int b) {{ C(T a) {{ this(a, 0); }} }}"
    ));
    assert_eq!(sections(&symbols, "p/A", "<init>"), ["param a#0: first", "param b#1: second"]);
    assert_eq!(sections(&symbols, "p/B", "<init>"), ["param b#1: own", "param a#0: first"]);
    assert_eq!(sections(&symbols, "p/C", "<init>"), [""; 0]);
}

#[test]
fn circles_and_doubling_come_to_an_end() {
    let class = |name: usize, parent: usize| {
        format!(
            "class C{name} extends C{parent} {{ /** a {{@inheritDoc}} {{@inheritDoc}} */ void f() {{}} }}"
        )
    };
    let symbols = read(&(0..40).map(|n| class(n, (n + 1) % 40)).collect::<String>());
    assert!(sections(&symbols, "p/C0", "f")[0].len() < 10_000);
}
