package unseen.test;

import java.io.IOException;
import java.util.List;

/** A club poll. */
public interface Ballot {

    /**
     * Tells whether the poll is closed.
     *
     * @return true if the poll is closed
     */
    boolean isClosed();

    /**
     * Tells whether the voter has voted.
     *
     * @return true if the voter has voted
     */
    boolean hasVoted(String voter);

    /**
     * Tells whether the option is on the ballot.
     *
     * @return true if the option is on the ballot
     */
    boolean hasOption(String option);

    /**
     * Returns the number of votes cast.
     *
     * @return the number of votes cast
     */
    int getVoteCount();

    /**
     * Returns the number of votes needed for a valid result.
     *
     * @return the number of votes needed for a valid result
     */
    int getQuorum();

    /**
     * Casts a vote.
     *
     * @throws NullPointerException if voter or option is null
     * @throws IllegalStateException if the voter has already voted
     * @throws IllegalArgumentException if the choice is not one of the options
     * @throws SecurityException if the voter is not eligible
     */
    void vote(String voter, String option);

    /**
     * Adds an option.
     *
     * @throws IllegalArgumentException if the option is a duplicate
     * @throws IllegalStateException if any votes have been cast
     */
    void addOption(String option);

    /**
     * Retracts a vote.
     *
     * @param voter someone who has voted
     * @throws IllegalStateException if the poll is closed
     */
    void retract(String voter);

    /**
     * Names the winning option.
     *
     * @throws IllegalStateException if voting is still under way
     */
    String outcome();

    /**
     * Checks the turnout.
     *
     * @return true if the vote count has reached the quorum
     */
    boolean valid();

    /**
     * Computes a share.
     *
     * @return the share of the vote, 0 if nobody voted
     */
    double share(String option);

    /**
     * Sends reminders.
     *
     * @throws IllegalArgumentException if voters is empty
     * @throws IOException if the mail connection is closed
     */
    void remind(List<String> voters) throws IOException;
}
