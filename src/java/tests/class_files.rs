//! A class reads the same from its source and from what javac makes of it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use super::*;

const SOURCE: &str = r#"package p;
import java.lang.annotation.*;
import java.util.*;
import static java.lang.Long.SIZE;
public abstract class A<K extends Comparable<K>, V> extends AbstractMap<K, V[]> implements Cloneable {
    static final int MIN = -2147483648, MASK = ~0 >>> 4 | 0b1 ^ 017 & 0xFF_FF, NEXT = A.I.ONE + SIZE * (2 - 5) % 7;
    static final long BIG = 1L << 40, WRAPPED = Integer.MAX_VALUE + 1, NEGATIVE = 0xFFFFFFFFFFFFFFFFL, SHIFTED = 1 << 33L;
    static final double HALF = 1 / 2.0, TINY = 0x0.0000000000001P-1022, WIDE = .1f, ZERO = -0.0, WHOLE = 3, E = 1e-3d;
    static final float THIRD = 1f / 3; static final byte LOW = (byte) 200; static final boolean NO = !true;
    static final char QUOTE = '\'', LETTER = 'a' + 1, LONE = '\uD800', NUL = '\0';
    static final String TEXT = "a\t\101\u00e9\0😀" + MIN + 'c' + true; static final Integer BOXED = 1;
    @Deprecated protected A(long first, double second, String... rest) throws java.io.IOException {}
    abstract <X extends Exception, U extends K> List<? super U> f(@Kept Map.Entry<K, ?> e, int @Use [] @Use [] n, @Use U u) throws X;
    public V[] put(K key, V[] value) { Runnable hidden = () -> {}; new Object() {}; return value; }
    protected class Inner<T extends V> { Inner(@Kept T t, K k) {} private class Deep { V v; } }
    private static final class Dollar$Name { Dollar$Name self; }
    interface I { int ONE = 1; void a(); default void b() {} static void c() {} private void d() {} class In {} }
    enum E implements Runnable { X(null) { }, Y(null); E(List<String> names) {} public void run() {} }
    enum Plain { X }
    record R<T>(T first, long... rest) implements Cloneable { }
    @interface Kept { int value() default 1; }
    @Target(ElementType.TYPE_USE) @interface Use { }
}"#;

fn compile(folder: &Path, options: &[&str], source: &str) -> Vec<PathBuf> {
    std::fs::write(folder.join("A.java"), source).unwrap();
    let mut javac = Command::new(Jdk::find(None).unwrap().javac());
    let output = javac
        .args(["-encoding", "UTF-8", "-d", ".", "A.java"])
        .args(options)
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    vec![folder.to_owned()]
}

fn open(files: &[Arc<SourceFile>], classpath: &[PathBuf]) -> Symbols {
    Symbols::open(files, Vec::new(), classpath, &Jdk::find(None).unwrap().home).unwrap()
}

fn facts(class: &Class) -> BTreeSet<String> {
    let Class { kind, modifiers, type_parameters, superclass, interfaces, .. } = class;
    let heading = format!("{kind:?} {modifiers:?} {type_parameters:?} {superclass:?} {interfaces:?}");
    let method = |m: &Method| {
        let on_parameters: Vec<_> = m.parameters.iter().map(|parameter| &parameter.annotations).collect();
        format!(
            "{} {:?}",
            signature(m),
            (m.modifiers, &m.type_parameters, &m.throws, &m.annotations, on_parameters)
        )
    };
    let members =
        class.methods.iter().map(method).chain(class.fields.iter().map(|field| format!("{field:?}")));
    members.chain(class.nested.iter().map(ClassName::to_string)).chain([heading]).collect()
}

#[test]
fn sources_and_class_files_agree() {
    let files = [SourceFile::in_memory("p/A.java", SOURCE.as_bytes())];
    let sources = open(&files, &[]);
    let names = sources.declared_in(&files);
    assert_eq!(names.len(), 11);
    for option in ["-g", "-parameters"] {
        let folder = tempfile::tempdir().unwrap();
        let compiled = open(&[], &compile(folder.path(), &[option], SOURCE));
        for name in &names {
            let (written, built) =
                (facts(&sources.expect_class(name.path())), facts(&compiled.expect_class(name.path())));
            // An abstract method has no local variables to take names from.
            let differences =
                written.symmetric_difference(&built).filter(|fact| option != "-g" || !fact.contains(" f("));
            assert_eq!(differences.collect::<Vec<_>>(), [""; 0], "{name} with {option}");
        }
        assert!(compiled.class(&ClassName::new("p/A.1")).is_none());
        assert!(compiled.class(&ClassName::new("p/A$Inner")).is_none());
    }
}

#[test]
fn newer_class_files_are_read_and_damaged_ones_are_survived() {
    let folder = tempfile::tempdir().unwrap();
    let classpath = compile(folder.path(), &["-g"], SOURCE);
    let (path, name) = (folder.path().join("p/A.class"), ClassName::new("p/A"));
    let mut bytes = std::fs::read(&path).unwrap();
    bytes[7] = 99;
    std::fs::write(&path, &bytes).unwrap();
    assert_eq!(open(&[], &classpath).expect_class("p/A").methods.len(), 3);

    std::fs::write(&path, &bytes[..100]).unwrap();
    let symbols = open(&[], &classpath);
    assert!(symbols.class(&name).is_none());
    assert!(symbols.warnings()[0].place.file.ends_with("A.class"));

    let mut still_read = 0;
    for at in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[at] ^= [0x01, 0x80, 0xFF][at % 3];
        still_read += usize::from(binary::read_class(&damaged, &name, &Default::default()).is_ok());
    }
    assert!((1..bytes.len()).contains(&still_read));
}

#[test]
fn lomboks_members_come_from_the_class_file() {
    let folder = tempfile::tempdir().unwrap();
    let built =
        "package p; class A { A(int n) {} int getN() { return 0; } void f() {} static class Builder {} }";
    let classpath = compile(folder.path(), &["-g"], built);
    let with_import = |import| {
        let text = format!("package p; {import} class A {{ /** Own. */ void f() {{}} }}");
        open(&[SourceFile::in_memory("p/A.java", text.as_bytes())], &classpath)
    };
    let symbols = with_import("import lombok.Value;");
    assert_eq!(signatures(&symbols.expect_class("p/A")), ["void f()", "void <init>(int n)", "int getN()"]);
    assert_eq!(sections(&symbols, "p/A", "f"), ["text: Own."]);
    assert!(symbols.class(&ClassName::new("p/A.Builder")).is_some());
    assert_eq!(signatures(&with_import("").expect_class("p/A")), ["void f()", "void <init>()"]);
}
