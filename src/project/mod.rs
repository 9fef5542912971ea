//! Finds a project's sources, its classpath and the JDK. Knows nothing of oracles.
