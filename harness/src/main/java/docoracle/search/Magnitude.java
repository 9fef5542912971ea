package docoracle.search;

import docoracle.values.Recipe;
import docoracle.values.Scalars;

/** How large the numbers and lengths in a call are. A call that is slow only on large ones is at no fault. */
enum Magnitude {
    SMALL,
    LARGE,
    EXTREME;

    private static final int LARGEST_SMALL = 5;
    private static final double SMALLEST_PLAIN = 0.001;
    private static final int LONGEST_SMALL = 40;
    private static final int MOST_ITEMS = 12;

    static Magnitude of(Recipe recipe) {
        return recipe.contains(Scalars::isExtreme) ? EXTREME : recipe.contains(Magnitude::isLarge) ? LARGE : SMALL;
    }

    /** Whether it has no null, and no number that is large or negative. */
    static boolean isPlain(Recipe recipe) {
        return of(recipe) == SMALL && !recipe.contains(part -> part.isNull() || isNegative(part));
    }

    /** A method that converges needs data, and takes as long for a tiny number as others do for a huge one. */
    static boolean isDegenerate(Recipe recipe) {
        return recipe instanceof Recipe.Items items && items.container() == double[].class && items.parts().isEmpty()
                || recipe instanceof Recipe.Literal literal
                        && literal.value() instanceof Number number
                        && number.doubleValue() != 0
                        && Math.abs(number.doubleValue()) < SMALLEST_PLAIN;
    }

    private static boolean isNegative(Recipe recipe) {
        return recipe instanceof Recipe.Literal literal
                && literal.value() instanceof Number number
                && number.doubleValue() < 0;
    }

    private static boolean isLarge(Recipe recipe) {
        Object value = recipe instanceof Recipe.Literal literal ? literal.value() : null;
        return value instanceof Number number && Math.abs(number.doubleValue()) > LARGEST_SMALL
                || value instanceof String text && text.length() > LONGEST_SMALL
                || recipe instanceof Recipe.Items && recipe.parts().size() > MOST_ITEMS;
    }
}
