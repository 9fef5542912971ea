package unseen.test;

import java.io.IOException;

/** A washing machine. */
public interface WashingMachine {

    /**
     * Tells whether a cycle is running.
     *
     * @return true if a cycle is running
     */
    boolean isRunning();

    /**
     * Tells whether the door is locked.
     *
     * @return true if the door is locked
     */
    boolean isDoorLocked();

    /**
     * Tells whether the program exists.
     *
     * @return true if the program exists
     */
    boolean hasProgram(String name);

    /**
     * Returns the largest load in kilograms.
     *
     * @return the largest load in kilograms
     */
    double getCapacity();

    /**
     * Loads laundry.
     *
     * @param kilos weight of the laundry, strictly positive
     * @throws IllegalArgumentException if the laundry weighs more than the drum can hold
     * @throws IllegalStateException if the door is locked
     */
    void load(double kilos);

    /**
     * Selects a program.
     *
     * @throws IllegalArgumentException if there is no program with the given name
     * @throws IllegalStateException in the middle of a wash
     */
    void select(String name);

    /**
     * Starts the cycle.
     *
     * @throws IllegalStateException if the door is unlocked
     * @throws IOException if the water is not running
     */
    void start() throws IOException;

    /**
     * Aborts the cycle.
     *
     * @throws IllegalStateException if the machine is idle
     */
    void abort();

    /**
     * Sets the spin speed.
     *
     * @throws IllegalArgumentException if rpm is not between 400 and 1600
     */
    void setSpin(int rpm);

    /**
     * Estimates the remaining time.
     *
     * @return the minutes left, or -1 if the machine is not running
     */
    int minutesLeft();

    /**
     * Registers a callback.
     *
     * @param callback run at the end; passing null is an error
     */
    void onFinish(Runnable callback);

    /**
     * Adds detergent.
     *
     * @throws IllegalArgumentException if millilitres is negative
     * @throws IllegalStateException if the detergent tank is empty
     */
    void dose(int millilitres);
}
