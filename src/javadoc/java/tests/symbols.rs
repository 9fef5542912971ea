//! Name resolution, subtyping and inherited members.

use super::*;

fn name(path: &str) -> ClassName {
    ClassName::new(path)
}

#[test]
fn resolves_names_by_javas_precedence() {
    let symbols = Symbols::of_sources(&[
        (
            "p/A.java",
            "package p; import q.List; import gone.Set; import java.util.*; import q.*; import q.Base.*;
             import static q.Keys.Kind; import static java.lang.Character.*;
             class A extends Base { class Inner implements Map<A, A> {} } class Beside {}",
        ),
        ("p/Integer.java", "package p; class Integer {} class Hidden {}"),
        ("p/List.java", "package p; class List {}"),
        ("p/Set.java", "package p; class Set {}"),
        ("q/List.java", "package q; public class List {}"),
        ("q/Keys.java", "package q; public class Keys { public enum Kind {} }"),
        ("q/Shy.java", "package q; class Shy {}"),
        (
            "q/Base.java",
            "package q; public class Base { protected class Node {} private class Date {} class Stack {} }",
        ),
    ]);
    let scope = symbols.expect_class("p/A.Inner");
    for (written, expected) in [
        ("Entry", Some("java/util/Map.Entry")),
        ("Inner", Some("p/A.Inner")),
        ("Node", Some("q/Base.Node")),
        ("A.Node", Some("q/Base.Node")),
        ("Date", Some("java/util/Date")),
        ("Stack", Some("java/util/Stack")),
        ("Beside", Some("p/Beside")),
        ("Hidden", Some("p/Hidden")),
        ("List", Some("q/List")),
        ("Integer", Some("p/Integer")),
        ("String", Some("java/lang/String")),
        ("Kind", Some("q/Keys.Kind")),
        ("Subset", Some("java/lang/Character.Subset")),
        ("java.util.HashMap.Entry", Some("java/util/Map.Entry")),
        ("Set", None),
        ("Shy", None),
        ("Map.Gone", None),
        ("java.util", None),
        ("../A", None),
        ("", None),
    ] {
        assert_eq!(symbols.resolve(written, &scope), expected.map(name), "{written}");
    }
}

#[test]
fn a_class_heading_does_not_see_its_own_members() {
    let symbols = read("class A extends B<C> { class B {} class C {} } class B<T> {} class C {}");
    let Some(Type::Class { name, arguments }) = &symbols.expect_class("p/A").superclass else { panic!() };
    assert_eq!((name.path(), &arguments[..]), ("p/B", &[Type::class("p/C")][..]));
}

#[test]
fn a_missing_class_is_named_as_it_was_imported() {
    let symbols = read("import a.b.Gone; class A { void f(Gone.Inner<A> g, Other[] o) {} }");
    assert_eq!(
        signature(&symbols.expect_member("p/A", "f")),
        "void f(unresolved a.b.Gone.Inner g,unresolved Other[] o)"
    );
}

#[test]
fn static_imports_are_those_that_have_the_member() {
    let symbols = read(
        "import static java.lang.Math.*; import static java.util.Objects.*; import static java.lang.Long.max; class A {}",
    );
    let scope = symbols.expect_class("p/A");
    assert_eq!(symbols.static_imports("max", &scope), [name("java/lang/Long"), name("java/lang/Math")]);
    assert_eq!(symbols.static_imports("PI", &scope), [name("java/lang/Math")]);
    assert_eq!(symbols.static_imports("getClass", &scope), []);
}

#[test]
fn supertypes_are_depth_first_and_survive_circles() {
    let symbols = read(
        "class A extends B implements I, J {} class B implements J {} interface I extends K {} interface J {} interface K {}
         class X extends Y { void f() {} } class Y extends X { void f() {} } class Z extends Z.W.V { class W extends Z {} }",
    );
    let of = |path| join(symbols.supertypes(&name(path)).iter().map(|class| class.name.simple().to_owned()));
    assert_eq!(of("p/A"), "A,B,J,I,K,Object");
    assert_eq!(of("p/I"), "I,K,Object");
    assert_eq!(of("p/X"), "X,Y,Object");
    assert_eq!(of("p/Z"), "Z,Object");
    assert_eq!(of("java/lang/Object"), "Object");
    assert_eq!(of("p/Gone"), "");
    assert_eq!(symbols.methods(&name("p/X")).iter().filter(|method| &*method.name == "f").count(), 1);
}

#[test]
fn substitutes_type_arguments() {
    let symbols = read(
        "import java.util.*; class A<T extends ArrayList<String>> {
            ArrayList<String> list; ArrayList raw; T variable; HashMap<String, ? extends Number> map; List<?> any; int[] array;
        }",
    );
    let field = |field| symbols.field(&name("p/A"), field).unwrap().1.ty;
    let viewed = |ty, ancestor| symbols.as_supertype(&field(ty), &name(ancestor)).as_ref().map(show);
    assert_eq!(viewed("list", "java/lang/Iterable").unwrap(), "Iterable<String>");
    assert_eq!(viewed("raw", "java/lang/Iterable").unwrap(), "Iterable");
    assert_eq!(viewed("variable", "java/util/List").unwrap(), "List");
    assert_eq!(viewed("any", "java/lang/Object").unwrap(), "Object");
    assert_eq!(viewed("array", "java/lang/Cloneable").unwrap(), "Cloneable");
    assert_eq!(viewed("list", "java/util/Map"), None);

    let result = |ty, class, method| {
        let method = symbols.expect_member(class, method);
        show(&symbols.member_type(&field(ty), &method.class, &method.returns))
    };
    assert_eq!(result("list", "java/util/List", "iterator"), "Iterator<String>");
    assert_eq!(result("raw", "java/util/List", "iterator"), "Iterator");
    assert_eq!(result("map", "java/util/Map", "get"), "? extends Number");
    assert_eq!(result("any", "java/util/List", "get"), "? extends Object");
}

