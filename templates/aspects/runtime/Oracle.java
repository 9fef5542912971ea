package docoracle.aspects;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** What one sentence says: its expressions, and the calls that docoracle has found to go against it. */
public final class Oracle {
    /** An expression over a call. */
    public interface Term {
        /** If it throws, it is undefined. */
        Object of(Call call) throws Throwable;
    }

    /** A rule, and the calls that break it. */
    static final class Fault {
        final String rule;
        final Predicate<Facts> test;

        Fault(String rule, Predicate<Facts> test) {
            this.rule = rule;
            this.test = test;
        }
    }

    final String sentence;
    final List<Term> cases = new ArrayList<>();
    final List<Term> olds = new ArrayList<>();
    final List<Fault> faults = new ArrayList<>();
    Term denial = call -> false;
    Term claim;
    Predicate<Facts> isUnmet = facts -> false;

    /** Takes the sentence, with its place. */
    public Oracle(String sentence) {
        this.sentence = sentence;
    }

    /** Adds a case of the guard. They are numbered from 0. */
    public Oracle when(Term test) {
        cases.add(test);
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

    /** Where the caller is at fault, as seen before the call. */
    public Oracle unmetWhen(Predicate<Facts> test) {
        isUnmet = test;
        return this;
    }

    /** Adds a way for the member to be at fault, as seen after the call. */
    public Oracle breaks(String rule, Predicate<Facts> test) {
        faults.add(new Fault(rule, test));
        return this;
    }
}
