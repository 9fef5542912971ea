package docoracle.aspects;

import docoracle.aspects.Oracle.Kind;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Holds one call to its contract. It is made before the call, which is when guards are evaluated. */
final class Judge {
    final Call call;
    /** A precondition that the call breaks, or null. */
    Oracle unmet;

    private final Contract contract;
    /** The oracles whose guards hold, with their old values. */
    private final List<Oracle> active = new ArrayList<>();
    private final List<Object[]> olds = new ArrayList<>();
    /** The exceptions that the text does not rule out. */
    private final List<String> permitted;
    /** The slots for which the text demands an exception, and those for which it promises a return. */
    private final BitSet refused = new BitSet();
    private final BitSet accepted = new BitSet();
    private Oracle demand;
    private boolean isValid = true;

    Judge(Contract contract, Call call) {
        this.contract = contract;
        this.call = call;
        permitted = new ArrayList<>(contract.excused);
        List<Oracle> doubted = new ArrayList<>();
        for (Oracle oracle : contract.oracles) {
            BitSet slots = oracle.holdsOf(call);
            // A guard that is undefined demands nothing, but does not rule its exception out.
            if (oracle.exception != null && (slots != null || !oracle.isDenied(call))) {
                permitted.add(oracle.exception);
            }
            if (slots != null) {
                activate(oracle, slots);
            } else if (oracle.kind == Kind.REQUIRES) {
                doubted.add(oracle);
            }
        }
        doubted.forEach(this::doubt);
    }

    private void activate(Oracle oracle, BitSet slots) {
        active.add(oracle);
        olds.add(oracle.oldValues(call));
        if (oracle.demandsException()) {
            demand = demand == null ? oracle : demand;
            refused.or(slots);
        } else if (oracle.promisesReturn()) {
            accepted.or(slots);
        }
    }

    /** A true throws guard waives the preconditions on its operands, and an example shows a valid call. */
    private void doubt(Oracle precondition) {
        boolean isShown = coversCall(accepted) && active.stream().anyMatch(oracle -> oracle.kind == Kind.EXAMPLE);
        if (precondition.slots.intersects(refused) || isShown) {
            return;
        }
        if (precondition.isDenied(call)) {
            isValid = false;
            unmet = unmet == null ? precondition : unmet;
        } else if (!precondition.slots.intersects(accepted)) {
            isValid = false;
        }
    }

    /** Null if the result is right. */
    BrokenContract returned(Object result) {
        call.result = result;
        if (!isValid) {
            return null;
        }
        if (demand != null) {
            // Where the text also names a result for the input, either outcome is right.
            return accepted.isEmpty() ? broken("missing-exception", demand, null) : null;
        }
        // A subclass's constructor has yet to run, so the object cannot answer for itself.
        if (call.member instanceof Constructor && result.getClass() != call.member.getDeclaringClass()) {
            return null;
        }
        boolean isExcused = contract.excusesNaN && result != null && Double.isNaN(((Number) result).doubleValue());
        for (int index = 0; index < active.size(); index++) {
            Oracle oracle = active.get(index);
            if (!(isExcused && oracle.kind == Kind.ENSURES) && oracle.isClaimFalse(call, olds.get(index))) {
                return broken("broken-postcondition", oracle, null);
            }
        }
        return null;
    }

    /** Null if the exception may be right. An error is a failed assertion or the JVM's trouble, and passes. */
    BrokenContract threw(Throwable thrown) {
        boolean isPromised = demand != null || !accepted.isEmpty();
        if (!isValid || !isPromised || thrown instanceof Error || isPermitted(thrown) || hasStrayNull()) {
            return null;
        }
        if (demand != null) {
            return broken("wrong-exception", demand, thrown);
        }
        // The call cannot be tried again with other inputs, so only a plain cause counts.
        boolean isDetermined = coversCall(accepted);
        for (Oracle oracle : active) {
            if (oracle.promisesReturn() && (isDetermined || tripsOverNull(oracle, thrown))) {
                return broken("rejected-input", oracle, thrown);
            }
        }
        return null;
    }

    private boolean isPermitted(Throwable thrown) {
        for (Class<?> type = thrown.getClass(); type != null; type = type.getSuperclass()) {
            if (permitted.contains(type.getName())) {
                return true;
            }
        }
        return false;
    }

    /** Whether an input holds a null of which the text says nothing. The call may throw anything then. */
    private boolean hasStrayNull() {
        for (int slot = 1; slot < call.operands.length; slot++) {
            if (!refused.get(slot) && !accepted.get(slot) && Values.holdsNull(call.operands[slot])) {
                return true;
            }
        }
        return false;
    }

    /** Whether these slots are all that the call depends on, and hold plain values. */
    private boolean coversCall(BitSet slots) {
        for (int slot = 1; slot < call.operands.length; slot++) {
            if (!slots.get(slot) || !Values.isPlain(call.operands[slot])) {
                return false;
            }
        }
        return call.operands[0] == null;
    }

    /** Whether the oracle accepts a null argument, and the member's own class then failed on a null. */
    private boolean tripsOverNull(Oracle oracle, Throwable thrown) {
        boolean isNull = oracle.slots.stream().anyMatch(slot -> slot > 0 && accepted.get(slot) && call.operands[slot] == null);
        if (isNull && thrown instanceof NullPointerException) {
            for (StackTraceElement frame : thrown.getStackTrace()) {
                if (!frame.getClassName().startsWith("java.")) {
                    return frame.getClassName().equals(call.member.getDeclaringClass().getName());
                }
            }
        }
        return false;
    }

    private BrokenContract broken(String rule, Oracle oracle, Throwable thrown) {
        String outcome = thrown == null ? Values.returned(call) : "threw " + thrown.getClass().getName();
        String name = oracle.kind == Kind.EXAMPLE ? "broken-example" : rule;
        return new BrokenContract(name + ": " + Values.show(call) + " " + outcome + "\n  " + oracle.sentence, thrown);
    }
}
