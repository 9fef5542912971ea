package unseen.test;

import java.math.BigDecimal;
import java.util.NoSuchElementException;

/** A parking garage. */
public interface ParkingGarage {

    /**
     * Returns the number of free spaces.
     *
     * @return the number of free spaces
     */
    int getFreeSpaces();

    /**
     * Tells whether the vehicle is parked here.
     *
     * @return true if the vehicle is parked here
     */
    boolean isParked(String plate);

    /**
     * Tells whether the garage is open.
     *
     * @return true if the garage is open
     */
    boolean isOpen();

    /**
     * Returns the clearance in metres.
     *
     * @return the clearance in metres
     */
    double getMaxHeight();

    /**
     * Lets a vehicle in.
     *
     * @param plate the licence plate, not null
     * @throws IllegalArgumentException if the vehicle is taller than the clearance
     * @throws IllegalStateException if every space is taken
     */
    void enter(String plate, double height);

    /**
     * Lets a vehicle out.
     *
     * @throws NoSuchElementException if the vehicle is not parked here
     * @throws IllegalStateException if the ticket has not been paid
     */
    void leave(String plate);

    /**
     * Computes a fee.
     *
     * @return the fee, zero or greater
     * @throws IllegalArgumentException if minutes is negative
     */
    long fee(int minutes);

    /**
     * Reserves spaces.
     *
     * @throws IllegalArgumentException if spaces exceeds the number of free spaces
     * @throws IllegalStateException if the garage is closed
     */
    void reserve(int spaces);

    /**
     * Locates a vehicle.
     *
     * @return the level, or -1 if the car is not in the garage
     */
    int levelOf(String plate);

    /**
     * Raises the barrier.
     *
     * @throws IllegalStateException if the barrier is already open
     */
    void raiseBarrier();

    /**
     * Sets the hourly rate.
     *
     * @throws NullPointerException if the price is missing
     */
    void setRate(BigDecimal rate);

    /**
     * Opens for the day.
     *
     * @throws IllegalStateException if already open
     */
    void openUp();
}
