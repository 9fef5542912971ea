package docoracle.values;

import docoracle.values.Gaps.Gap;
import docoracle.values.Recipe.Answer;
import docoracle.values.Recipe.Stub;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Writes a stub as a lambda or an anonymous class, in Java 8. */
final class StubSource {
    private static final String INDENT = "    ";

    private final Source source;
    private final Stub stub;
    private final Map<Answer, String> values = new IdentityHashMap<>();

    /** Declares the values of the answers. */
    StubSource(Source source, Stub stub) {
        this.source = source;
        this.stub = stub;
        for (Answer answer : stub.answers()) {
            if (answer.value() != null) {
                values.put(answer, source.captured(answer.value()));
            }
        }
    }

    /** The lines of an expression. The arguments, in brackets, are those of the superclass's constructor. */
    List<String> lines(String arguments) {
        List<Gap> gaps = stub.gaps().all();
        if (stub.type().raw().isInterface() && gaps.size() == 1 && fitsLambda(gaps.get(0))) {
            return List.of(lambda(gaps.get(0)));
        }
        String head = "new " + Spelling.of(stub.type()) + arguments + " {";
        if (gaps.isEmpty()) {
            return List.of(head + "}");
        }
        List<String> lines = new ArrayList<>(List.of(head));
        gaps.forEach(gap -> lines.add(INDENT + method(gap)));
        lines.add("}");
        return lines;
    }

    private boolean fitsLambda(Gap gap) {
        Answer answer = stub.answer(gap.method());
        return gap.method().getTypeParameters().length == 0
                && (answer == null || answer.value() != null || answer.slot() > 0);
    }

    private String lambda(Gap gap) {
        List<String> names = names(gap);
        String body = body(gap, names).replaceAll("^\\{ return (.*); }$", "$1");
        return (names.size() == 1 ? names.get(0) : "(" + String.join(", ", names) + ")") + " -> " + body;
    }

    private String method(Gap gap) {
        List<String> names = names(gap);
        List<String> parameters = new ArrayList<>();
        for (int index = 0; index < names.size(); index++) {
            parameters.add(Spelling.of(gap.parameters().get(index)) + " " + names.get(index));
        }
        JavaType result = gap.method().getTypeParameters().length > 0
                ? JavaType.of(gap.result().raw())
                : gap.result();
        Answer answer = stub.answer(gap.method());
        boolean isChecked = answer != null
                && answer.way() == Answer.Way.THROWS
                && !RuntimeException.class.isAssignableFrom(
                        answer.value().type().raw());
        return "public " + Spelling.of(result) + " " + gap.method().getName() + "(" + String.join(", ", parameters)
                + ") " + (isChecked ? "throws " + Spelling.of(answer.value().type()) + " " : "") + body(gap, names);
    }

    private List<String> names(Gap gap) {
        return source.parameters(gap.parameters().size());
    }

    private String body(Gap gap, List<String> names) {
        Answer answer = stub.answer(gap.method());
        if (answer == null) {
            return gap.isVoid() ? "{}" : "{ throw new " + Spelling.of(UnsupportedOperationException.class) + "(); }";
        }
        String value = answer.value() != null
                ? values.get(answer)
                : answer.slot() == 0 ? "this" : names.get(answer.slot() - 1);
        return "{ " + (answer.way() == Answer.Way.THROWS ? "throw " : "return ") + value + "; }";
    }
}
