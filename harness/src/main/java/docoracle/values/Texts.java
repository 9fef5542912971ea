package docoracle.values;

import docoracle.containment.Containment;
import docoracle.containment.Descriptions;
import docoracle.containment.Probes;
import docoracle.containment.Trace;
import docoracle.values.Recipe.Call;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** Strings that a class is likely to parse: those that its documentation shows, and those that it writes itself. */
public final class Texts {
    private static final int LENGTH_LIMIT = 120;
    private static final int OBJECTS = 5;
    private static final int PRINTERS = 4;

    private final Values values;
    private final Builder builder;
    private final Map<Class<?>, List<String>> documented = new HashMap<>();
    private final Map<Call, String> printed = new HashMap<>();

    Texts(Values values, Builder builder) {
        this.values = values;
        this.builder = builder;
    }

    /** The examples in the class's comments, and then its constants. */
    public List<String> documented(Class<?> type) {
        return documented.computeIfAbsent(type, key -> values.catalog().texts(type));
    }

    /** What the call's result type prints as, and what the formatters beside the callee make of such a result. */
    public Set<String> printed(Call parsing, Draw draw) {
        Catalog catalog = values.catalog();
        JavaType product = parsing.type();
        List<Call> calls = new ArrayList<>();
        if (!catalog.isPlatform(product.raw())) {
            List<Method> printers = catalog.methods(product.raw()).stream()
                    .filter(method -> isPrinter(method, 0) && Call.needsReceiver(method))
                    .sorted((one, other) -> Boolean.compare(isToString(other), isToString(one)))
                    .limit(PRINTERS)
                    .toList();
            for (Recipe object :
                    values.kinds(product, 1).stream().limit(OBJECTS).toList()) {
                printers.forEach(printer -> calls.add(Values.blankCall(printer, object, new Bindings(catalog))));
            }
        }
        Recipe receiver = parsing.callee() instanceof Method && parsing.firstSlot() == 0 ? parsing.operand(0) : null;
        catalog.methods(parsing.callee().getDeclaringClass()).stream()
                .filter(method -> isPrinter(method, 1) && (receiver != null || !Call.needsReceiver(method)))
                .filter(method -> method.getParameterTypes()[0].isAssignableFrom(product.raw()))
                .limit(product.raw() == String.class ? 0 : PRINTERS)
                .forEach(method -> {
                    Call blank = Values.blankCall(
                            method, Call.needsReceiver(method) ? receiver : null, new Bindings(catalog));
                    calls.add(blank.with(1, values.draw(product, draw)));
                });
        Set<String> texts = new LinkedHashSet<>();
        for (Call call : calls) {
            texts.add(call.parts().contains(null) ? "" : printed.computeIfAbsent(call, this::print));
        }
        texts.remove("");
        return texts;
    }

    private boolean isPrinter(Method method, int parameters) {
        return method.getReturnType() == String.class
                && method.getParameterCount() == parameters
                && Modifier.isPublic(method.getModifiers())
                && !values.catalog().isPlatform(method.getDeclaringClass());
    }

    private static boolean isToString(Method method) {
        return method.getName().equals("toString");
    }

    /** Empty unless it is the same each time. */
    private String print(Call call) {
        Object[] texts = new Object[2];
        Containment containment = builder.containment();
        Trace trace = new Trace();
        Probes.watch(trace);
        boolean isQuiet = containment.run(() -> {
                    texts[0] = builder.build(call);
                    texts[1] = builder.build(call);
                })
                == null;
        Probes.watch(null);
        return isQuiet
                        && !trace.isUnsettled()
                        && texts[1] instanceof String text
                        && text.equals(texts[0])
                        && text.length() <= LENGTH_LIMIT
                        && text.equals(Descriptions.withoutIdentities(containment.withoutScratch(text)))
                ? text
                : "";
    }

    /** The text with one slip in it, or with a part of the other. */
    public static String mutated(String text, String other, Random random) {
        int at = text.offsetByCodePoints(0, random.nextInt(text.codePointCount(0, text.length()) + 1));
        String head = text.substring(0, at);
        String tail = text.substring(at);
        String rest = tail.isEmpty() ? "" : tail.substring(tail.offsetByCodePoints(0, 1));
        String mutant =
                switch (random.nextInt(7)) {
                    case 0 -> head;
                    case 1 -> tail;
                    case 2 -> head + rest;
                    case 3 -> head + other + rest;
                    case 4 -> head + other + tail;
                    case 5 -> text + tail;
                    default -> head + Scalars.character(random) + tail;
                };
        return mutant.length() <= LENGTH_LIMIT ? mutant : head;
    }
}
