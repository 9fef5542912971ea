package unseen.dev;

import java.io.IOException;

/** An online auction. */
public interface Auction {

    /**
     * Tells whether bids are accepted.
     *
     * @return true if bids are accepted
     */
    boolean isOpen();

    /**
     * Returns the highest bid so far.
     *
     * @return the highest bid so far
     */
    long getHighestBid();

    /**
     * Returns the number of bids.
     *
     * @return the number of bids
     */
    int getBidCount();

    /**
     * Tells whether the user is banned.
     *
     * @return true if the user is banned
     */
    boolean isBanned(String user);

    /**
     * Places a bid.
     *
     * @throws IllegalStateException if the auction is not open
     * @throws IllegalArgumentException if the offer doesn't beat the highest bid
     * @throws SecurityException if the user is banned
     */
    void bid(String user, long amount);

    /**
     * Withdraws the lot.
     *
     * @throws IllegalStateException if anyone has bid already
     */
    void withdraw();

    /**
     * Names the top bidder.
     *
     * @return the top bidder, or null if there are no bids
     */
    String leader();

    /**
     * Sets the reserve.
     *
     * @param price the reserve price, must not be negative
     * @throws SecurityException if the caller is not the seller
     */
    void setReserve(long price);

    /**
     * Completes the sale.
     *
     * @throws IllegalStateException while bidding is still going on
     * @throws IOException if the winner's card is declined
     */
    void settle() throws IOException;

    /**
     * Lifts a ban.
     *
     * @param user a user who is currently banned
     */
    void unban(String user);

    /**
     * Extends the auction.
     *
     * @throws IllegalArgumentException if hours is less than 1 or greater than 72
     */
    void extend(int hours);

    /**
     * Suggests a bid.
     *
     * @return an amount greater than the highest bid
     */
    long nextMinimum();
}
