package unseen.test;

import java.io.IOException;
import java.util.NoSuchElementException;

/** A help desk ticket. */
public interface SupportTicket {

    /**
     * Tells whether the ticket is resolved.
     *
     * @return true if the ticket is resolved
     */
    boolean isResolved();

    /**
     * Tells whether the ticket has an assignee.
     *
     * @return true if the ticket has an assignee
     */
    boolean isAssigned();

    /**
     * Returns the priority, higher is more urgent.
     *
     * @return the priority, higher is more urgent
     */
    int getPriority();

    /**
     * Tells whether the ticket has the tag.
     *
     * @return true if the ticket has the tag
     */
    boolean hasTag(String tag);

    /**
     * Assigns the ticket.
     *
     * @throws NullPointerException if {@code agent} is null
     * @throws IllegalStateException if someone is already working on it
     * @throws IllegalArgumentException if the agent is assigned too many tickets
     */
    void assign(String agent);

    /**
     * Resolves the ticket.
     *
     * @param summary what was done; mandatory
     * @throws IllegalStateException if the ticket is unassigned or already resolved
     */
    void resolve(String summary);

    /**
     * Reopens the ticket.
     *
     * @throws IllegalStateException if the ticket is not resolved
     */
    void reopen();

    /**
     * Raises the priority.
     *
     * @throws IllegalArgumentException if level is no higher than the current priority
     * @throws IOException if the on-call pager cannot be reached
     */
    void escalate(int level) throws IOException;

    /**
     * Removes a tag.
     *
     * @throws NoSuchElementException if the ticket doesn't carry that label
     */
    void untag(String tag);

    /**
     * Names the assignee.
     *
     * @return the assignee, or null if the ticket is not assigned
     */
    String owner();

    /**
     * Merges in a duplicate.
     *
     * @throws IllegalArgumentException on an attempt to merge a ticket with itself
     */
    void merge(SupportTicket other);

    /**
     * Rates the service.
     *
     * @param stars from 1 to 5
     */
    void rate(int stars);

    /**
     * Checks the urgency.
     *
     * @return true if the priority is at least 4
     */
    boolean urgent();
}
