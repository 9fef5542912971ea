package unseen.test;

import java.io.IOException;
import java.time.LocalDate;
import java.util.NoSuchElementException;

/** A magazine subscription. */
public interface Subscription {

    /**
     * Tells whether the subscription is active.
     *
     * @return true if the subscription is active
     */
    boolean isActive();

    /**
     * Returns true if in the trial period.
     *
     * @return true if in the trial period
     */
    boolean isTrial();

    /**
     * Tells whether a payment method is on file.
     *
     * @return true if a payment method is on file
     */
    boolean hasPaymentMethod();

    /**
     * Returns the number of reader seats.
     *
     * @return the number of reader seats
     */
    int getSeats();

    /**
     * Renews the subscription.
     *
     * @param months the term, must be at least 1
     * @throws IllegalStateException if we have no way of charging the customer
     * @throws IOException if the payment method is declined
     */
    void renew(int months) throws IOException;

    /**
     * Cancels the subscription.
     *
     * @throws IllegalStateException if the subscription is inactive
     */
    void cancel();

    /**
     * Changes the plan.
     *
     * @throws NullPointerException if plan is null
     * @throws NoSuchElementException if the plan is no longer active
     */
    void upgrade(String plan);

    /**
     * Pauses delivery.
     *
     * @throws IllegalArgumentException if the pause would end before it starts
     * @throws UnsupportedOperationException during the trial period
     */
    void pause(LocalDate from, LocalDate until);

    /**
     * Gives up seats.
     *
     * @param n seats to give up, must not exceed the number of seats
     */
    void releaseSeats(int n);

    /**
     * Computes the next charge.
     *
     * @return the amount, or 0 if this is a trial
     */
    long nextCharge();

    /**
     * Redeems a voucher.
     *
     * @throws IllegalArgumentException if the voucher doesn't start with "GIFT"
     */
    void redeem(String code);

    /**
     * Restarts the subscription.
     *
     * @throws IllegalStateException if the subscription is still active
     */
    void reactivate();
}
