package unseen.dev;

import java.io.IOException;
import java.util.List;
import java.util.NoSuchElementException;

/** Stock in a warehouse. */
public interface Warehouse {

    /**
     * Tells whether the product is known.
     *
     * @return true if the product is known
     */
    boolean hasProduct(String sku);

    /**
     * Returns the units in stock.
     *
     * @return the units in stock
     */
    int getStock(String sku);

    /**
     * Returns the number of free slots.
     *
     * @return the number of free slots
     */
    int getFreeSlots();

    /**
     * Returns true if locked for stocktaking.
     *
     * @return true if locked for stocktaking
     */
    boolean isLocked();

    /**
     * Registers a product.
     *
     * @throws IllegalArgumentException if sku is null or blank
     * @throws IllegalStateException if the product already exists
     */
    void register(String sku);

    /**
     * Books goods in.
     *
     * @param units units delivered, must be > 0
     * @throws IllegalStateException if the warehouse is locked
     */
    void receive(String sku, int units);

    /**
     * Books goods out.
     *
     * @throws IllegalArgumentException if more units are requested than are in stock
     * @throws NoSuchElementException if we don't carry this article
     */
    void pick(String sku, int units);

    /**
     * Takes a slot.
     *
     * @return the slot number, zero or more
     * @throws IllegalStateException if there are no free slots
     */
    int allocateSlot();

    /**
     * Checks availability.
     *
     * @return whether the stock of the product is down to zero
     */
    boolean soldOut(String sku);

    /**
     * Orders from the supplier.
     *
     * @param skus the products to order, must not be empty
     * @throws IllegalStateException if the supplier is out of stock
     */
    void reorder(List<String> skus);

    /**
     * Ends stocktaking.
     *
     * @throws IllegalStateException if it is not locked
     */
    void unlock();

    /**
     * Exports the stock list.
     *
     * @throws IOException if the file is locked
     */
    void export(String file) throws IOException;
}
