package unseen.dev;

import java.io.IOException;

/** A current account. */
public interface BankAccount {

    /**
     * Returns the balance in cents.
     *
     * @return the balance in cents
     */
    long getBalance();

    /**
     * Tells whether the account is frozen.
     *
     * @return true if the account is frozen
     */
    boolean isFrozen();

    /**
     * Tells whether the account is closed.
     *
     * @return true if the account is closed
     */
    boolean isClosed();

    /**
     * Returns the daily transfer limit in cents.
     *
     * @return the daily transfer limit in cents
     */
    long getDailyLimit();

    /**
     * Pays money in.
     *
     * @throws IllegalArgumentException if amount is not positive
     * @throws IllegalStateException if the account is closed
     */
    void deposit(long amount);

    /**
     * Takes money out.
     *
     * @param amount the sum in cents
     * @throws IllegalArgumentException if there isn't enough money in the account to cover the amount
     * @throws IllegalStateException if the account is frozen or closed
     */
    void withdraw(long amount);

    /**
     * Moves money.
     *
     * @param target who gets the money (required)
     * @throws IllegalArgumentException if amount exceeds the daily limit
     * @throws IllegalStateException if the receiving bank is closed
     */
    void transfer(BankAccount target, long amount);

    /**
     * Closes the account.
     *
     * @throws IllegalStateException if the balance is not zero
     */
    void close();

    /**
     * Lifts a freeze.
     *
     * @throws IllegalStateException if the account wasn't frozen in the first place
     */
    void unfreeze();

    /**
     * Checks for an overdraft.
     *
     * @return true if the balance is below zero
     */
    boolean overdrawn();

    /**
     * Renders a statement.
     *
     * @param month the month, between 1 and 12 inclusive
     * @throws IOException if the archive is unavailable
     */
    String statement(int month) throws IOException;

    /**
     * Sets the nickname.
     *
     * @throws IllegalArgumentException if the nickname is longer than 30 characters
     */
    void rename(String label);
}
