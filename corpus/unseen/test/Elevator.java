package unseen.test;

import java.io.IOException;

/** A passenger elevator. */
public interface Elevator {

    /**
     * Tells whether the car is moving.
     *
     * @return true if the car is moving
     */
    boolean isMoving();

    /**
     * Tells whether the door is open.
     *
     * @return true if the door is open
     */
    boolean isDoorOpen();

    /**
     * Returns the highest floor served.
     *
     * @return the highest floor served
     */
    int getTopFloor();

    /**
     * Tells whether the load is over the limit.
     *
     * @return true if the load is over the limit
     */
    boolean isOverloaded();

    /**
     * Travels to a floor.
     *
     * @param floor the destination, must not be negative
     * @throws IllegalArgumentException if floor is greater than the top floor
     * @throws IllegalStateException if the door is open
     */
    void goTo(int floor);

    /**
     * Opens the door.
     *
     * @throws IllegalStateException if the car is still in motion
     */
    void openDoor();

    /**
     * Closes the door.
     *
     * @throws IllegalStateException if there is too much weight on board
     * @throws IOException if the door is blocked
     */
    void closeDoor() throws IOException;

    /**
     * Keeps the door open.
     *
     * @param seconds how long to hold, no more than 60
     * @throws IllegalStateException if the door is shut
     */
    void holdDoor(int seconds);

    /**
     * Stops the car.
     *
     * @throws IllegalStateException if the elevator is not moving
     */
    void brake();

    /**
     * Measures the speed.
     *
     * @return the speed, or 0 when standing still
     */
    double speed();

    /**
     * Plays an announcement.
     *
     * @throws IllegalArgumentException if message is null or empty
     * @throws IllegalStateException if the alarm is sounding
     */
    void announce(String message);

    /**
     * Checks boarding.
     *
     * @return true if the door is open and the elevator is not overloaded
     */
    boolean safeToBoard();
}
