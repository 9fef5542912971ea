package unseen.dev;

import java.io.IOException;

/** An office printer. */
public interface Printer {

    /**
     * Tells whether the printer is online.
     *
     * @return true if the printer is online
     */
    boolean isOnline();

    /**
     * Tells whether paper is loaded.
     *
     * @return true if paper is loaded
     */
    boolean hasPaper();

    /**
     * Tells whether a job is being printed.
     *
     * @return true if a job is being printed
     */
    boolean isBusy();

    /**
     * Tells whether it can print in color.
     *
     * @return true if it can print in color
     */
    boolean supportsColor();

    /**
     * Prints a document.
     *
     * @param data the document, must not be null
     * @param copies one or more copies
     * @throws IllegalStateException if the printer is offline
     */
    void print(byte[] data, int copies);

    /**
     * Prints a test page.
     *
     * @throws IllegalStateException if the printer has run out of paper
     * @throws IOException if the paper jams
     */
    void testPage() throws IOException;

    /**
     * Selects the color mode.
     *
     * @throws UnsupportedOperationException if color is true and the printer does not support color
     */
    void setColor(boolean color);

    /**
     * Cancels the current job.
     *
     * @throws IllegalStateException if nothing is being printed
     */
    void cancel();

    /**
     * Cleans the heads.
     *
     * @throws IllegalStateException if the printer is busy
     */
    void cleanHeads();

    /**
     * Prints some pages.
     *
     * @throws IllegalArgumentException if the first page comes after the last
     * @throws IllegalStateException if the printer is out of toner
     */
    void printRange(int first, int last);

    /**
     * Checks for readiness.
     *
     * @return true if the printer is online and has paper
     */
    boolean ready();

    /**
     * Scales the output.
     *
     * @throws IllegalArgumentException if factor is NaN
     */
    void setScale(double factor);

    /**
     * Measures the toner.
     *
     * @return the toner left, from 0 to 100
     */
    int tonerPercent();
}
