package docoracle.wire;

/** A type that could not be built, by its qualified name, and why. */
public record Obstacle(String type, String why) {}