#[test]
fn assigns_as_in_a_method_call() {
    let symbols = read("");
    let ty = |written: &str| {
        let element = written.trim_end_matches("[]");
        let ty = match (element, Primitive::from_keyword(element)) {
            ("null", _) => Type::Null,
            (_, Some(primitive)) => Type::Primitive(primitive),
            _ => Type::class(&format!("java/lang/{element}")),
        };
        if element == written { ty } else { Type::Array(Box::new(ty)) }
    };
    let holds =
        |pair: &str| pair.split_once(' ').is_some_and(|(from, to)| symbols.is_assignable(&ty(from), &ty(to)));
    let allowed = "byte short,char int,long float,int Integer,int Number,Integer long,null String,null int[],\
                   String CharSequence,String[] Object[],int[] Object,int[] Cloneable,Runnable Object";
    let refused = "byte char,char short,short char,long int,boolean int,int Long,null int,Object String,\
                   int[] long[],int[] Object[],Class Class[],Class[] Class,Number int";
    allowed.split(',').for_each(|pair| assert!(holds(pair), "{pair}"));
    refused.split(',').for_each(|pair| assert!(!holds(pair), "{pair}"));
}

#[test]
fn methods_leave_out_what_is_overridden_or_not_inherited() {
    let symbols = read(
        "class A extends B<String> implements J { public void put(String s) {} void put(int n) {} }
         abstract class B<T> implements I<T> { public void put(T t) {} private void secret() {} static void shared() {} }
         interface I<T> { void put(T t); Object get(); static void own() {} boolean equals(Object o); }
         interface J extends I<String> { String get(); }",
    );
    let of = |path| -> Vec<_> {
        symbols.methods(&name(path)).iter().map(|m| format!("{}.{}", m.class.name.simple(), m.name)).collect()
    };
    let (from_object, others): (Vec<_>, Vec<_>) =
        of("p/A").into_iter().partition(|name| name.starts_with("Object."));
    assert_eq!(others, ["A.put", "A.put", "B.shared", "J.get"]);
    assert!(from_object.contains(&"Object.equals".into()));
    assert_eq!(of("p/J")[..3], ["J.get", "I.put", "I.equals"]);
    assert!(of("p/J").contains(&"Object.hashCode".into()) && !of("p/J").contains(&"Object.clone".into()));
}

#[test]
fn overriding_takes_generics_into_account() {
    let symbols = read(
        "class A extends B<String> implements Comparable<A> {
            void put(String s) {} <S extends String> void bounded(S s) {} void raw(java.util.List l) {}
            <T> void hidden(T t) {} void other(Object o) {} void secret() {} static void shared() {}
            public int compareTo(A a) { return 0; }
         }
         class B<T> { void put(T t) {} <S extends T> void bounded(S s) {} void raw(java.util.List<T> l) {}
            <T> void hidden(T t) {} void other(int n) {} private void secret() {} static void shared() {} }",
    );
    let of = |method| {
        let overridden = symbols.overridden(&symbols.expect_member("p/A", method));
        join(overridden.iter().map(|other| other.class.name.simple().to_owned()))
    };
    assert_eq!(["put", "bounded", "raw", "hidden", "compareTo"].map(of), ["B", "B", "B", "B", "Comparable"]);
    assert_eq!(["other", "secret", "shared", "<init>"].map(of), [""; 4]);
}

#[test]
fn fields_are_inherited_unless_private() {
    let symbols =
        read("class A extends B implements I {} class B { private int N; } interface I { int N = 1; }");
    let (class, field) = symbols.field(&name("p/A"), "N").unwrap();
    assert_eq!((class.name.path(), field.constant), ("p/I", Some(Literal::Int(1))));
}

#[test]
fn visibility_is_the_least_on_the_way_in() {
    let symbols =
        read("public class A { protected class B { public class C {} } private interface I { class D {} } }");
    let of = |path| symbols.visibility(&name(path));
    assert_eq!(of("p/A.B.C"), Visibility::Protected);
    assert_eq!(of("p/A.I.D"), Visibility::Private);
    assert_eq!(of("java/util/Map.Entry"), Visibility::Public);
    assert_eq!(of("java/sql/Date"), Visibility::Public);
    assert_eq!(of("jdk/internal/misc/Unsafe"), Visibility::Package);
}

#[test]
fn type_arguments_that_double_at_each_level_come_to_an_end() {
    let levels: String = (0..60).map(|n| format!("class C{}<T> extends C{n}<A<T, T>> {{}}", n + 1)).collect();
    let symbols = read(&format!("class A<K, V> {{}} class C0<T> {{}} {levels}"));
    let seen_from =
        |class| show(&symbols.as_supertype(&symbols.expect_class(class).own_type(), &name("p/C0")).unwrap());
    assert_eq!(["p/C1", "p/C60"].map(seen_from), ["C0<A<T:Object,T:Object>>", "C0"]);
}
