package docoracle.values;

import docoracle.containment.Prompter;
import docoracle.values.Dialogue.Cue;
import docoracle.values.Gaps.Gap;
import docoracle.values.Recipe.Answer;
import docoracle.values.Recipe.Call;
import docoracle.values.Recipe.Stub;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Plays one stub. It does just what {@link StubSource} writes, and notes each call in the builder's dialogue. */
final class Understudy implements Prompter {
    private final Stub stub;
    private final Builder builder;
    private final Builder.Referee referee;
    /** Each is made once, before the stub. */
    private final Map<Answer, Object> values = new IdentityHashMap<>();

    private boolean isBeingJudged;

    Understudy(Stub stub, Builder builder, Builder.Referee referee) throws Throwable {
        this.stub = stub;
        this.builder = builder;
        this.referee = referee;
        for (Answer answer : stub.answers()) {
            values.put(answer, answer.value() == null ? null : builder.build(answer.value()));
        }
    }

    @Override
    public Object answer(int number, Object[] slots) throws Throwable {
        Gap gap = stub.gaps().all().get(number);
        Answer answer = stub.answer(gap.method());
        Cue cue = new Cue(stub, gap.method());
        Dialogue dialogue = builder.dialogue();
        dialogue.visit(gap.method(), slots);
        boolean throwsIt = answer != null && answer.way() == Answer.Way.THROWS;
        Object value = answer == null ? null : answer.value() != null ? values.get(answer) : slots[answer.slot()];
        if (answer == null && !gap.isVoid() || !obeys(gap, slots, throwsIt ? null : value, throwsIt ? value : null)) {
            dialogue.leaveOpen(cue);
            throw new UnsupportedOperationException();
        }
        if (answer != null) {
            dialogue.answered().add(cue);
        }
        if (throwsIt) {
            throw (Throwable) value;
        }
        return value;
    }

    /** An oracle may ask the stub further questions, whose answers are taken on trust. */
    private boolean obeys(Gap gap, Object[] slots, Object result, Object thrown) {
        if (isBeingJudged) {
            return true;
        }
        isBeingJudged = true;
        try {
            List<Recipe> parts = new ArrayList<>(List.of(stub));
            for (int slot = 1; slot < slots.length; slot++) {
                parts.add(new Recipe.Literal(gap.parameters().get(slot - 1), slots[slot]));
            }
            return gap.declarations().stream()
                    .map(method -> new Call(gap.result(), method, gap.parameters(), parts))
                    .allMatch(call -> referee.allows(call, slots, result, (Throwable) thrown));
        } finally {
            isBeingJudged = false;
        }
    }
}
