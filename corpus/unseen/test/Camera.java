package unseen.test;

import java.io.IOException;

/** A digital camera. */
public interface Camera {

    /**
     * Tells whether video is being recorded.
     *
     * @return true if video is being recorded
     */
    boolean isRecording();

    /**
     * Tells whether a memory card is inserted.
     *
     * @return true if a memory card is inserted
     */
    boolean hasCard();

    /**
     * Tells whether the camera has a flash.
     *
     * @return true if the camera has a flash
     */
    boolean hasFlash();

    /**
     * Returns the battery level in percent.
     *
     * @return the battery level in percent
     */
    int getBatteryLevel();

    /**
     * Returns the largest zoom factor.
     *
     * @return the largest zoom factor
     */
    double getMaxZoom();

    /**
     * Takes a picture.
     *
     * @return the image data, never null
     * @throws IllegalStateException if no memory card is inserted
     * @throws IOException if the card is full
     */
    byte[] shoot() throws IOException;

    /**
     * Starts recording.
     *
     * @throws IllegalStateException if the camera is already recording
     */
    void startVideo();

    /**
     * Stops recording.
     *
     * @throws IllegalStateException if no video is being captured
     */
    void stopVideo();

    /**
     * Zooms.
     *
     * @param factor the magnification, 1.0 or higher
     * @throws IllegalArgumentException if the magnification goes beyond the maximum zoom
     */
    void zoom(double factor);

    /**
     * Fires the flash.
     *
     * @throws UnsupportedOperationException on models without a flash
     * @throws IllegalStateException if the flash is still charging
     */
    void fireFlash();

    /**
     * Installs firmware.
     *
     * @throws NullPointerException if image is null
     * @throws IllegalStateException if the battery level is less than 50
     */
    void updateFirmware(byte[] image);

    /**
     * Sets the resolution.
     *
     * @throws IllegalArgumentException if either dimension is not positive
     */
    void resize(int width, int height);

    /**
     * Estimates the remaining shots.
     *
     * @return the estimate, or 0 if there is no card
     */
    int shotsLeft();
}
