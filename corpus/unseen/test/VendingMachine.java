package unseen.test;

import java.io.IOException;
import java.util.List;
import java.util.NoSuchElementException;

/** A snack machine. */
public interface VendingMachine {

    /**
     * Returns the money inserted, in cents.
     *
     * @return the money inserted, in cents
     */
    int getCredit();

    /**
     * Returns the price of the item in the slot.
     *
     * @return the price of the item in the slot
     */
    int getPrice(String slot);

    /**
     * Tells whether the slot is sold out.
     *
     * @return true if the slot is sold out
     */
    boolean isSoldOut(String slot);

    /**
     * Returns true if in service mode.
     *
     * @return true if in service mode
     */
    boolean isInServiceMode();

    /**
     * Takes a coin.
     *
     * @param cents the coin's value, must be positive
     * @throws IllegalStateException if the machine is in service mode
     * @throws IllegalArgumentException if the coin is counterfeit
     */
    void insertCoin(int cents);

    /**
     * Sells an item.
     *
     * @throws NoSuchElementException if the slot is sold out
     * @throws IllegalStateException if the customer hasn't put in enough to pay for the item
     */
    void buy(String slot);

    /**
     * Returns the credit.
     *
     * @throws IllegalStateException if there is no credit
     * @throws IOException if the machine is out of change
     */
    int refund() throws IOException;

    /**
     * Refills a slot.
     *
     * @param slot the slot to refill
     * @throws IllegalArgumentException if count is greater than 20
     * @throws IllegalStateException when called outside of service mode
     */
    void restock(String slot, int count);

    /**
     * Changes a price.
     *
     * @param price the new cost, has to be divisible by 5
     * @throws NullPointerException if slot is null
     */
    void reprice(String slot, int price);

    /**
     * Checks a slot.
     *
     * @return true if there is something left in the slot
     */
    boolean available(String slot);

    /**
     * Lists the slots.
     *
     * @return a non-empty list of slot names
     */
    List<String> slots();
}
