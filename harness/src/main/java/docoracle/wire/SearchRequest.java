package docoracle.wire;

import java.util.List;

/**
 * Asks for the members of a class's plan from {@code first} to before {@code end} to be searched. Each gets a
 * {@link Reply.Searched}.
 *
 * @param subject the class's binary name
 * @param banned the signatures of members that have ended a JVM, and may not be used to build inputs
 * @param staysSmall whether the first member is to get small numbers only
 */
public record SearchRequest(String subject, int first, int end, List<String> banned, boolean staysSmall) {}
