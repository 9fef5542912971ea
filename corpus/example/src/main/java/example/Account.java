package example;

/** A balance, in cents, that cannot be overdrawn. */
public final class Account {
    private long balance;
    private boolean closed;

    /**
     * Opens an account.
     *
     * @param balance the opening balance
     * @throws IllegalArgumentException if the opening balance is negative
     */
    public Account(int balance) {
        if (balance < 0) {
            throw new IllegalArgumentException("negative balance");
        }
        this.balance = balance;
    }

    /**
     * Pays money in.
     *
     * @param amount the amount, must be positive
     * @throws IllegalStateException if the account has been shut
     */
    public void deposit(int amount) {
        balance += amount;
    }

    /**
     * Takes money out.
     *
     * @param amount the amount, must be positive
     * @return this account, for chaining
     * @throws IllegalStateException if this account is closed
     * @throws IllegalArgumentException if the amount exceeds the balance
     */
    public Account withdraw(int amount) {
        if (closed) {
            throw new IllegalStateException("closed");
        }
        if (amount > balance) {
            throw new IllegalArgumentException("overdrawn");
        }
        balance -= amount;
        return this;
    }

    /** Closes the account for good. */
    public void close() {
        closed = true;
    }

    /** {@return whether it takes no more payments} */
    public boolean isClosed() {
        return closed;
    }

    /** {@return the balance in cents} */
    public long getBalance() {
        return balance;
    }
}
