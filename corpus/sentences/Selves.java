/** Results that are the receiver, or a copy of it. */
public class Selves {
    public static class SignBuilder {
        private int width;

        /** @return SignBuilder - this sign builder */
        public SignBuilder afterItsType(int width) { return this; }
        //= ensures $result == $this

        /** @return the builder, to let calls be chained */
        public SignBuilder chained(int width) { return this; }
        //= ensures $result == $this

        /** @return this, for a fluent style */
        public SignBuilder fluent(int width) { return this; }
        //= ensures $result == $this

        /** @return the builder */
        public SignBuilder getTemplate() { return null; }
        //= skipped: no-claim

        /** @return the builder */
        public SignBuilder merge(SignBuilder other) { return other; }
        //= skipped: no-claim

        /**
         * Opens a nested sign.
         *
         * @return the builder
         */
        public SignBuilder inset() { return null; }
        //= skipped: no-claim

        /** @return a deep copy of this builder */
        public SignBuilder copy() { return null; }
        //= ensures $result != $this

        /** @return a copy of the frame */
        public SignBuilder frame() { return null; }
        //= skipped: no-parse
    }

    public static final class FrozenBuilder {
        private final int width = 0;

        /** @return the updated builder */
        public FrozenBuilder width(int width) { return null; }
        //= skipped: no-claim

        /** @return a copy */
        public FrozenBuilder copy() { return this; }
        //= skipped: ungrounded
    }
}
