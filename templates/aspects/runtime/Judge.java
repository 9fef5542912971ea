package docoracle.aspects;

/** Puts one call to the tests that docoracle wrote for its contract. Knows nothing of what an oracle means. */
final class Judge {
    final Call call;
    /** A precondition that the call breaks, or null. */
    final Oracle unmet;

    private final Contract contract;
    private final Facts facts;

    /** Before the call, which is when guards are evaluated. */
    Judge(Contract contract, Call call) {
        this.contract = contract;
        this.call = call;
        facts = new Facts(contract, call);
        unmet = contract.oracles.stream().filter(oracle -> oracle.isUnmet.test(facts)).findFirst().orElse(null);
    }

    /** Null if the result may be right. */
    BrokenContract returned(Object result) {
        call.result = result;
        return fault();
    }

    /** Null if the exception may be right. An error is a failed assertion or the JVM's trouble, and passes. */
    BrokenContract threw(Throwable thrown) {
        facts.thrown = thrown;
        return thrown instanceof Error ? null : fault();
    }

    private BrokenContract fault() {
        for (Oracle oracle : contract.oracles) {
            for (Oracle.Fault fault : oracle.faults) {
                if (fault.test.test(facts)) {
                    String outcome = facts.returned() ? Values.returned(call) : "threw " + facts.thrown.getClass().getName();
                    String message = fault.rule + ": " + Values.show(call) + " " + outcome + "\n  " + oracle.sentence;
                    return new BrokenContract(message, facts.thrown);
                }
            }
        }
        return null;
    }
}
