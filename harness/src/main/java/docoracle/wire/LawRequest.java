package docoracle.wire;

import java.util.List;
import java.util.Optional;

/**
 * Asks for one class to be held to the laws. It gets one {@link Reply.Tried}.
 *
 * @param subject the class's binary name
 * @param testPackage the package whose hidden members may be used; none for a public class, since those may count
 *     on their callers for what no documentation says
 * @param isUnmodifiable whether its documentation says so
 * @param banned the signatures of members and laws that have ended a JVM
 */
public record LawRequest(String subject, Optional<String> testPackage, boolean isUnmodifiable, List<String> banned) {}
