package docoracle.values;

import docoracle.containment.Incident;
import docoracle.containment.Trace;

/** What came of building a recipe under containment. */
final class Tryout {
    final Recipe recipe;
    /** The way that the recipe's last call took. */
    final Trace trace = new Trace();

    /** Null if it does not work. */
    Builder.Sample sample;

    Dialogue dialogue;
    Incident incident;
    /** What a call in it threw, in words, or null. */
    String thrown;
    /** Null unless it was asked for, and could be read. */
    State state;
    /** It is a step that left its receiver as it was. */
    boolean isIdle;
    /** It is a step that is known to have changed its receiver. */
    boolean hasChanged;
    /** It is a step that gave another object of its receiver's type. */
    boolean givesAnother;
    /** Its elements never end, so most calls on it would have to be stopped. */
    boolean isEndless;

    Tryout(Recipe recipe) {
        this.recipe = recipe;
    }

    boolean works() {
        return sample != null;
    }
}
