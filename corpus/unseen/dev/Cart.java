package unseen.dev;

import java.io.IOException;
import java.util.NoSuchElementException;

/** A shopping cart. */
public interface Cart {

    /**
     * Tells whether the cart has no items.
     *
     * @return true if the cart has no items
     */
    boolean isEmpty();

    /**
     * Tells whether the product is in the cart.
     *
     * @return true if the product is in the cart
     */
    boolean contains(String sku);

    /**
     * Returns the number of items in the cart.
     *
     * @return the number of items in the cart
     */
    int getItemCount();

    /**
     * Tells whether the cart has been checked out.
     *
     * @return true if the cart has been checked out
     */
    boolean isCheckedOut();

    /**
     * Adds a product.
     *
     * @param sku the product code, not null
     * @param quantity how many to add, must be positive
     * @throws IllegalStateException if the cart has already been checked out
     */
    void add(String sku, int quantity);

    /**
     * Removes a product.
     *
     * @param sku the product code
     * @throws NullPointerException if sku is null
     */
    boolean remove(String sku);

    /**
     * Places the order.
     *
     * @throws IllegalStateException if there is nothing in the cart
     * @throws IOException if the payment service cannot be reached
     */
    void checkout(String coupon) throws IOException;

    /**
     * Changes the quantity of a line.
     *
     * @throws NoSuchElementException if the product isn't in the cart
     * @throws IllegalArgumentException if the new amount is below one
     */
    void changeQuantity(String sku, int quantity);

    /**
     * Looks up an item by position.
     *
     * @throws IndexOutOfBoundsException if index is negative or not less than the item count
     */
    String itemAt(int index);

    /**
     * Finds the cheapest item.
     *
     * @return the cheapest item, or null if the cart is empty
     */
    String cheapestItem();

    /**
     * Applies a discount.
     *
     * @param percent the discount, anywhere from 0 to 100
     * @throws IllegalStateException if the cart already has a discount
     */
    void applyDiscount(int percent);

    /**
     * Adds up the prices.
     *
     * @return the total, never negative
     */
    long totalCents();
}
