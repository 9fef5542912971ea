package unseen.test;

import java.io.IOException;
import java.time.LocalDate;

/** A parcel shipment. */
public interface Shipment {

    /**
     * Tells whether the parcel has been dispatched.
     *
     * @return true if the parcel has been dispatched
     */
    boolean isDispatched();

    /**
     * Tells whether the parcel has been delivered.
     *
     * @return true if the parcel has been delivered
     */
    boolean isDelivered();

    /**
     * Tells whether a delivery address is set.
     *
     * @return true if a delivery address is set
     */
    boolean hasAddress();

    /**
     * Returns the weight in kilograms.
     *
     * @return the weight in kilograms
     */
    double getWeight();

    /**
     * Sets the destination.
     *
     * @param address the destination, neither null nor empty
     * @throws IllegalStateException if the parcel is already on its way
     * @throws IllegalArgumentException if the address does not exist
     */
    void setAddress(String address);

    /**
     * Hands over to the carrier.
     *
     * @throws IllegalStateException if no address has been set
     * @throws IOException if the label cannot be printed
     */
    void dispatch() throws IOException;

    /**
     * Records delivery.
     *
     * @throws NullPointerException if signature is null
     * @throws IllegalStateException if the shipment has not been dispatched
     */
    void markDelivered(String signature);

    /**
     * Uses letter post.
     *
     * @throws IllegalStateException if the package is heavier than 2 kg
     */
    void sendAsLetter();

    /**
     * Insures the contents.
     *
     * @throws IllegalArgumentException if the declared worth is less than zero
     */
    void insure(long value);

    /**
     * Estimates arrival.
     *
     * @return the expected date, or null once the parcel has arrived
     */
    LocalDate eta();

    /**
     * Picks a delivery window.
     *
     * @param toHour end of the window, must be greater than fromHour
     * @throws IllegalStateException if the shipment is delivered
     */
    void setWindow(int fromHour, int toHour);

    /**
     * Checks the status.
     *
     * @return whether the parcel has been dispatched but not delivered
     */
    boolean inTransit();
}
