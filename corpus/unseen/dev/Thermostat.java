package unseen.dev;

import java.io.IOException;
import java.time.Duration;

/** A room thermostat. */
public interface Thermostat {

    /**
     * Returns true if switched on.
     *
     * @return true if switched on
     */
    boolean isOn();

    /**
     * Returns the lowest temperature that can be set.
     *
     * @return the lowest temperature that can be set
     */
    double getMinTemperature();

    /**
     * Returns the highest temperature that can be set.
     *
     * @return the highest temperature that can be set
     */
    double getMaxTemperature();

    /**
     * Tells whether the sensor is calibrated.
     *
     * @return true if the sensor is calibrated
     */
    boolean isCalibrated();

    /**
     * Sets the target.
     *
     * @throws IllegalArgumentException if degrees is above the maximum temperature
     * @throws IllegalStateException if the thermostat is switched off
     */
    void setTarget(double degrees);

    /**
     * Sets the night target.
     *
     * @param degrees no colder than the minimum temperature
     */
    void setNightTarget(double degrees);

    /**
     * Reads the sensor.
     *
     * @throws IllegalStateException if the sensor is not calibrated
     * @throws IOException if the sensor does not respond
     */
    double read() throws IOException;

    /**
     * Adds a set point.
     *
     * @param hour hour of the day (0-23)
     * @param degrees the temperature to hold
     */
    void schedule(int hour, double degrees);

    /**
     * Heats at full power.
     *
     * @throws NullPointerException if duration is null
     * @throws IllegalArgumentException if the duration is negative
     * @throws IllegalStateException if the boiler is off
     */
    void boost(Duration duration);

    /**
     * Calibrates the sensor.
     *
     * @throws IllegalArgumentException if fewer than three readings are supplied
     */
    void calibrate(double[] samples);

    /**
     * Switches on.
     *
     * @throws IllegalStateException if it's already on
     */
    void powerUp();

    /**
     * Reads the display.
     *
     * @return the text shown, or the empty string while the device is off
     */
    String display();
}
