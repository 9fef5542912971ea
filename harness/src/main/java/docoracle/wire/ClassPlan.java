package docoracle.wire;

import java.util.List;

/**
 * The contracts of one class.
 *
 * @param testPackage where its tests will be, which decides what they can name
 * @param terms the binary name of the class whose methods are the terms of its oracles
 */
public record ClassPlan(String testPackage, String terms, List<MemberPlan> members) {}
