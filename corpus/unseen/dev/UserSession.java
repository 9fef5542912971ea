package unseen.dev;

/** A web session. */
public interface UserSession {

    /**
     * Tells whether the session has expired.
     *
     * @return true if the session has expired
     */
    boolean isExpired();

    /**
     * Tells whether a user is authenticated.
     *
     * @return true if a user is authenticated
     */
    boolean isAuthenticated();

    /**
     * Tells whether the attribute is set.
     *
     * @return true if the attribute is set
     */
    boolean hasAttribute(String name);

    /**
     * Tells whether the user is an administrator.
     *
     * @return true if the user is an administrator
     */
    boolean isAdmin();

    /**
     * Authenticates a user.
     *
     * @param user the account name, must not be null or empty
     * @throws IllegalStateException if somebody is already logged in
     * @throws SecurityException if the password is wrong
     */
    void login(String user, char[] password);

    /**
     * Signs the user out.
     *
     * @throws IllegalStateException if the session is not authenticated
     */
    void logout();

    /**
     * Records activity.
     *
     * @throws IllegalStateException if the session has timed out
     */
    void touch();

    /**
     * Reads an attribute.
     *
     * @return the value, or null if there is no such attribute
     * @throws NullPointerException if name is null
     */
    Object attribute(String name);

    /**
     * Stores an attribute.
     *
     * @throws NullPointerException if either argument is null
     * @throws IllegalStateException if the session is expired
     */
    void put(String name, Object value);

    /**
     * Acts as another user.
     *
     * @throws SecurityException unless the current user is an administrator
     * @throws IllegalArgumentException if the target user is an administrator
     */
    void impersonate(String user);

    /**
     * Extends the lifetime.
     *
     * @param minutes extra time, must be greater than zero
     */
    void extend(int minutes);

    /**
     * Issues a token.
     *
     * @return a non-empty token
     */
    String csrfToken();
}
