package docoracle.aspects;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** What one sentence says. Its factories take the sentence, with its place, and an exception's binary name. */
public final class Oracle {
    /** An expression over a call. */
    public interface Term {
        /** If it throws, it is undefined. */
        Object of(Call call) throws Throwable;
    }

    enum Kind { REQUIRES, THROWS, ALLOWS, ACCEPTS, ENSURES, EXAMPLE }

    private static final Object UNDEFINED = new Object();

    final Kind kind;
    final String sentence;
    final String exception;
    /** The slots that any case speaks of. */
    final BitSet slots = new BitSet();

    private final List<Term> cases = new ArrayList<>();
    private final List<BitSet> caseSlots = new ArrayList<>();
    private final List<Term> olds = new ArrayList<>();
    private Term denial;
    private Term claim;

    private Oracle(Kind kind, String sentence, String exception) {
        this.kind = kind;
        this.sentence = sentence;
        this.exception = exception;
    }

    /** A call for which no case holds is the caller's fault. */
    public static Oracle requires(String sentence) {
        return new Oracle(Kind.REQUIRES, sentence, null);
    }

    /** Where a case holds, the call throws this. */
    public static Oracle mustThrow(String sentence, String exception) {
        return new Oracle(Kind.THROWS, sentence, exception);
    }

    /** Where a case holds, the call may throw this. */
    public static Oracle mayThrow(String sentence, String exception) {
        return new Oracle(Kind.ALLOWS, sentence, exception);
    }

    /** Where a case holds, the call returns. */
    public static Oracle accepts(String sentence) {
        return new Oracle(Kind.ACCEPTS, sentence, null);
    }

    /** Where a case held and the call returned, the claim holds. */
    public static Oracle ensures(String sentence) {
        return new Oracle(Kind.ENSURES, sentence, null);
    }

    /** Where a case holds, the call returns and the claim holds. */
    public static Oracle example(String sentence) {
        return example(sentence, null);
    }

    /** Where a case holds, the call throws this. */
    public static Oracle example(String sentence, String exception) {
        return new Oracle(Kind.EXAMPLE, sentence, exception);
    }

    /** Adds a case of the guard, with the slots of the operands that it speaks of. */
    public Oracle when(Term test, int... operands) {
        BitSet own = new BitSet();
        for (int slot : operands) {
            own.set(slot);
        }
        cases.add(test);
        caseSlots.add(own);
        slots.or(own);
        return this;
    }

    /** Where the guard is false. Where neither a case nor this holds, it is undefined. */
    public Oracle deniedWhen(Term test) {
        denial = test;
        return this;
    }

    /** Adds a value that the claim needs from before the call. */
    public Oracle remembering(Term value) {
        olds.add(value);
        return this;
    }

    /** Sets the claim. */
    public Oracle then(Term test) {
        claim = test;
        return this;
    }

    boolean demandsException() {
        return exception != null && kind != Kind.ALLOWS;
    }

    boolean promisesReturn() {
        return kind == Kind.ACCEPTS || kind == Kind.EXAMPLE && exception == null;
    }

    /** The slots of the cases that hold, or null if none does. */
    BitSet holdsOf(Call call) {
        BitSet found = null;
        for (int index = 0; index < cases.size(); index++) {
            if (Boolean.TRUE.equals(evaluate(cases.get(index), call))) {
                found = found == null ? new BitSet() : found;
                found.or(caseSlots.get(index));
            }
        }
        return found;
    }

    boolean isDenied(Call call) {
        return denial == null || Boolean.TRUE.equals(evaluate(denial, call));
    }

    /** Null if one of them is undefined. */
    Object[] oldValues(Call call) {
        Object[] values = new Object[olds.size()];
        for (int index = 0; index < values.length; index++) {
            values[index] = evaluate(olds.get(index), call);
            if (values[index] == UNDEFINED) {
                return null;
            }
        }
        return values;
    }

    boolean isClaimFalse(Call call, Object[] oldValues) {
        call.olds = oldValues;
        return claim != null && oldValues != null && Boolean.FALSE.equals(evaluate(claim, call));
    }

    private static Object evaluate(Term term, Call call) {
        try {
            return term.of(call);
        } catch (Throwable thrown) {
            return UNDEFINED;
        }
    }
}
