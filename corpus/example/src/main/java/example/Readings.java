package example;

/** Sums up a thermometer's readings. */
public final class Readings {
    private Readings() {}

    /**
     * Finds the warmest reading.
     *
     * @param degrees the readings, not empty
     * @return the largest of the readings
     */
    public static int warmest(int[] degrees) {
        int warmest = 0;
        for (int reading : degrees) {
            warmest = Math.max(warmest, reading);
        }
        return warmest;
    }
}
