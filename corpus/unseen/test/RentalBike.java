package unseen.test;

/** A shared electric bike. */
public interface RentalBike {

    /**
     * Tells whether the bike is rented.
     *
     * @return true if the bike is rented
     */
    boolean isRented();

    /**
     * Tells whether the bike is in a dock.
     *
     * @return true if the bike is in a dock
     */
    boolean isDocked();

    /**
     * Tells whether the bike needs repair.
     *
     * @return true if the bike needs repair
     */
    boolean needsRepair();

    /**
     * Returns the battery charge in percent.
     *
     * @return the battery charge in percent
     */
    int getCharge();

    /**
     * Starts a rental.
     *
     * @throws NullPointerException if rider is null
     * @throws IllegalArgumentException if the rider is younger than 16
     * @throws IllegalStateException if the bike is already rented or needs repair
     * @throws SecurityException if the rider has already rented another bike
     */
    void rent(String rider, int age);

    /**
     * Ends the rental.
     *
     * @return the price in cents, always positive
     * @throws IllegalStateException if the bike has not been put back in a dock
     */
    long finish();

    /**
     * Sets the motor assistance.
     *
     * @param level must be 0, 1 or 2
     * @throws IllegalStateException if the battery is flat
     */
    void assist(int level);

    /**
     * Names the rider.
     *
     * @return the rider, or null if the bike is not rented
     */
    String currentRider();

    /**
     * Records a repair.
     *
     * @param notes what was fixed
     * @throws IllegalStateException if there is nothing wrong with the bike
     */
    void markRepaired(String notes);

    /**
     * Docks the bike.
     *
     * @throws IllegalStateException if the bike is docked
     * @throws IllegalArgumentException if the station has no free dock
     */
    void dock(int station);

    /**
     * Updates the position.
     *
     * @param latitude degrees north, between -90 and 90
     */
    void locate(double latitude, double longitude);

    /**
     * Checks the battery.
     *
     * @return true when less than 20 percent of the charge is left
     */
    boolean lowBattery();
}
