package docoracle.wire;

import java.util.List;

/**
 * Asks for one member to be searched. It gets one {@link Reply.Searched}.
 *
 * @param subject the class's binary name
 * @param member its index in the class's plan
 * @param startsAfresh false to go on with the static state, the inputs and the bans of the last request
 * @param banned the signatures of members that have ended a JVM, and may not be used to build inputs
 * @param staysSmall whether the member is to get small numbers only
 */
public record SearchRequest(
        String subject, int member, boolean startsAfresh, List<String> banned, boolean staysSmall) {}
